// The score pad by itself, for any four at a kitchen table. The game is kept in this browser.

import { api } from "../lib/api.js";
import { button, checkbox, field, fill, form, h } from "../lib/dom.js";
import { complain, toast } from "../lib/notices.js";
import { randomHex, recall, remember } from "../lib/store.js";
import { count } from "../lib/words.js";
import { GameChoice, pairGames } from "./game-choice.js";
import { hidesWinner, leaders, mayEnd } from "./goal.js";
import { linesFor, nextDeal, outcome, padLines, sameDeals, tallyOf, told, totals, written } from "./pad.js";
import { gameOf, makeSure, named, pair, paper, primary, quiet, showPage, together } from "./widgets.js";

const [VERSION, MOST_DEALS] = [1, 100];
const SEATS = ["North", "East", "South", "West"];

/**
 * @typedef {object} Kept
 * @property {number} version
 * @property {import("./game-choice.js").PairRules} rules
 * @property {string[]} names
 * @property {PadEntry[]} entries
 * @property {number[]} won each side's earlier games
 * @property {number} dealer who dealt first in this one
 * @property {{code: string, title: string}} [circle] in which its games count
 * @property {string} [once] this game's name there, so that it counts once
 * @property {Kept[]} [earlier] games that were put aside, the latest last
 */

/** Read afresh for every change, since another tab may share it. */
const stored = () => /** @type {Kept} */ (recall("pad", {}));

/** @param {Kept} kept */
function store(kept) {
  if (!remember("pad", kept)) toast("This browser cannot save the pad, so keep this page open.");
}

/** Puts another game on the pad. The one that was there is put aside, if it has anything on it. @param {Kept} next */
function replaceWith(next) {
  const { earlier = [], ...old } = stored();
  const worthKeeping = old.version && (old.entries.length > 0 || old.won.some(Boolean));
  const others = earlier.filter((each) => !alike(each, next));
  store({ ...next, earlier: worthKeeping ? [...others, old] : others });
}

/** @param {unknown} one @param {unknown} other */
const alike = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Stops the page on show from following other tabs. */
let following = new AbortController();

/** @param {Catalogue} catalogue @returns {Promise<void>} */
export async function showPad(catalogue) {
  const kept = stored();
  if (kept.version > VERSION) throw new Error("This pad was kept by a newer Bowers, so this one leaves it alone.");
  const code = new URLSearchParams(location.search).get("circle");
  if (code) history.replaceState(history.state, "", "/pad");
  if (code && (kept.circle?.code !== code || kept.entries.length === 0))
    return sitDown(catalogue, undefined, await api(`circles/${code}`));
  if (!kept.version) return sitDown(catalogue);
  // A game that cannot be read must not bar the way to a new one.
  return keepScore(catalogue).catch((error) => sitDown(catalogue, kept).then(() => complain(error)));
}

