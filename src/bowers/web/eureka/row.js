// One player's sentence and spares.

import { classes, h } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { face, placeName, slotsByWord } from "./labels.js";

/**
 * What tapping a slot or a spare does, where it does anything.
 * @typedef {{label: string, kind: string, onclick: () => unknown, pressed?: boolean}} Action
 * @typedef {{slot: (slot: number) => Action | undefined, spare: (letter: string) => Action | undefined}} Actions
 */

/** @param {string} look @param {Action | undefined} action @param {Record<string, unknown>} attributes @param {string} letter */
const tile = (look, action, attributes, letter) =>
  action
    ? h(
        "button",
        {
          type: "button",
          class: `${look} ${action.kind}`,
          "aria-label": action.label,
          "aria-pressed": action.pressed,
          onclick: action.onclick,
          ...attributes,
        },
        letter,
      )
    : h("span", { class: look, "aria-hidden": true, ...attributes }, letter);

/** The whole row in a sentence or two, since forty tiles are too many to hear one by one. @param {Row} row @param {import("./labels.js").Sentence} sentence */
function description({ line, laid, open, wanted, spares }, sentence) {
  /** @param {number[]} slots */
  const at = (slots) => slots.map((slot) => placeName(sentence, slot)).join(", ") || "none";
  const built = line ? `Line: ${sentence.letters.slice(line[0] - 1, line[1]).join("")}.` : "No line.";
  const side = laid.filter((slot) => !line || slot < line[0] || slot > line[1]);
  return `${built} Wanted: ${at(wanted)}. Side tiles: ${at(side)}. Open: ${at(open)}. Spares: ${spares.join(", ") || "none"}.`;
}

/** @param {EurekaView} view @param {number} seat @param {Actions} actions */
export function rowTiles(view, seat, actions) {
  const { table } = view;
  const row = table.rows[seat];
  const inUse = [...row.laid, ...row.wanted];
  const words = slotsByWord(table).map((slots) =>
    h(
      "span",
      "word",
      slots.map((slot) => {
        const [laid, open] = [row.laid.includes(slot), row.open.includes(slot)];
        const look = classes("tile", {
          empty: !laid,
          guarded: laid && !open,
          wanted: row.wanted.includes(slot),
          line: row.line && slot >= row.line[0] && slot <= row.line[1],
          "run-end": inUse.includes(slot) && !inUse.includes(slot + 1),
        });
        const attributes = { "data-slot": slot, "data-key": `${seat} ${slot}` };
        return tile(look, actions.slot(slot), attributes, face(view, table.letters[slot - 1]));
      }),
    ),
  );
  const spares = [...new Set(row.spares)].sort().map((letter) => {
    const number = row.spares.filter((each) => each === letter).length;
    return tile(
      "tile",
      actions.spare(letter),
      { "data-spare": letter, "data-key": `${seat} ${letter}`, "data-count": number > 1 && number },
      face(view, letter),
    );
  });
  return [
    h("p", "unseen", description(row, table)),
    h("div", { class: "sentence", dir: "auto" }, words),
    h("div", "spares", h("span", { class: "caption", "aria-hidden": true }, count(row.spares.length, "spare")), spares),
  ];
}
