// When a phone comes back in range with a pad that differs from the table's: both are shown, and one is chosen.

import { button, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { count } from "../lib/words.js";
import { entriesOf, linesFor, sameDeals, tallyOf, told, totals } from "./pad.js";
import { named } from "./widgets.js";

/** @typedef {import("./evening-client.js").EveningClient} EveningClient */
/** @typedef {import("./outbox.js").OutboxItem} OutboxItem */

/** The refused items that hold another version of a pad, by table. @param {EveningClient} client @returns {OutboxItem[][]} */
export function conflicts(client) {
  /** @type {Map<string, OutboxItem[]>} */
  const tables = new Map();
  for (const item of client.outbox.items) {
    const { round, table, four } = item.command;
    if (!item.stale || !item.pad || `${four}` !== `${client.place(round, table).four}`) continue;
    const key = `${round} ${table}`;
    tables.set(key, [...(tables.get(key) ?? []), item]);
  }
  return [...tables.values()];
}

/** @param {EveningClient} client @param {OutboxItem[]} items */
export function conflictNotice(client, items) {
  const [{ command, refused }] = items;
  const where = `Round ${command.round}, table ${command.table}`;
  if (client.sheet(client.place(command.round, command.table)).score) {
    const dismiss = button("OK", () => items.map(({ once }) => client.outbox.discard(once)));
    return h("p", {}, `${where}: this phone’s pad was different, and was not used. The score is in.`, dismiss);
  }
  return h(
    "p",
    {},
    h("span", {}, h("b", {}, `${where}: two pads. `), refused),
    button("Compare", () => compare(client, items)),
  );
}

/** @param {EveningClient} client @param {OutboxItem[]} items */
function compare(client, items) {
  const { command, pad: mine = [] } = items[items.length - 1];
  const place = client.place(command.round, command.table);
  const [names, theirs] = [place.four.map(client.name), entriesOf(client.sheet(place).lines)];

  /** @param {PadEntry[]} entries */
  function choose(entries) {
    box.close();
    const says = `Round ${place.round}, table ${place.table}: this phone's pad`;
    if (!sameDeals(entries, theirs))
      client.outbox.post({ type: "rewrite", ...place, entries, was: theirs }, says, entries);
    for (const { once } of items) client.outbox.discard(once);
  }

  /** @param {string} title @param {PadEntry[]} entries @param {PadEntry[]} others @param {string} label */
  const version = (title, entries, others, label) =>
    h(
      "div",
      "menu offer",
      h("p", "question", `${title}, ${count(entries.length, "deal")}`),
      totals(names, tallyOf(linesFor(client.evening.contracts, entries)).points),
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