/** @param {Catalogue} catalogue @param {Kept} [last] @param {Circle} [circle] */
async function sitDown(catalogue, last, circle) {
  following.abort();
  const [games, table] = [await pairGames(catalogue), circle?.table];
  const fits = table?.names.length === SEATS.length && games.some(({ name }) => name === table.rules.game);
  const game = new GameChoice(catalogue, games, fits ? table.rules : last?.rules);
  const known = fits ? table.names : (circle?.names ?? last?.names ?? []);
  const boxes = SEATS.map((placeholder, seat) =>
    h("input", {
      maxlength: 24,
      placeholder,
      value: SEATS.includes(known[seat] ?? "") ? "" : known[seat],
      list: circle && "members",
    }),
  );
  const offered = circle ? { code: circle.code, title: circle.title } : last?.circle;
  let counting = offered;

  /** @param {boolean} afresh whether it is a new game, and not the same one corrected */
  async function save(afresh) {
    const rules = await game.read();
    if (!rules) return;
    const names = boxes.map((box) => box.value.trim() || box.placeholder);
    if (counting && boxes.some((box) => !box.value.trim())) throw new Error("A game counts by name, so give all four.");
    const blank = { version: VERSION, entries: [], won: [0, 0], dealer: 0, circle: counting, once: randomHex(8) };
    if (afresh) replaceWith({ ...blank, rules, names });
    else {
      await api("pad", { ...rules, entries: stored().entries }).catch((error) => {
        if (error.code === "bad_options") throw new Error(`${error.message} Start a new game for those rules.`);
        throw error;
      });
      store({ ...stored(), rules, names, circle: counting });
    }
    await showPad(catalogue);
  }

  const labels = ["First dealer", "On the dealer's left", "Dealer's partner", "On the dealer's right"];
  const sheet = form(
    "setup",
    () => save(!last).catch(complain),
    boxes.map((box, seat) => field(labels[seat], box)),
    h(
      "datalist",
      { id: "members" },
      circle?.names.map((value) => h("option", { value })),
    ),
    game.element,
    last?.circle &&
      field(
        "Count it in the circle",
        checkbox(true, (counts) => (counting = counts ? offered : undefined)),
        last.circle.title,
      ),
    last && quiet("Back to the game as it was", () => showPad(catalogue)),
    last &&
      h(
        "div",
        "menu",
        button("Start a new game", () => save(true).catch(complain)),
      ),
    h("div", "foot", h("button", "button primary", last ? "Carry on with this game" : "Start the game")),
  );
  sheet.noValidate = true;
  showPage("Score pad", circle ? ["For ", named(circle.title)] : "For two pairs with real cards", paper(null, sheet));
}

/** @param {Catalogue} catalogue */
function putAside(catalogue) {
  const rows = (stored().earlier ?? []).toReversed().map((kept) => {
    const about = `${gameOf(catalogue, kept.rules.game)?.title}, ${count(kept.entries.length, "deal")}`;
    const reopen = () => {
      replaceWith(kept);
      return showPad(catalogue);
    };
    return h("li", {}, button([together(kept.names), h("span", "help", about)], reopen, { class: "" }));
  });
  const forget = () =>
    makeSure("Forget them?", `This rubs out ${count(rows.length, "game")}.`, "Rub them out", () => {
      store({ ...stored(), earlier: [] });
      return showPad(catalogue);
    });
  const summary = h("summary", {}, `Games put aside (${rows.length})`);
  return rows.length > 0 && h("details", "fold", summary, h("ul", "listing", rows), quiet("Forget them all", forget));
}

