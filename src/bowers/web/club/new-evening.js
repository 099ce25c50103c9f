// Beginning a club night: the names, the game, and a button. The rest has its usual answer.

import { api } from "../lib/api.js";
import { field, fill, form, h, select } from "../lib/dom.js";
import { randomHex } from "../lib/store.js";
import { to } from "../lib/urls.js";
import { count, reason } from "../lib/words.js";
import { GameChoice, pairGames } from "./game-choice.js";
import { NamesBox, turnout } from "./names.js";
import { dated, named, numbers, paper, showPage } from "./widgets.js";

/** @type {[Evening["format"], string][]} */
const FORMATS = [
  ["mixed", "Change every round"],
  ["pairs", "Fixed pairs"],
  ["progressive", "Winners move up"],
];
const FORMAT_HELP = {
  mixed: "The whole evening is drawn in advance, with a new partner each round.",
  pairs: "A round robin. Write partners together, as in Ann & Bob. Any others are paired in order.",
  progressive: "The winners go up a table, and everyone changes partners.",
};
/** @type {[string, string][]} */
const CARDS = [
  ["real", "Real cards"],
  ["screens", "On phones"],
  ["duplicate", "Duplicate, on phones"],
];
/** @type {Record<string, string>} */
const CARDS_HELP = {
  real: "Any table may still choose to play on its phones.",
  screens: "Each table plays on its phones, and scores itself.",
  duplicate: "Every table plays the same deals, which takes out the luck.",
};
/** @type {[Evening["leftover"], string][]} */
export const LEFTOVER = [
  ["sit", "Sit out, with credit"],
  ["bots", "Play with bots"],
];
/** @type {[Evening["ranking"], string][]} */
const RANKINGS = [
  ["points", "Most points"],
  ["wins", "Most games won"],
];
export const MOST_ROUNDS = 40;
const DUPLICATE_DEALS = 4;

/** @param {number} also @returns {[number, string][]} */
export const clocks = (also) =>
  [...new Set([0, 10, 12, 15, 20, 25, 30, 40, 45, 60, also])].map((n) => [n, n ? `${n} minutes` : "No clock"]);

/** @param {number} also @returns {[number, string][]} */
const lengths = (also) => [...new Set([0, 4, 6, 8, 12, also])].map((n) => [n, n ? count(n, "deal") : "A whole game"]);

/** @param {EveningSummary[]} evenings */
export const eveningList = (evenings) =>
  h(
    "ul",
    "listing",
    evenings.map(({ code, title, began, players, rounds, over }) =>
      h(
        "li",
        {},
        h(
          "a",
          { href: `/e/${code}` },
          h("b", {}, named(title)),
          h("span", "help", `${dated(began)} · ${count(players, "player")} · ${over ? "finished" : stage(rounds)}`),
        ),
      ),
    ),
  );

/** @param {number} rounds */
const stage = (rounds) => (rounds ? `in round ${rounds}` : "not begun");

/** @param {Evening} evening @returns {[string, string][]} */
const couplesOf = ({ players }) =>
  players.flatMap(({ name, partner }, i) => (partner && partner > i + 1 ? [[name, players[partner - 1].name]] : []));

