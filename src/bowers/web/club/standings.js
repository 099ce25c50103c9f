// The standings, the winners and the lone-hand prize.

import { h } from "../lib/dom.js";
import { count, score, signed } from "../lib/words.js";
import { ledger, paper, together } from "./widgets.js";

/** @typedef {import("./evening-client.js").EveningClient} EveningClient */

/** @param {EveningClient} client */
const hasLones = (client) => client.evening.contracts.some(({ rows }) => rows.some(({ lone }) => lone));

/** @param {EveningClient} client */
export const anyScore = (client) => client.results.scores.flat().some(Boolean);

/** A fixed pair has one row, for as long as its two are level. @param {EveningClient} client */
export function placings({ results: { standings }, evening: { players }, name }) {
  const level = (/** @type {Placing} */ one) =>
    standings.find(({ player, place }) => player === players[one.player - 1]?.partner && place === one.place);
  return standings.flatMap((one) => {
    const other = level(one);
    if (other && other.player < one.player) return [];
    const who = other ? [one.player, other.player] : [one.player];
    return { ...one, who, names: who.map(name), lones: one.lones + (other?.lones ?? 0) };
  });
}

/** @param {EveningClient} client */
export function lonePrize({ results: { standings }, name }) {
  const most = Math.max(0, ...standings.map(({ lones }) => lones));
  const best = standings.filter(({ lones }) => lones === most).map(({ player }) => name(player));
  const who = best.length > 6 ? `${best.length} players` : together(best);
  return most > 0 && h("p", {}, "Most lone hands: ", who, `, with ${most}${best.length > 1 ? " each" : ""}.`);
}

/** @param {EveningClient} client */
export function winnersOf(client) {
  const firsts = placings(client).filter(({ place }) => place === 1);
  if (!anyScore(client)) return h("p", {}, "No scores were entered.");
  const [names, { points, wins }] = [firsts.flatMap(({ names }) => names), firsts[0]];
  const verb = firsts.length > 1 ? "share first place" : names.length > 1 ? "win" : "wins";
  const merit = client.evening.ranking === "wins" ? count(wins, "win") : count(points, "point");
  return h("div", {}, h("p", "outcome", together(names), ` ${verb}, with ${merit}.`), lonePrize(client));
}

/** @param {EveningClient} client */
export function standings(client) {
  const lones = hasLones(client);
  const rows = placings(client).map((each) => ({
    mine: each.who.includes(client.you.player ?? 0),
    cells: [
      anyScore(client) ? each.place : "",
      [together(each.names), !client.evening.players[each.player - 1]?.here && h("small", {}, " (left)")],
      h("b", {}, score(each.points)),
      each.wins,
      each.margin ? signed(each.margin) : 0,
      ...(lones ? [each.lones] : []),
    ],
  }));
  const heads = [h("span", "unseen", "Place"), "Name", "Points", "Wins", "+/−", ...(lones ? ["Lone"] : [])];
  return [
    paper(
      client.evening.over ? "Final standings" : "Standings",
      client.evening.over && winnersOf(client),
      ledger(heads, rows, 1),
      !client.evening.over && lonePrize(client),
      client.evening.stated.map((rule) => h("p", "help", rule)),
    ),
  ];
}
