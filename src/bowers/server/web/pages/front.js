// The front page: six games, a way in by code, and the games already begun.

import { coachCorner } from "../coach/dropzone.js";
import { api } from "../lib/api.js";
import { fan } from "../lib/cards.js";
import { button, fill, fixture, form, h } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { recall, remember } from "../lib/store.js";
import { capital } from "../lib/words.js";
import { showRules } from "../room/rules.js";
import { showSettings } from "../room/settings.js";
import { myGames } from "./my-games.js";
import { changedOptions, lastChoices, openTable, showSetup } from "./setup.js";

/** The cards each game is known by. @type {Record<string, (string | null)[]>} */
const EMBLEMS = {
  euchre: ["QH", "KH", "AH", "JD", "JH"],
  "seven-hand": ["7C", "QC", "KC", "AC", "JS", "JC", "JK"],
  "call-ace": [null, null, "AS"],
  "five-hundred": ["TD", "JC", "AH", "KS", "QS"],
  ecarte: ["JD", "QD", "KD"],
};

/** @param {Game} game */
function emblem(game) {
  if (game.name !== "eureka") return fan(EMBLEMS[game.name] ?? [null, null, null]);
  return h(
    "span",
    "scatter",
    [..."EUREKA"].map((letter) => h("span", "tile", letter)),
  );
}

/** @param {Game} game @param {Catalogue} catalogue */
function playbill(game, catalogue) {
  const [fewest, most] = [Math.min(...game.players), Math.max(...game.players)];
  const choices = lastChoices(game, catalogue);
  const changes = changedOptions(game, choices).map((option) => option.label.toLowerCase());
  const ownRules =
    changes.length > 0 || choices.preset !== game.default_preset || choices.players !== game.default_players;
  const summary = [game.presets.length > 1 && capital(choices.preset), `${choices.players} players`, ...changes].filter(
    Boolean,
  );
  const play = () => openTable({ ...choices, clock: 0, hints: true }, true).catch(complain);
  return h(
    "li",
    { class: "playbill paper", "data-game": game.name },
    h("div", { class: "emblem baize", "aria-hidden": true }, emblem(game)),
    h("h2", {}, game.title),
    h("p", "players", fewest === most ? `${most} players` : `${fewest} to ${most} players`),
    h("p", "blurb", game.blurb),
    ownRules && h("p", "help", `As you last played it: ${summary.join(", ")}`),
    h(
      "div",
      "row",
      button("Play now", play, { class: "button primary", "aria-label": `Play now: ${game.title}` }),
      button("Set up a table", () => showSetup(game, catalogue), { "aria-label": `Set up a table: ${game.title}` }),
      button("Rules", () => showRules(game), { class: "link", "aria-label": `Rules of ${game.title}` }),
      game.name === "ecarte" && h("a", { class: "link", href: "/ecarte" }, "Stand or propose?"),
    ),
  );
}

/** @param {Catalogue} catalogue */
function doorway(catalogue) {
  const name = h("input", {
    value: recall("name", ""),
    maxlength: catalogue.limits.name,
    placeholder: "Guest",
    autocomplete: "nickname",
  });
  name.addEventListener("input", () => remember("name", name.value.trim()));
  const code = h("input", {
    class: "code",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  async function join() {
    // A whole link pasted here works too.
    const typed = encodeURIComponent(code.value.replace(/^.*\/t\//, "").replace(/[^a-z0-9]/gi, "") || "-");
    /** @type {Table} */
    const table = await api(`tables/${typed}`);
    location.assign(`/t/${table.code}`);
  }
  return h(
    "div",
    "doorway",
    h("label", {}, "Your name", name),
    form("", () => join().catch(complain), h("label", {}, "Table code", code), h("button", "button", "Join")),
  );
}

/** @param {Catalogue} catalogue */
export function showFront(catalogue) {
  const reminder = h("p", "reminder");
  fill(
    fixture("page"),
    h(
      "div",
      "front",
      h(
        "header",
        "masthead",
        h("h1", {}, "Bowers"),
        h("p", "flourished", "Six parlor games, for an evening with friends or a quiet hand against the house"),
        doorway(catalogue),
        reminder,
      ),
      h(
        "main",
        {},
        h(
          "ul",
          "playbills",
          catalogue.games.map((game) => playbill(game, catalogue)),
        ),
        coachCorner(catalogue),
        myGames(reminder),
      ),
      h(
        "footer",
        {},
        h("p", {}, "No accounts. Every move is saved, and every deal can be proved fair."),
        button("Settings", () => showSettings(), { class: "link" }),
      ),
    ),
  );
}
