// Choosing a game for two pairs. Its rules are said in a line, and their form is folded away.

import { api } from "../lib/api.js";
import { field, fill, h, select } from "../lib/dom.js";
import { lastChoices } from "../pages/setup.js";
import { RulesForm } from "../rules/form.js";
import { presetRules } from "../rules/presets.js";
import { gameOf, gameTitles } from "./widgets.js";

const SEATS = 4;

/** @typedef {Required<Pick<import("../rules/presets.js").Rules, "game" | "preset" | "options">>} PairRules */

/** @param {Catalogue} catalogue */
export async function pairGames(catalogue) {
  /** @type {PadGames} */
  const { games } = await api("pad");
  return games.map((name) => gameOf(catalogue, name));
}

export class GameChoice {
  line = h("span", "help");
  fold = h("details", "fold");

  /** @param {Catalogue} catalogue @param {Game[]} games @param {PairRules} [rules] to begin with
   * @param {(checked: Checked) => void} [changed] */
  constructor(catalogue, games, rules, changed) {
    this.catalogue = catalogue;
    this.changed = changed;
    const first = games.find(({ name }) => name === rules?.game) ?? games[0];
    const choose = (/** @type {string} */ name) => {
      this.form = this.open(gameOf(catalogue, name));
    };
    this.element = h("div", {}, field("Game", select(gameTitles(games), first.name, choose)), this.fold);
    this.form = this.open(first, rules);
  }

  /** @param {Game} game @param {PairRules} [given] */
  open(game, given) {
    const last = lastChoices(game, this.catalogue);
    const rules = { ...(given ?? (last.players === SEATS ? last : presetRules(game))), players: SEATS };
    const form = new RulesForm(game, this.catalogue, rules, {
      players: SEATS,
      changed: (_, checked) => {
        if (form !== this.form) return;
        fill(this.line, checked.summary);
        this.changed?.(checked);
      },
    });
    fill(this.fold, h("summary", {}, "House rules ", this.line), form.element);
    return form;
  }

  /** Makes the game so many deals long, or with 0 gives it its usual ending. @param {number} deals */
  lastFor(deals) {
    const { target: _, deals: __, ...options } = this.form.wishes.options;
    this.form.startFrom({ ...this.form.wishes, options: deals ? { ...options, target: 0, deals } : options });
  }

  /** The rules, unless they cannot be played. @returns {Promise<PairRules | undefined>} */
  async read() {
    const rules = await this.form.read();
    if (rules) return { game: rules.game, preset: rules.preset, options: rules.options };
    this.fold.open = true;
    this.form.verdict.scrollIntoView({ block: "center" });
  }
}
