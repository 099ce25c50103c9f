// The rules in force at a table, and the game's page from the manual.

import { api } from "../lib/api.js";
import { classes, fill, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { capital, optionValue, reason } from "../lib/words.js";

/** The rules in a line: the preset, and whatever departs from it. @param {Table} table @param {Game} game */
export function rulesLine(table, game) {
  const { target, deals } = table.options;
  const changes = table.rules
    .filter(({ changed, name }) => changed && name !== "target" && name !== "deals")
    .map(({ label, value }) =>
      value === true ? label.toLowerCase() : `${label}: ${optionValue(value)}`.toLowerCase(),
    );
  const length = [target && `game is ${target}`, deals && (deals === 1 ? "one deal" : `${deals} deals`)];
  return capital(
    [game.presets.length > 1 && table.preset, ...length, ...changes].filter(Boolean).join(" · ") || "the usual rules",
  );
}

/** @param {Table} table */
export const rulesInForce = (table) =>
  h(
    "dl",
    "in-force",
    table.rules.map(({ label, value, help, changed }) =>
      h(
        "div",
        classes("rule", { changed }),
        h("dt", {}, label),
        h("dd", "value", optionValue(value)),
        h("dd", "help", help),
      ),
    ),
  );

/** @param {Game} game @param {Table} [table] */
export async function showRules(game, table) {
  const manual = h("div", "manual", "Fetching the rules…");
  const inForce =
    table &&
    h(
      "details",
      { open: table.rules.some((rule) => rule.changed) },
      h("summary", {}, "The rules in force at this table"),
      rulesInForce(table),
    );
  dialog(`The rules of ${game.title}`, inForce, manual).classList.add("wide");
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
