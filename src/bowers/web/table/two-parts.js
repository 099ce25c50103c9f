// A move that is one of too many to lay out, picked in two parts: a bid's number and its trumps, or a card's suit and rank.

import { button, find, h } from "../lib/dom.js";
import { tabStop } from "../lib/keys.js";

/** @typedef {{name: string, face: import("../lib/dom.js").Child, label: string}} Part */
/** @typedef {{title: string, parts: Part[]}} Row */

const PICKED = '[aria-pressed="true"]';

/** The columns that share some buttons evenly among the fewest lines. @param {number} buttons @param {number} most */
const columnsFor = (buttons, most) => Math.ceil(buttons / Math.ceil(buttons / most));

/**
 * The turn's `picked` holds the name of each part, or an empty string.
 * @param {import("./choices.js").Turn} turn @param {[Row, Row]} rows
 * @param {(first: string, second: string) => string | undefined} moveOf
 */
export function twoParts({ view, picked: [first = "", second = ""], repick }, [upper, lower], moveOf) {
  /** Either part may be still to pick. @param {string} one @param {string} other */
  function possible(one, other) {
    const names = (/** @type {string} */ name, /** @type {Row} */ { parts }) =>
      name ? [name] : parts.map((part) => part.name);
    return names(one, upper).some((a) => names(other, lower).some((b) => view.legal.includes(moveOf(a, b) ?? "")));
  }
  /** For a hint to ring both parts of its move. @param {Row} row @param {string} name */
  function movesWith(row, name) {
    const moves =
      row === upper
        ? lower.parts.map((part) => moveOf(name, part.name))
        : upper.parts.map((part) => moveOf(part.name, name));
    return `|${moves.join("|")}|`;
  }
  /** @param {Row} row @param {string} chosen @param {(name: string) => string[]} picking */
  function group(row, chosen, picking) {
    const { title, parts } = row;
    const element = h(
      "div",
      {
        class: "bid-grid",
        role: "group",
        "aria-label": title,
        vars: { wide: columnsFor(parts.length, 7), narrow: columnsFor(parts.length, 5) },
        onfocusin: () => tabStop(element),
      },
      parts.map(({ name, face, label }) => {
        const [one, other] = picking(name);
        return button(face, () => repick([one, other]), {
          class: "bid",
          "data-key": `part ${name}`,
          "data-part-of": movesWith(row, name),
          "aria-label": label,
          "aria-pressed": name === chosen,
          disabled: !possible(one, other),
        });
      }),
    );
    tabStop(element, find(element, PICKED));
    return element;
  }
  const above = group(upper, first, (name) => [name, possible(name, second) ? second : ""]);
  const below = group(lower, second, (name) => [first, name]);
  // With large text the two do not fit together.
  if (first) queueMicrotask(() => (find(below, PICKED) ?? below.children[0]).scrollIntoView({ block: "nearest" }));
  return {
    move: first && second ? moveOf(first, second) : undefined,
    element: h("div", "bid-table two-parts", above, below),
  };
}
