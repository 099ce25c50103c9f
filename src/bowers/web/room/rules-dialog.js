// The rules in force at a table, and the game's page from the manual.

import { api } from "../lib/api.js";
import { classes, fill, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { optionValue, reason } from "../lib/words.js";
import { rulesOf } from "../rules/presets.js";
import { SaveRulesForm } from "../rules/save-form.js";

/** @param {Table} table */
const rulesInForce = (table) =>
  h(
    "dl",
    "in-force",
    table.rules
      .filter(({ applies }) => applies)
      .map((rule) =>
        h(
          "div",
          classes("rule", { changed: rule.changed }),
          h("dt", {}, rule.label),
          h("dd", "value", optionValue(rule, rule.value)),
          h("dd", "help", rule.help),
        ),
      ),
  );

/** Every rule at a table, and a way to take them home. @param {import("./room.js").Room} room */
export function tableRules({ table, catalogue }) {
  const saveForm = new SaveRulesForm(catalogue);
  saveForm.show(rulesOf(table));
  return [h("details", "fold", h("summary", {}, "Every rule at this table"), rulesInForce(table)), saveForm.element];
}

/** @param {Table} table */
export const rulesLine = (table) => h("p", "rules-line", table.summary);

/** @param {Game} game @param {import("./room.js").Room} [room] */
export async function showRules(game, room) {
  const manual = h("div", "manual", "Fetching the rules…");
  dialog(`The rules of ${game.title}`, room && [rulesLine(room.table), tableRules(room)], manual).classList.add("wide");
  try {
    /** @type {{html: string}} */
    const { html } = await api(`rules/${game.name}`);
    // The manual is the server's own; no player's text is in it.
    const { body } = new DOMParser().parseFromString(html, "text/html");
    body.querySelector("h1")?.remove();
    for (const link of body.querySelectorAll("a")) link.replaceWith(...link.childNodes);
    for (const wide of body.querySelectorAll("table, pre")) wide.setAttribute("tabindex", "0");
    fill(manual, [...body.childNodes]);
  } catch (error) {
    fill(manual, reason(error));
  }
}