/** @param {Catalogue} catalogue */
export async function showNewEvening(catalogue) {
  const again = new URLSearchParams(location.search).get("again");
  /** @type {[Game[], MyEvenings, Evening | undefined]} */
  const [games, mine, last] = await Promise.all([
    pairGames(catalogue),
    api("evenings"),
    again ? api(`evenings/${encodeURIComponent(again)}`) : undefined,
  ]);
  const clubs = mine.organised.filter((each, i, all) => i === all.findIndex(({ club }) => club === each.club));
  const usual = clubs.find(({ club }) => club === last?.club) ?? clubs[0];
  const terms = {
    format: last?.format ?? "mixed",
    rounds: last?.rounds ?? 7,
    minutes: last?.minutes ?? 0,
    leftover: last?.leftover ?? "sit",
    ranking: last?.ranking ?? "points",
    club: /** @type {string} */ (usual?.club ?? ""),
  };
  let [cards, deals] = [last?.duplicate ? "duplicate" : last?.screens ? "screens" : "real", 0];
  const names = new NamesBox("Who is playing?", turnout);
  const [length, manner, partners] = [h("div"), h("div"), h("div")];
  const game = new GameChoice(catalogue, games, last, ({ options }) => {
    deals = options.target ? 0 : Number(options.deals);
    const choice = select(lengths(deals), deals, (n) => game.lastFor(n), { "data-key": "length" });
    fill(length, field("A round is", choice));
  });
  const title = h("input", { type: "text", maxlength: 40, placeholder: "Club night", value: (last ?? usual)?.title });
  const year = String(new Date().getFullYear());
  const season = h("input", { type: "text", maxlength: 24, placeholder: year, value: (last ?? usual)?.season });
  let sent = { wish: "", once: "" };
  const verdict = h("p", { class: "verdict", role: "alert" });
  const go = h("button", "button primary", "Start the evening");

  /** @template {keyof typeof terms} Key
   * @param {string} label @param {Key} key @param {[(typeof terms)[Key], string][]} choices */
  const term = (label, key, choices, help = "") =>
    field(
      label,
      select(choices, terms[key], (value) => Object.assign(terms, { [key]: value })),
      help,
    );

  /** @param {string} chosen */
  function showCards(chosen) {
    cards = chosen;
    const choose = (/** @type {string} */ next) => {
      if (next === "duplicate" && !deals) game.lastFor(DUPLICATE_DEALS);
      showCards(next);
    };
    fill(manner, field("Cards", select(CARDS, cards, choose, { "data-key": "cards" }), CARDS_HELP[cards]));
  }

  /** @param {Evening["format"]} format */
  function showFormat(format) {
    terms.format = format;
    names.expectPairs(format === "pairs");
    const choice = select(FORMATS, format, showFormat, { "data-key": "format" });
    fill(partners, field("Partners", choice, FORMAT_HELP[format]));
  }

  async function begin() {
    const people = await names.read();
    const rules = people && (await game.read());
    if (!rules) return;
    if (cards === "duplicate" && !deals) throw new Error("In duplicate a round is a number of deals. Choose how many.");
    const wish = {
      ...rules,
      ...terms,
      names: people,
      pairs: names.pairs,
      title: title.value.trim() || title.placeholder,
      season: season.value.trim() || year,
      club: terms.club || null,
      screens: cards !== "real",
      duplicate: cards === "duplicate" ? deals : 0,
    };
    // The same wish makes one evening, whether it is a second tap or a second try after a lost answer.
    if (sent.wish !== JSON.stringify(wish)) sent = { wish: JSON.stringify(wish), once: randomHex(8) };
    /** @type {EveningSummary} */
    const evening = await api("evenings", { ...wish, once: sent.once });
    location.assign(to(`/e/${evening.code}`));
  }

  async function submit() {
    go.disabled = true;
    fill(verdict);
    await begin().catch((error) => fill(verdict, reason(error)));
    go.disabled = false;
  }

  if (last)
    names.preset(
      last.players.map(({ name }) => name),
      couplesOf(last),
    );
  showCards(cards);
  showFormat(terms.format);
  /** @type {[string, string][]} */
  const homes = clubs.map(({ club, title, began }) => [club, `${title}, ${dated(began)}`]);
  const sheet = form(
    "setup",
    submit,
    names.element,
    game.element,
    term("Rounds", "rounds", numbers(1, MOST_ROUNDS)),
    length,
    partners,
    manner,
    homes.length > 0 &&
      term("Follows on from", "club", [...homes, ["", "Nothing: a new club"]], "A club's evenings add up to a season."),
    h(
      "details",
      "fold",
      h("summary", {}, "Title, clock and prizes"),
      field("Title", title),
      term("Round clock", "minutes", clocks(terms.minutes)),
      term("Those left over", "leftover", LEFTOVER),
      term("The winner has", "ranking", RANKINGS),
      field("Season", season),
    ),
    h("div", "foot", verdict, go),
  );
  sheet.noValidate = true;
  const known = [...new Map([...mine.organised, ...mine.joined].map((each) => [each.code, each])).values()];
  const fresh = known.filter(({ over, began }) => !over && Date.now() / 1000 - began < 86_400);
  const earlier = known.filter((each) => !fresh.includes(each)).sort((a, b) => b.began - a.began);
  showPage(
    "Club night",
    "Bowers seats everyone and adds up the scores",
    !last && fresh.length > 0 && paper("Going on now", eveningList(fresh)),
    paper(null, sheet),
    earlier.length > 0 && paper("Earlier evenings", eveningList(earlier)),
  );
}
