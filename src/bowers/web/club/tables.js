// Every table in a round. For the organiser it is the desk, from which rounds are called and scores settled.

import { icon } from "../art/icons.js";
import { button, fill, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { count, list, score } from "../lib/words.js";
import { copyable, localOnly } from "../room/sharing.js";
import { winnersOf } from "./standings.js";
import { Sheet } from "./table-sheet.js";
import { linkButton, makeSure, named, pair, paper, qrCode, quiet, scoreline, together } from "./widgets.js";

/** @typedef {import("./evening-client.js").EveningClient} EveningClient */
/** @typedef {import("./evening-client.js").Place} Place */

/** @param {EveningClient} client */
export const invitation = ({ evening: { code }, you }) =>
  h(
    "div",
    "invitation",
    qrCode(code, you.link),
    h("p", {}, "Players scan this and tap their names. Nobody needs a phone: you can enter any score."),
    copyable(you.link, "The evening's link"),
    you.local && localOnly(),
  );

/** Whether a side won with no more points than the other. @param {EveningClient} client @param {Place} place @param {number} side */
export function wonFromBehind(client, place, side) {
  const [points, winners] = [client.points(place), client.results.winners[place.round - 1]?.[place.table - 1]];
  return Boolean(points && `${winners}` === `${side}` && points[side] <= points[1 - side]);
}

/** @param {EveningClient} client @param {Place} place @param {number[]} [points] */
export const seated = (client, place, points) => [
  h("span", "medallion", place.table),
  ...[0, 1].map((side) =>
    h(
      "span",
      "couple",
      pair(place.four.map(client.name), side),
      points && h("b", {}, wonFromBehind(client, place, side) && "won, ", score(points[side])),
    ),
  ),
];

/** @param {EveningClient} client @param {number[]} out */
export const sittingOut = (client, out) =>
  out.length > 0 && h("p", "sitting-out", "Sitting out: ", together(out.map(client.name)));

/** What the organiser should know of a table. @param {import("./evening-client.js").SheetHere} sheet */
function progress({ sending, score, claims, late, lines, on_screen, stopped, room }) {
  const words = claims.filter((claim) => claim !== null);
  if (sending) return h("span", "help", "Sending…");
  const agreed = words.length > 1 && JSON.stringify(words[0].score) === JSON.stringify(words[1].score);
  if (!score && (late || agreed)) return h("span", "verdict", "A score came in after the end");
  if (words.length > Number(!score)) return h("span", "verdict", "In dispute");
  if (score) return;
  if (words.length > 0) return h("span", "help", `${scoreline(words[0].score.points)}, to be confirmed`);
  if (on_screen) return h("span", "help", stopped ? "Finished" : room ? "Playing on phones" : "To play on phones");
  return h("span", "help", lines.length > 0 ? `${count(lines.length, "deal")} played` : "Tap to enter the score");
}

/** The organiser's view of one table. @param {EveningClient} client @param {Place} place */
function openTable(client, place) {
  const sheet = new Sheet(client, place, true);
  const { score, claims, late, on_screen, room } = sheet.sheet;
  const words = claims.filter((claim) => claim !== null);
  /** @param {string} label @param {() => unknown} action */
  const item = (label, action) =>
    button(label, () => {
      box.close();
      action();
    });
  /** @param {import("./widgets.js").Child} source @param {Tally} tally */
  const offer = (source, tally) =>
    h(
      "div",
      "menu offer",
      h("p", "question", source),
      sheet.claimed(tally),
      item(`Accept ${scoreline(tally.points)}`, () => sheet.send(tally)),
    );
  const offers = [
    late && offer("The game on phones ended", late),
    ...words.map(({ by, score }) => offer([named(client.name(by)), " says"], score)),
  ];
  const screen = () => client.order({ type: "screen", ...place, on: !on_screen });
  const box = dialog(
    sheet.where,
    client.evening.duplicate
      ? h("p", {}, "In duplicate the scores come from the deals as they were played.")
      : [
          ...offers,
          sheet.totalsForm(score ?? sheet.padded, () => box.close()),
          h(
            "div",
            "menu others",
            score && words.length > 0 && item(`Let ${scoreline(score.points)} stand`, () => sheet.send(score)),
            score && item("Take the score out", () => sheet.send(null)),
            !score && !on_screen && item("Keep the pad for them", () => keepPad(client, place)),
            !score && item(on_screen ? "Play with real cards" : "Play on phones", screen),
            room && linkButton("Watch the table", `/t/${room}`),
          ),
        ],
  );
}

/** @param {EveningClient} client @param {Place} place */
function keepPad(client, place) {
  const body = h("div");
  function show() {
    const sheet = new Sheet(client, place, true);
    if (sheet.sheet.score) box.close();
    else fill(body, ...sheet.pad());
  }
  const box = dialog(`Round ${place.round}, table ${place.table}`, body);
  client.watchers.add(show);
  box.addEventListener("close", () => client.watchers.delete(show));
  show();
}

/** The tables of the first so many rounds that need the organiser. @param {EveningClient} client @param {number} rounds */
const unsettled = (client, rounds) =>
  client.evening.called
    .slice(0, Math.max(rounds, 0))
    .flatMap((_, i) => client.places(i + 1))
    .map((place) => ({ place, sheet: client.sheet(place) }))
    .filter(({ sheet }) => !sheet.score || sheet.claims.some(Boolean))
    .map(({ place, sheet }) => {
      const state = sheet.score
        ? "in dispute"
        : sheet.late || sheet.claims.some(Boolean)
          ? "a score to accept"
          : "no score";
      return quiet(`Round ${place.round}, table ${place.table}: ${state}`, () => openTable(client, place));
    });

/** The one thing that the organiser does next. @param {EveningClient} client */
function nextStep(client) {
  const { round, evening } = client;
  if (evening.over)
    return [
      winnersOf(client),
      h("div", "menu", linkButton("The season", `/club/${evening.club}`), unsettled(client, round)),
    ];
  const open = client.places(round).filter((place) => !client.sheet(place).score && !client.sheet(place).stopped);
  const playing = open.filter((place) => client.sheet(place).room || evening.duplicate);
  const last = round >= evening.rounds;
  const label = last ? "Finish the evening" : `Call round ${round + 1}`;
  const go = () => client.order(last ? { type: "finish", over: true } : { type: "call", round: round + 1 });
  const tables = `Table${open.length > 1 ? "s" : ""} ${list(open.map(({ table }) => String(table)))}`;
  const missing = `${tables} ${open.length > 1 ? "have" : "has"} no score yet. It can still be entered afterwards.`;
  // There the server refuses, and says why.
  const needed = evening.duplicate || (evening.format === "progressive" && !last);
  const step = () => (open.length > 0 && !needed ? makeSure(`${label}?`, missing, label, go) : go());
  const stop = () =>
    makeSure("Stop the play?", "Each table on phones scores the deals that it has finished.", "Stop them", () =>
      client.ask("stop", { round }),
    );
  return [
    h(
      "div",
      "menu",
      button(label, step, { class: open.length > 0 ? "button" : "button primary" }),
      playing.length > 0 && button("Time is up: stop the play on phones", stop),
      unsettled(client, round - 1),
    ),
  ];
}

/** Made once, or the QR code would blink at each arrival, while the next is scanning it. @type {HTMLElement | undefined} */
let welcome;
let welcomeLink = "";

/** @param {EveningClient} client @param {number | undefined} chosen a round @param {(round: number) => void} choose */
export function tables(client, chosen, choose) {
  const { called, plan, code, duplicate, compromises } = client.evening;
  if (welcomeLink !== client.you.link) [welcome, welcomeLink] = [undefined, client.you.link];
  const { organiser, player } = client.you;
  const all = [...called, ...plan];
  const round = Math.min(chosen ?? (client.round || 1), all.length);
  const { tables = [], out = [] } = all[round - 1] ?? {};
  const gone = client.evening.gone[round - 1] ?? [];
  const live = round <= client.round;
  const rows = tables.map((four, i) => {
    const place = { round, table: i + 1, four };
    const sheet = live && organiser ? client.sheet(place) : undefined;
    const points = (!duplicate && sheet?.score?.points) || (live ? client.points(place) : undefined);
    const parts = seated(client, place, points);
    const attributes = { class: "seated", "data-key": `table ${i + 1}` };
    return h(
      "li",
      { class: four.includes(player ?? -1) && "mine" },
      sheet ? button([...parts, progress(sheet)], () => openTable(client, place), attributes) : h("p", "seated", parts),
    );
  });
  /** @param {"home" | "next"} name @param {string} label @param {number} to */
  const arrow = (name, label, to) =>
    button(icon(name), () => choose(to), { "aria-label": label, "data-key": label, disabled: !all[to - 1] });
  const side = (client.placeOf(round, player)?.four.indexOf(player ?? 0) ?? 0) % 2;
  const phones = `${client.phones.length} of ${client.evening.players.length} have a phone here.`;
  if (organiser) welcome ??= invitation(client);
  return [
    organiser && paper(null, ...nextStep(client), client.round === 0 && [welcome, h("p", "help", phones)]),
    paper(
      null,
      h(
        "div",
        "rounds",
        arrow("home", "The round before", round - 1),
        h("h2", {}, `Round ${round}${live ? "" : ", to come"}`),
        arrow("next", "The round after", round + 1),
      ),
      rows.length > 0 ? h("ul", "seating", rows) : h("p", {}, "It takes four people to fill a table."),
      sittingOut(
        client,
        out.filter((each) => !client.isGone(round, each)),
      ),
      gone.length > 0 && h("p", "sitting-out", "Left, and not scored in this round: ", together(gone.map(client.name))),
      duplicate > 0 &&
        live &&
        client.points(client.place(round, 1)) &&
        h("div", "menu", linkButton("What every table did", `/e/${code}/deals?round=${round}&side=${side}`)),
      organiser && compromises.map((sentence) => h("p", "help", sentence)),
    ),
  ];
}