/** @param {Catalogue} catalogue */
async function keepScore(catalogue) {
  const { rules } = stored();
  /** @param {PadEntry[]} entries @returns {Promise<PadAnswer & {entries: PadEntry[]}>} */
  const ask = async (entries) => ({ ...(await api("pad", { ...rules, entries })), entries });
  let judged = await ask(stored().entries);
  const [{ contracts, goal }, body, verdict] = [judged, h("div"), h("p", { class: "outcome", role: "status" })];

  /** The sums are done here, so the pad goes on without the server, which only says when the game is won. */
  async function refresh() {
    if (!alike(stored().rules, rules)) return showPad(catalogue);
    show();
    const answer = await ask(stored().entries).catch(() => undefined);
    if (!answer || !sameDeals(answer.entries, stored().entries)) return;
    judged = answer;
    if (answer.winners.length > 0 || mayEnd(goal, tallyOf(answer.lines).points, answer.counted)) show();
  }

  /** @param {Partial<Kept>} changes */
  function change(changes) {
    store({ ...stored(), ...changes });
    return refresh();
  }

  /** @param {Kept} seen as it was shown, which another tab may have changed since
   * @param {number} deal @param {PadEntry | null} entry */
  function write(seen, deal, entry) {
    const { entries, rules: now } = stored();
    const [shown, wanted] = [seen.entries, written(seen.entries, deal, entry)].map((each) => each.slice(0, deal));
    if (!alike(now, rules)) toast("Another tab has changed the game, so that deal was not entered.");
    else if (sameDeals(entries.slice(0, deal), shown)) return change({ entries: written(entries, deal, entry) });
    else if (entry && deal > seen.entries.length && !sameDeals(entries.slice(0, deal), wanted)) {
      const question = `Another tab has changed the pad. Add “${told(seen.names, entry)}” as the next deal?`;
      makeSure(
        "Another deal?",
        question,
        "Add it",
        () => change({ entries: [...stored().entries, entry] }),
        "Leave it",
      );
    } else if (!sameDeals(entries.slice(0, deal), wanted)) toast("Another tab has changed that deal. Look again.");
    return refresh();
  }

  function show() {
    const kept = stored();
    const [{ names }, lines] = [kept, linesFor(contracts, kept.entries)];
    const sure = sameDeals(judged.entries, kept.entries);
    const { winners, counted } = sure ? judged : { winners: [], counted: lines.length };
    const { points, lones } = tallyOf(lines.slice(0, counted));
    const [pad, dealer] = [
      { contracts, goal, names, lines, counted, write: write.bind(null, kept) },
      (kept.dealer + lines.length) % 4,
    ];
    const won = (/** @type {number[]} */ sides) =>
      kept.won.map((games, side) => games + Number(`${sides}` === `${side}`));
    /** @param {number[]} sides */
    const next = (sides) =>
      sameDeals(stored().entries, kept.entries)
        ? change({ entries: [], won: won(sides), dealer, once: randomHex(8) })
        : refresh();
    /** The pad is cleared only once the circle has the game. @param {number[]} sides */
    async function countAndGoOn(sides) {
      const { circle, rules, entries, once } = kept;
      if (circle) await api(`circles/${circle.code}/games`, { ...rules, names, entries, once });
      if (circle) toast(["The game is counted in ", named(circle.title), "."]);
      await next(sides);
    }
    const abandon = () => {
      replaceWith({ ...stored(), entries: [], dealer, once: randomHex(8) });
      return refresh();
    };
    const full = h("p", "verdict", `A pad holds ${MOST_DEALS} deals. Start again to go on.`);
    const playing = lines.length < MOST_DEALS ? nextDeal(pad, 0, `${names[dealer]} deals.`) : full;
    // Without the server, the pad can tell only that the game may be over.
    const candidates = hidesWinner(goal, points) ? [[0], [1]] : [leaders(points)];
    /** @type {HTMLElement} */
    const perhaps = h(
      "div",
      "menu",
      h("p", "question", "That looks like game."),
      candidates.map((sides) =>
        primary(sides.length > 1 ? "A draw: next game" : h("span", {}, pair(names, sides[0]), " won: next game"), () =>
          countAndGoOn(sides).catch(complain),
        ),
      ),
      goal.proviso && button([goal.proviso, " Play on"], () => perhaps.replaceWith(playing)),
    );
    const going = !sure && mayEnd(goal, points, counted) ? perhaps : playing;
    const alone = names.flatMap((name, seat) => (lones[seat] ? `${name} ${lones[seat]}` : []));
    fill(verdict, outcome(goal, names, { points, winners }));
    fill(
      body,
      totals(names, points),
      verdict,
      winners.length > 0
        ? h(
            "div",
            "menu",
            primary(kept.circle ? "Count this game" : "Next game", () => countAndGoOn(winners).catch(complain)),
            kept.circle && quiet("Next game, without counting it", () => next(winners)),
          )
        : going,
      padLines(pad),
      alone.length > 0 && h("p", "help", `Lone hands: ${alone.join(" · ")}`),
      won(winners).some(Boolean) && h("p", "help", `Games won: ${won(winners).join("–")}`),
      h(
        "div",
        "row",
        lines.length > 0 &&
          winners.length === 0 &&
          button("Start again", () =>
            makeSure("Start again?", "This game is put aside, unfinished.", "Start again", abandon),
          ),
        button("Change names or rules", () => sitDown(catalogue, stored()).catch(complain)),
      ),
      kept.circle && h("a", { class: "link", href: `/c/${kept.circle.code}/games` }, "The circle’s tally"),
      putAside(catalogue),
    );
  }

  following.abort();
  following = new AbortController();
  addEventListener("storage", ({ key }) => key === "bowers.pad" && stored().version && refresh(), {
    signal: following.signal,
  });
  show();
  const { circle } = stored();
  showPage(
    "Score pad",
    [gameOf(catalogue, rules.game).title, circle && [", for ", named(circle.title)]],
    paper(null, body),
  );
}
