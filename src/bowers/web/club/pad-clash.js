// When a phone comes back in range with a pad that differs from the table's: both are shown, and one is chosen.

import { button, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { count } from "../lib/words.js";
import { entriesOf, linesFor, sameDeals, tallyOf, told, totals } from "./pad.js";
import { named } from "./parts.js";

/** @typedef {import("./night.js").Night} Night */
/** @typedef {import("./outbox.js").Letter} Letter */

/** The refused letters that hold another version of a pad, by table. @param {Night} night @returns {Letter[][]} */
export function clashes(night) {
  /** @type {Map<string, Letter[]>} */
  const tables = new Map();
  for (const letter of night.outbox.letters) {
    const { round, table, four } = letter.command;
    if (!letter.stale || !letter.pad || `${four}` !== `${night.place(round, table).four}`) continue;
    const key = `${round} ${table}`;
    tables.set(key, [...(tables.get(key) ?? []), letter]);
  }
  return [...tables.values()];
}

/** @param {Night} night @param {Letter[]} letters */
export function clashNotice(night, letters) {
  const [{ command, refused }] = letters;
  return h(
    "p",
    {},
    h("span", {}, h("b", {}, `Round ${command.round}, table ${command.table}: two pads. `), refused),
    button("Compare", () => compare(night, letters)),
  );
}

/** @param {Night} night @param {Letter[]} letters */
function compare(night, letters) {
  const { command, pad: mine = [] } = letters[letters.length - 1];
  const place = night.place(command.round, command.table);
  const [names, theirs] = [place.four.map(night.name), entriesOf(night.sheet(place).lines)];

  /** @param {PadEntry[]} entries */
  function choose(entries) {
    box.close();
    const says = `Round ${place.round}, table ${place.table}: this phone's pad`;
    if (!sameDeals(entries, theirs))
      night.outbox.post({ type: "rewrite", ...place, entries, was: theirs }, says, entries);
    for (const { once } of letters) night.outbox.discard(once);
  }

  /** @param {string} title @param {PadEntry[]} entries @param {PadEntry[]} others @param {string} label */
  const version = (title, entries, others, label) =>
    h(
      "div",
      "menu offer",
      h("p", "question", `${title}, ${count(entries.length, "deal")}`),
      totals(names, tallyOf(linesFor(night.evening.contracts, entries)).points),
      h(
        "ol",
        "deals-told",
        entries.map((entry) =>
          h(
            "li",
            { class: !others.some((other) => sameDeals([entry], [other])) && "differs" },
            named(told(names, entry)),
          ),
        ),
      ),
      button(label, () => choose(entries)),
    );
  const box = dialog(
    "Which pad is right?",
    version("The table’s", theirs, mine, "Keep the table’s pad"),
    version("This phone’s", mine, theirs, "Use this phone’s pad"),
    h("p", "help", "Either can be corrected afterwards."),
  );
}
