// Setting up a table: its rules, and then its bots, clock and hints.

import { api } from "../lib/api.js";
import { hasCalls, temperamentChoices, temperamentsOf } from "../lib/bots.js";
import { button, checkbox, field, fill, form, h, select } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { pace, recall, remember } from "../lib/store.js";
import { SERVERLESS, to } from "../lib/urls.js";
import { capital, reason } from "../lib/words.js";
import { RulesForm } from "../rules/form.js";
import { presetRules } from "../rules/presets.js";

/** @typedef {import("../rules/presets.js").Rules & {bots: string, partner: string | null, clock: number, hints: boolean}} Choices */

/** @type {[number, string][]} */
export const CLOCKS = [
  [0, "No clock"],
  [15, "15 seconds"],
  [30, "30 seconds"],
  [60, "1 minute"],
  [180, "3 minutes"],
];

/** @param {Catalogue} catalogue @returns {[string, string][]} */
export const botLevels = (catalogue) => catalogue.bots.map(({ name }) => [name, capital(name)]);

/** @param {Game} game @param {Catalogue} catalogue @returns {Choices} */
export function lastChoices(game, catalogue) {
  const usual = { ...presetRules(game), bots: catalogue.default_bot, partner: null, clock: 0, hints: true };
  const last = { ...usual, ...recall(`choices.${game.name}`, {}) };
  const bots = catalogue.bots.some(({ name }) => name === last.bots) ? last.bots : usual.bots;
  const partner = temperamentsOf(bots, catalogue).find(({ name }) => name === last.partner)?.name ?? null;
  return { ...last, bots, partner };
}

/** The one that he chose last. @param {Catalogue} catalogue */
export const favouriteGame = ({ games }) => games.find(({ name }) => name === recall("game", "")) ?? games[0];

/** Makes a table and goes to it. @param {Choices} choices @param {boolean} alone deal at once, against bots */
export async function openTable(choices, alone) {
  /** @type {Table} */
  const table = await api("tables", { ...choices, pace: pace() });
  remember("game", table.game);
  remember("arriving", { code: table.code, alone });
  location.assign(to(`/t/${table.code}`));
}

/** @param {Game} game @param {Catalogue} catalogue @param {import("../rules/saved-rules.js").Named} [sent] rules from a link */
export function showSetup(game, catalogue, sent) {
  const choices = lastChoices(game, catalogue);
  const rules = new RulesForm(game, catalogue, sent ?? choices);
  const bots = h("div");
  /** @param {Partial<Choices>} changes */
  const choose = (changes) => Object.assign(choices, changes);

  /** @param {string} level @param {string | null} [partner] */
  function showBots(level, partner = choices.partner) {
    const temperaments = hasCalls(game) ? temperamentsOf(level, catalogue) : [];
    const temperament = temperaments.find(({ name }) => name === partner);
    choose({ bots: level, partner: temperament?.name ?? null });
    const levels = select(botLevels(catalogue), level, showBots, { name: "bots", "data-key": "bots" });
    const bidding = select(temperamentChoices(temperaments), choices.partner, (chosen) => showBots(level, chosen), {
      name: "partner",
      "data-key": "partner",
    });
    const help = temperament?.help ?? "How a bot on your side bids. With no fixed partners, it is how they all do.";
    fill(
      bots,
      field("Bots", levels, catalogue.bots.find(({ name }) => name === level)?.help),
      temperaments.length > 0 && field("Partner", bidding, help),
    );
  }

  /** @param {boolean} alone */
  async function open(alone) {
    const chosen = await rules.read();
    if (!chosen) return;
    remember(`choices.${game.name}`, choose(chosen));
    await openTable(choices, alone).catch((error) => fill(rules.verdict, reason(error)));
  }

  showBots(choices.bots);
  if (sent) {
    rules.saveForm.element.open = true;
    rules.element.prepend(
      h("p", "sent", "You have been sent ", sent.name ? h("bdi", {}, `“${sent.name}”`) : "these rules", "."),
      rules.line,
      rules.saveForm.element,
    );
  }
  const sheet = form(
    "setup",
    () => open(SERVERLESS),
    rules.element,
    h("h3", {}, "The table"),
    bots,
    field(
      "Turn clock",
      select(CLOCKS, choices.clock, (clock) => choose({ clock }), { name: "clock" }),
      "When the time runs out, a bot makes that move.",
    ),
    field(
      "Hints",
      checkbox(choices.hints, (hints) => choose({ hints }), { name: "hints" }),
      "A player may ask the coach for the best moves, and the others see that he did.",
    ),
    h(
      "div",
      "dialog-foot",
      rules.verdict,
      h(
        "div",
        "row",
        h("button", "button primary", SERVERLESS ? "Play the bots" : "Invite friends"),
        SERVERLESS ? button("Share this device", () => open(false)) : button("Play the bots", () => open(true)),
      ),
    ),
  );
  // A browser cannot point at a fault in a closed fold, and says nothing.
  sheet.noValidate = true;
  dialog(`A table for ${game.title}`, sheet);
}
