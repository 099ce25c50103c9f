// The games on the front page. A phone shows one at a time, under a row of their names.

import { fan } from "../lib/cards.js";
import { button, fill, h } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { remember } from "../lib/store.js";
import { SERVERLESS } from "../lib/urls.js";
import { capital, reason } from "../lib/words.js";
import { playWithPeople } from "../people/open-tables.js";
import { showRules } from "../room/rules-dialog.js";
import { fitRules, presetOf, presetRules, sameRules } from "../rules/presets.js";
import { nameOf } from "../rules/saved-rules.js";
import { favouriteGame, lastChoices, openTable, showSetup } from "./setup.js";

/** The cards each game is known by. @type {Record<string, (string | null)[]>} */
const EMBLEMS = {
  euchre: ["QH", "KH", "AH", "JD", "JH"],
  "bid-euchre": ["9S", "TS", "KS", "AS", "JC", "JS"],
  "seven-hand": ["7C", "QC", "KC", "AC", "JS", "JC", "JK"],
  "call-ace": [null, null, "AS"],
  "five-hundred": ["TD", "JC", "AH", "KS", "QS"],
  ecarte: ["JD", "QD", "KD"],
};

/** @param {Game} game */
function emblem(game) {
  if (game.has_tricks) return fan(EMBLEMS[game.name] ?? [null, null, null]);
  return h(
    "span",
    "scatter",
    [..."EUREKA"].map((letter) => h("span", "tile", letter)),
  );
}

/** What Play now deals. @param {Game} game @param {import("./setup.js").Choices} choices @param {Catalogue} catalogue */
function terms(game, choices, catalogue) {
  const element = h("p", "help");
  const { players, bots, partner } = choices;
  const usual = sameRules(choices, presetRules(game)) && bots === catalogue.default_bot && !partner;
  /** @param {string} summary */
  const show = (summary) =>
    fill(
      element,
      !usual && [h("bdi", {}, nameOf(choices) ?? "As you last played it"), ": "],
      `${summary} · ${players} players · ${capital(bots)} bot${players > 2 ? "s" : ""}`,
      partner && ` · ${capital(partner)} partner`,
    );
  if (sameRules(choices, presetRules(game, choices.preset))) show(presetOf(game, choices.preset).suggested.summary);
  else
    fitRules(choices).then(
      ({ summary }) => show(summary),
      (error) => fill(element, reason(error)),
    );
  return element;
}

/** @param {Game} game @param {Catalogue} catalogue */
function playbill(game, catalogue) {
  const [fewest, most] = [Math.min(...game.players), Math.max(...game.players)];
  const choices = lastChoices(game, catalogue);
  return h(
    "li",
    { class: "playbill paper", "data-game": game.name },
    h("div", { class: "emblem baize", "aria-hidden": true }, emblem(game)),
    h("h2", {}, game.title),
    h("p", "players", fewest === most ? `${most} players` : `${fewest} to ${most} players`),
    h("p", "blurb", game.blurb),
    terms(game, choices, catalogue),
    h(
      "div",
      "row",
      button("Play now", () => playNow(game, catalogue), {
        class: "button primary",
        "aria-label": `Play now: ${game.title}`,
      }),
      button("Set up a table", () => showSetup(game, catalogue), { "aria-label": `Set up a table: ${game.title}` }),
      catalogue.open_tables &&
        button("With people", () => playWithPeople(game.name), { "aria-label": `With people: ${game.title}` }),
      button("Rules", () => showRules(game), { class: "link", "aria-label": `Rules of ${game.title}` }),
      game.has_lessons &&
        h(
          "a",
          { class: "link", href: `/learn/${game.name}`, "aria-label": `Learn this game: ${game.title}` },
          "Learn this game",
        ),
      game.name === "ecarte" && !SERVERLESS && h("a", { class: "link", href: "/ecarte" }, "Stand or propose?"),
    ),
  );
}

/** @param {Game} game @param {Catalogue} catalogue */
export const playNow = (game, catalogue) =>
  openTable({ ...lastChoices(game, catalogue), clock: 0, hints: true }, true).catch(complain);

/** @param {Catalogue} catalogue @param {() => void} changed hears when another game is picked */
export function playbills(catalogue, changed) {
  const bills = catalogue.games.map((game) => playbill(game, catalogue));
  const picks = catalogue.games.map(({ name, title }) =>
    button(title, () => {
      remember("game", name);
      mark();
      changed();
    }),
  );
  function mark() {
    const chosen = catalogue.games.indexOf(favouriteGame(catalogue));
    for (const [n, bill] of bills.entries()) {
      bill.classList.toggle("chosen", n === chosen);
      picks[n].setAttribute("aria-pressed", String(n === chosen));
    }
  }
  mark();
  return [h("div", { class: "game-picker", role: "group", "aria-label": "Games" }, picks), h("ul", "playbills", bills)];
}
