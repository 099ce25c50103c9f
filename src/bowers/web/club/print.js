// Paper: the chart, a tally card for each player, and a sign with the QR code.

import { api } from "../lib/api.js";
import { checkbox, field, fill, form, h, select } from "../lib/dom.js";
import { count, reason } from "../lib/words.js";
import { NamesBox, turnout } from "./names.js";
import { ledger, named, numbers, pair, primary, qrCode, showPage, together } from "./widgets.js";

/**
 * @typedef {object} Programme
 * @property {string} title
 * @property {Omit<RoundDrawn, "ends">[]} rounds those that are known
 * @property {number} length how many there will be
 * @property {Map<number, string>} names of those who get a card
 * @property {(player: number) => string} name
 * @property {string[]} notes
 */

/** @param {Programme} programme */
function chart({ title, rounds, name, notes }) {
  const blocks = rounds.map(({ tables, out }, i) =>
    h(
      "div",
      "block",
      h("h3", {}, `Round ${i + 1}`),
      h(
        "ol",
        {},
        tables.map((four, table) =>
          h(
            "li",
            {},
            h("b", {}, table + 1),
            h("span", {}, pair(four.map(name), 0), h("i", {}, " v "), pair(four.map(name), 1)),
          ),
        ),
      ),
      out.length > 0 && h("p", {}, "Sitting out: ", together(out.map(name))),
    ),
  );
  const key = ["The figure is the table. Partners sit opposite each other.", ...notes];
  return [h("h2", {}, named(title)), h("div", "blocks", blocks), h("p", "help", key.join(" "))];
}

/** @param {Programme} programme */
function tallyCards({ title, rounds, length, names, name }) {
  /** @param {number} player @param {number} i */
  function row(player, i) {
    const table = rounds[i]?.tables.findIndex((four) => four.includes(player)) ?? -1;
    if (table < 0) return ["", rounds[i] ? (rounds[i].out.includes(player) ? "Sitting out" : "Away") : ""];
    const four = rounds[i].tables[table];
    const seat = four.indexOf(player);
    const against = h("small", {}, " v ", pair(four.map(name), 1 - (seat % 2)));
    return [table + 1, [h("b", {}, named(name(four[seat ^ 2]))), against]];
  }
  const cards = [...names].map(([player, own]) => {
    const rows = Array.from({ length }, (_, i) => ({ cells: [i + 1, ...row(player, i), "", ""] }));
    const heads = ["Round", "Table", "Partner", "Points", "Lone"];
    return h(
      "div",
      "block tally-card",
      h("h3", {}, named(own), h("small", {}, named(title))),
      ledger(heads, [...rows, { cells: ["", "", "Total", "", ""] }], 2),
    );
  });
  return [h("div", "blocks", cards)];
}

/** The choice of what to print, and the sheet that shows it.
 * @param {Programme} programme @param {[string, () => import("./widgets.js").Child][]} [others] */
function printable(programme, others = []) {
  const sheet = h("section", "paper printed");
  /** @type {typeof others} */
  const kinds = [["The chart", () => chart(programme)], ["Tally cards", () => tallyCards(programme)], ...others];
  const show = (/** @type {number} */ kind) => fill(sheet, kinds[kind][1]());
  const choice = select(
    kinds.map(([label], i) => [i, label]),
    0,
    show,
    { "aria-label": "What to print" },
  );
  show(0);
  return [
    h(
      "div",
      "row aside unprinted",
      choice,
      primary("Print", () => print()),
    ),
    sheet,
  ];
}

/** @param {Evening} evening */
export function showPrinting({ code, title, players, called, plan, rounds, stated, compromises }) {
  const here = players.flatMap(({ name, here }, i) => (here ? [/** @type {const} */ ([i + 1, name])] : []));
  const programme = {
    title,
    rounds: [...called, ...plan],
    length: rounds,
    names: new Map(here),
    name: (/** @type {number} */ player) => players[player - 1]?.name ?? "a bot",
    notes: [...stated, ...compromises],
  };
  const sign = () =>
    h("div", "scan", h("h2", {}, named(title)), qrCode(code), h("p", {}, "Scan this, and tap your name"));
  showPage(
    title,
    h("a", { class: "link", href: `/e/${code}` }, "Back to the evening"),
    printable(programme, [["A sign with the QR code", sign]]),
    h("p", "aside unprinted", "If anyone arrives or leaves, the rounds to come change. Print them again then."),
  );
}

/** A chart for any turnout, with no evening behind it. */
export function showChart() {
  const terms = { players: 12, rounds: 7, pairs: false };
  const set = (/** @type {keyof typeof terms} */ key) => (/** @type {unknown} */ value) =>
    Object.assign(terms, { [key]: value });
  const size = select(numbers(4, 200), terms.players, set("players"));
  const names = new NamesBox("Or their names", turnout);
  const [result, verdict] = [h("div", "stack"), h("p", { class: "verdict", role: "alert" })];
  const [go, progress] = [h("button", "button primary", "Draw the chart"), h("p", { class: "help", role: "status" })];
  let seed = 0;

  async function submit() {
    go.disabled = true;
    fill(verdict);
    fill(progress, "Drawing the chart. A large one takes a while…");
    await draw().catch((error) => fill(verdict, reason(error)));
    fill(progress);
    go.disabled = false;
  }

  async function draw() {
    const given = await names.read();
    if (!given) return;
    const players = given.length || terms.players;
    /** @type {Chart} */
    const { rounds, compromises } = await api("chart", {
      ...terms,
      players,
      rounds: terms.rounds || null,
      seed: seed++,
    });
    const name = (/** @type {number} */ player) => given[player - 1] ?? String(player);
    const cards = new Map(numbers(1, players).map(([player]) => [player, given[player - 1] ?? `Player ${player}`]));
    const title = `${count(players, "player")}, ${count(rounds.length, "round")}`;
    fill(result, printable({ title, rounds, length: rounds.length, names: cards, name, notes: compromises }));
    result.scrollIntoView();
  }

  const fixed = checkbox(false, (pairs) => {
    terms.pairs = pairs;
    names.expectPairs(pairs);
  });
  const sheet = form(
    "setup",
    submit,
    field("Players", size),
    names.element,
    field("Rounds", select([...numbers(1, 40), [0, "A full evening"]], terms.rounds, set("rounds"))),
    field("Fixed pairs", fixed, "Write partners together, as in Ann & Bob. Any others are paired in order."),
    h("div", "foot", verdict, progress, go),
  );
  showPage("A chart to print", "For any number from 4 to 200", h("section", "paper unprinted", sheet), result);
}
