// Choosing which columns of a list hold the names.

import { field, h, select } from "../lib/dom.js";

const [NONE, EVERY] = [0, -1];
const EVERY_CELL = "every-cell";

/** Nothing, for a list with one column. @param {NamesReading} reading @param {(query: NamesQuery) => unknown} choose */
export function columnPicker({ headings, used, query }, choose) {
  /** @type {[number, string][]} */
  const columns = headings.flatMap((heading, i) => (heading ? [[i + 1, `${i + 1}: ${heading}`]] : []));
  if (columns.length < 2) return;
  const [name = [EVERY], partner = []] = used;

  /** @param {number[]} chosen @param {number} at @param {number} column */
  function change(chosen, at, column) {
    chosen[at] = column;
    const every = name[0] === EVERY;
    const answers = query.answers.split(",").filter((answer) => answer !== EVERY_CELL);
    const listed = (/** @type {number[]} */ numbers) => (every || !numbers[0] ? "" : numbers.filter(Boolean).join());
    choose({
      ...query,
      columns: listed(name),
      partner: listed(partner),
      answers: (every ? [...answers, EVERY_CELL] : answers).join(),
    });
  }

  /** @param {string} label @param {number[]} chosen @param {number} at @param {[number, string]} [other] */
  const pick = (label, chosen, at, other = [NONE, "None"]) =>
    field(
      label,
      select([other, ...columns], chosen[at] ?? NONE, (column) => change(chosen, at, column), { "data-key": label }),
    );

  return h(
    "div",
    "names-columns",
    pick("Name column", name, 0, [EVERY, "Any that has a name"]),
    name[0] !== EVERY && [pick("Surname column", name, 1), pick("Partner column", partner, 0)],
    partner.length > 0 && pick("Partner's surname column", partner, 1),
  );
}
