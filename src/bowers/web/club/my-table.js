// A player's own evening: who he is, where he sits, and how it has gone.

import { button, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { list, score } from "../lib/words.js";
import { winnersOf } from "./standings.js";
import { Sheet } from "./table-sheet.js";
import { wonFromBehind } from "./tables.js";
import { ledger, named, pair, paper, quiet, scoreline } from "./widgets.js";

/** @typedef {import("./evening-client.js").EveningClient} EveningClient */

/** @param {EveningClient} client */
function whoAreYou(client) {
  const people = client.evening.players.map(({ name }, i) => ({ name, player: i + 1 }));
  const choices = people
    .sort((a, b) => a.name.localeCompare(b.name))
    .map(({ name, player }) => {
      const taken = client.phones.includes(player);
      return button([named(name), taken && h("small", {}, "has a phone")], () => client.ask("pick", { player }), {
        class: taken ? "button taken" : "button",
        "data-key": `pick ${player}`,
      });
    });
  return paper("Who are you?", h("div", "makers", choices), h("p", "help", "Not on the list? Tell the organiser."));
}

/** The words for where someone sits. @param {EveningClient} client @param {number} round @param {number} player */
export function whereabouts(client, round, player) {
  const { called, plan } = client.evening;
  const seating = [...called, ...plan][round - 1];
  const table = seating.tables.findIndex((four) => four.includes(player));
  if (table < 0) return { title: `Round ${round}: ${seating.out.includes(player) ? "you sit out" : "away"}` };
  const [names, seat] = [seating.tables[table].map(client.name), seating.tables[table].indexOf(player)];
  const side = 1 - (seat % 2);
  return {
    title: `Round ${round}: table ${table + 1}`,
    company: h("p", "company", "with ", h("b", {}, named(names[seat ^ 2])), " against ", pair(names, side)),
    spoken: `with ${names[seat ^ 2]} against ${list([names[side], names[side + 2]])}`,
  };
}

/** @param {EveningClient} client @param {number} player */
function present(client, player) {
  const { round, evening } = client;
  const { plan, players, over } = evening;
  if (over) return paper("The evening is over", winnersOf(client));
  if (round === 0) {
    const first = plan.length > 0 ? whereabouts(client, 1, player) : undefined;
    return paper(first?.title ?? "Welcome", first?.company, h("p", "help", "The organiser has yet to call the round."));
  }
  if (client.isGone(round, player))
    return paper(`Round ${round}`, h("p", {}, "You are down as having left, so this round does not count for you."));
  const place = client.placeOf(round, player);
  const { title, company } = whereabouts(client, round, player);
  if (place) return paper(title, company, ...new Sheet(client, place, false).render());
  if (evening.called[round - 1].out.includes(player))
    return paper(title, h("p", {}, "You get the average of this round’s scores."));
  const next = round < evening.rounds ? "You join in from the next round." : "This is the last round.";
  return paper(`Round ${round}`, h("p", {}, players[player - 1].here ? next : "You are down as having left."));
}

/** Every round, played and to come. @param {EveningClient} client @param {number} player */
function tallyCard(client, player) {
  const { called, plan } = client.evening;
  const rows = [...called, ...plan].map(({ tables, out }, i) => {
    const table = tables.findIndex((four) => four.includes(player));
    const mine = i + 1 === client.round;
    if (client.isGone(i + 1, player)) return { mine, cells: [i + 1, "", "Left", ""] };
    if (table < 0) {
      const [sits, credit] = [out.includes(player), client.results.credits[i]];
      return { mine, cells: [i + 1, "", sits ? "Sitting out" : "Away", sits && credit != null && score(credit)] };
    }
    const [seat, place] = [tables[table].indexOf(player), client.placeOf(i + 1, player)];
    const points = place && client.points(place);
    const upset = [seat % 2, 1 - (seat % 2)].findIndex((side) => place && wonFromBehind(client, place, side));
    const verdict = ["won, ", "lost, "][upset] ?? "";
    const result = points ? verdict + scoreline(seat % 2 ? points.toReversed() : points) : "no score";
    const open = () => place && showSheet(client, place);
    const label = { "aria-label": `Round ${i + 1}: ${result}`, "data-key": `round ${i + 1}` };
    return {
      mine,
      cells: [i + 1, table + 1, named(client.name(tables[table][seat ^ 2])), points && quiet(result, open, label)],
    };
  });
  return paper(
    "Your evening",
    ledger(["Round", "Table", "Partner", "Score"], rows, 2),
    plan.length > 0 && h("p", "help", "The rounds to come are drawn again if anyone arrives or leaves."),
  );
}

/** A settled round, to look at or dispute. @param {EveningClient} client @param {import("./evening-client.js").Place} place */
function showSheet(client, place) {
  const sheet = new Sheet(client, place, false);
  const box = dialog(sheet.where, ...sheet.render());
  box.addEventListener("click", ({ target }) => target instanceof Element && target.closest(".link") && box.close());
}

/** @param {EveningClient} client */
export function myTable(client) {
  const { player } = client.you;
  if (!player) return [whoAreYou(client)];
  // The next round may have been called before this one was settled.
  const unsettled = client.evening.called
    .slice(0, client.evening.over ? undefined : -1)
    .flatMap((_, i) => (client.isGone(i + 1, player) ? [] : (client.placeOf(i + 1, player) ?? [])))
    .map((place) => new Sheet(client, place, false))
    .filter(({ sheet }) => !sheet.score && (!sheet.on_screen || sheet.late))
    .map((sheet) => h("section", "paper unsettled", h("h2", {}, `${sheet.where}: no score yet`), ...sheet.render()));
  return [
    present(client, player),
    ...unsettled,
    tallyCard(client, player),
    h(
      "p",
      "row aside",
      quiet(h("span", {}, "Not ", named(client.name(player)), "?"), () => client.ask("release", { player })),
    ),
  ];
}
