// What the club's pages are built from.

import { heading } from "../coach/heading.js";
import { button, fill, h, pageElement } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { score } from "../lib/words.js";
import { qrOf } from "../room/sharing.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/** @param {string} title @param {Child} line @param {...Child} children */
export function showPage(title, line, ...children) {
  fill(pageElement("page"), h("div", "club", heading(title, line), h("main", {}, ...children)));
}

/** @param {Child} title @param {...Child} children */
export const paper = (title, ...children) => h("section", "paper", title && h("h2", {}, title), ...children);

/** @param {string} name */
export const named = (name) => h("bdi", {}, name);

/** "Ann, Ben and Cy", with each name kept to its own direction. @param {string[]} names */
export const together = (names) =>
  h(
    "span",
    {},
    new Intl.ListFormat("en-GB")
      .formatToParts(names)
      .map(({ type, value }) => (type === "element" ? named(value) : value)),
  );

/** The two who sit on one side, 0 or 1. @param {string[]} names by seat @param {number} side */
export const pair = (names, side) => together([names[side], names[side + 2]]);

/** @param {number[]} points */
export const scoreline = (points) => points.map(score).join(points.some((each) => each < 0) ? " to " : "–");

/** @param {string} label @param {string} href */
export const linkButton = (label, href, manner = "") => h("a", { class: `button ${manner}`, href }, label);

/** @param {Child} label @param {() => unknown} action */
export const primary = (label, action) => button(label, action, { class: "button primary" });

/** @param {Child} label @param {() => unknown} action @param {Record<string, unknown>} [attributes] */
export const quiet = (label, action, attributes = {}) => button(label, action, { class: "link", ...attributes });

/** A table of figures. The cell in column `named` heads its row.
 * @param {Child[]} heads @param {{cells: Child[], mine?: boolean}[]} rows */
export const ledger = (heads, rows, named = 0) =>
  h(
    "table",
    "ledger",
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        heads.map((head, column) => h("th", { scope: "col", class: column === named && "words" }, head)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map(({ cells, mine }) =>
        h(
          "tr",
          { class: mine && "mine" },
          cells.map((cell, column) =>
            column === named ? h("th", { scope: "row", class: "words" }, cell) : h("td", {}, cell),
          ),
        ),
      ),
    ),
  );

/** @param {string} title @param {Child} words @param {string} yes @param {() => unknown} action */
export function makeSure(title, words, yes, action, no = "Not yet") {
  const go = () => {
    sheet.close();
    action();
  };
  const sheet = dialog(
    title,
    h("p", {}, words),
    h(
      "div",
      "menu",
      primary(yes, go),
      button(no, () => sheet.close()),
    ),
  );
}

/** @param {number} seconds since 1970 */
export const dated = (seconds) => new Date(seconds * 1000).toLocaleDateString([], { dateStyle: "medium" });

/** @param {Catalogue} catalogue @param {string} name */
export const gameOf = (catalogue, name) => /** @type {Game} */ (catalogue.games.find((game) => game.name === name));

/** As a select's choices. @param {Game[]} games @returns {[string, string][]} */
export const gameTitles = (games) => games.map(({ name, title }) => [name, title]);

/** Whole numbers, as a select's choices. @param {number} least @param {number} most @returns {[number, string][]} */
export const numbers = (least, most) =>
  Array.from({ length: Math.max(0, most - least + 1) }, (_, i) => [least + i, String(least + i)]);

/** @param {string} code an evening's */
export const qrCode = (code, link = "") =>
  h("img", { class: "qr", src: qrOf(`evenings/${code}`, link), alt: "QR code of the evening's link" });
