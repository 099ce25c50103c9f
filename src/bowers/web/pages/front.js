// The front page: the games, a way in by code or link, and the games already begun.

import { clubCorner } from "../club/front-section.js";
import { coachCorner } from "../coach/dropzone.js";
import { api } from "../lib/api.js";
import { fan } from "../lib/cards.js";
import { button, fill, form, h, pageElement } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { recall, remember } from "../lib/store.js";
import { SERVERLESS, to } from "../lib/urls.js";
import { capital, reason } from "../lib/words.js";
import { showSettings } from "../room/preferences.js";
import { showRules } from "../room/rules-dialog.js";
import { fitRules, presetOf, presetRules, rulesOf, sameRules } from "../rules/presets.js";
import { nameOf, readRulesLink } from "../rules/saved-rules.js";
import { myGames } from "./my-games.js";
import { lastChoices, openTable, showSetup } from "./setup.js";

const device = SERVERLESS ? await import("../offline/device.js") : undefined;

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
  const play = () => openTable({ ...choices, clock: 0, hints: true }, true).catch(complain);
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
      button("Play now", play, { class: "button primary", "aria-label": `Play now: ${game.title}` }),
      button("Set up a table", () => showSetup(game, catalogue), { "aria-label": `Set up a table: ${game.title}` }),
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

/** A code as typed, or a link as pasted: amid other words, or escaped by whatever carried it. @param {string} text */
function readInvitation(text) {
  const plain = text.replace(/%(23|2F|3D)/gi, decodeURIComponent);
  const linked = plain.match(/\/[te]\/([a-z0-9]+)/i)?.[1] ?? plain.match(/\/d\/([a-z0-9-]+)/i)?.[1];
  const typed = linked ?? plain.split("#key=")[0].replace(/[^a-z0-9]/gi, "");
  return { typed, key: plain.match(/#key=([\w-]+)/)?.[1] };
}

/** The page of the table with this code, or else of the evening or challenge. @param {string} typed */
async function pageOf(typed) {
  let refusal;
  for (const [page, route] of Object.entries({ t: "tables", e: "evenings", d: "challenges" }))
    try {
      /** @type {{code: string}} */
      const { code } = await api(`${route}/${typed || "-"}`);
      return `/${page}/${code}`;
    } catch (error) {
      refusal ??= error;
    }
  throw refusal;
}

/** Opens the set-up on the rules in a link, and says whether there were any. @param {string} text @param {Catalogue} catalogue */
async function takeRules(text, catalogue) {
  const sent = readRulesLink(text);
  if (!sent) return false;
  const checked = await fitRules(sent);
  const game = /** @type {Game} */ (catalogue.games.find(({ name }) => name === checked.game));
  showSetup(game, catalogue, { ...rulesOf(checked), name: sent.name });
  return true;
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
    if (await takeRules(code.value, catalogue)) return;
    const { typed, key } = readInvitation(code.value);
    location.assign(to(`${await pageOf(typed)}${key ? `#key=${key}` : ""}`));
  }
  return h(
    "div",
    "doorway",
    h("label", {}, "Your name", name),
    !SERVERLESS &&
      form("", () => join().catch(complain), h("label", {}, "Table code", code), h("button", "button", "Join")),
  );
}

const practiceCorner = () =>
  h(
    "section",
    { class: "practice-corner paper", "aria-labelledby": "practice" },
    h("h2", { id: "practice" }, "Practice"),
    h("p", {}, "Try today’s puzzle, meet your own mistakes again, and see which habits cost you most."),
    h(
      "div",
      "row",
      h("a", { class: "button", href: "/puzzles" }, "Puzzles"),
      h("a", { class: "button", href: "/my-play" }, "My play"),
      !SERVERLESS && h("a", { class: "button", href: "/study" }, "Study a kind of hand"),
    ),
  );

/** @param {Catalogue} catalogue */
export function showFront(catalogue) {
  const reminder = h("span");
  // Back may bring this page out of the browser's cache, as it was before the choices and games changed.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  fill(
    pageElement("page"),
    h(
      "div",
      "front",
      h(
        "header",
        "masthead",
        h("h1", {}, "Bowers"),
        h("p", "flourished", "Seven parlor games, for an evening with friends or a quiet hand against the house"),
        doorway(catalogue),
        device?.installStatus(),
        h("p", "reminder", reminder, !SERVERLESS && h("a", { class: "link", href: "/club" }, "Club night")),
      ),
      h(
        "main",
        {},
        h(
          "ul",
          "playbills",
          catalogue.games.map((game) => playbill(game, catalogue)),
        ),
        practiceCorner(),
        clubCorner(),
        coachCorner(catalogue),
        myGames(reminder),
        device?.deviceCorner(),
      ),
      h(
        "footer",
        {},
        h("p", {}, "No accounts. Every move is saved, and every deal can be proved fair."),
        button("Settings", () => showSettings(), { class: "link" }),
      ),
    ),
  );
  function followLink() {
    const { hash } = location;
    // Or coming back from the table would open the set-up again.
    if (hash.startsWith("#rules=")) history.replaceState(history.state, "", to("/"));
    takeRules(hash, catalogue).catch(complain);
  }
  addEventListener("hashchange", followLink);
  followLink();
}
