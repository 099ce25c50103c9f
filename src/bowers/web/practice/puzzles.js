// The list of games that have puzzles, and a puzzle on the table.

import { heading } from "../coach/heading.js";
import { planName } from "../coach/moves.js";
import { api } from "../lib/api.js";
import { button, fill, h, pageElement } from "../lib/dom.js";
import { offerFocus } from "../lib/keys.js";
import { complain } from "../lib/notices.js";
import { to } from "../lib/urls.js";
import { capital, count, signed } from "../lib/words.js";
import { Drill } from "./drill.js";
import { pollGrading } from "./grading-poll.js";

/** The date on this device's own calendar. */
function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((n) => String(n).padStart(2, "0")).join("-");
}

/** @param {Game} game @param {GameProgress} progress */
const shelf = ({ name, title }, { puzzles, rating, tried, due }) =>
  h(
    "li",
    { class: "paper", "data-game": name },
    h("h2", {}, title),
    h(
      "p",
      "help",
      tried > 0 ? `Your rating is ${rating}, after ${count(tried, "puzzle")}.` : `${count(puzzles, "puzzle")}.`,
    ),
    h(
      "div",
      "row",
      puzzles > 0 && [
        h("a", { class: "button primary", href: `/puzzles/${name}`, "data-key": name }, "Next puzzle"),
        h("a", { class: "button", href: `/puzzles/${name}/${today()}`, "data-key": `${name} today` }, "Today’s"),
      ],
      due > 0 && h("a", { class: "link", href: `/puzzles/${name}?own=true` }, `${due} of your own mistakes`),
    ),
  );

/** @param {Catalogue} catalogue */
async function showShelves(catalogue) {
  const shelves = h("ul", "shelves");
  /** @param {MyPlay} play */
  const show = (play) =>
    fill(
      shelves,
      catalogue.games.map((game) => {
        const progress = play.games.find((each) => each.game === game.name);
        return progress && progress.puzzles + progress.due > 0 && shelf(game, progress);
      }),
    );
  /** @type {MyPlay} */
  const play = await api("my-play");
  show(play);
  const line = ["Find the best move from what you can see. ", h("a", { class: "link", href: "/my-play" }, "My play")];
  fill(pageElement("page"), h("div", "practice", heading("Puzzles", line), h("main", {}, shelves)));
  pollGrading(play, show).catch(complain);
}

/** @param {number} when */
function comingBack(when) {
  const days = Math.round((when - Date.now() / 1000) / 86_400);
  return days < 1 ? "It comes back soon." : `It comes back in ${count(days, "day")}.`;
}

/** @param {Game} game @param {string} name @param {URLSearchParams} wish a theme, or only one's own mistakes */
async function pose(game, name, wish) {
  const query = wish.size > 0 ? `?${wish}` : "";
  /** @type {PosedPuzzle} */
  const puzzle = await api(`puzzles/${game.name}/${name}${query}`);
  const path = `puzzles/${game.name}/${puzzle.name}`;
  history.replaceState(null, "", to(`/${path}${query}`));
  let [change, failed] = [0, false];

  /** @param {string[]} moves */
  async function judge(moves) {
    /** @type {JudgedPuzzle} */
    const verdict = await api(path, { moves });
    change += verdict.change;
    drill.terms.textContent = `Your rating: ${verdict.rating}${change ? ` (${signed(change)})` : ""}`;
    if (verdict.right || moves.length === 0) conclude(verdict);
    else drill.say(`Not the best. ${verdict.fault} Try again.`, "wrong");
    failed ||= !verdict.right;
  }

  /** @param {JudgedPuzzle} verdict */
  function conclude({ right, plans, why, returns, due }) {
    drill.closed = true;
    drill.render();
    drill.pointOut(plans[0]);
    const { view } = puzzle.position;
    const [named, ...others] = plans.map((plan) => planName({ move: plan[0], plan }, drill.narrator, view));
    const also = others.flatMap((other, n) => [n > 0 ? "; " : " Also right: ", ...other]);
    const last = wish.has("own") && due === 0;
    const next = last
      ? h("a", { class: "button primary", href: "/puzzles" }, "Done")
      : button("Next", () => pose(game, "next", wish).catch(complain), { class: "button primary" });
    const headline = h("b", {}, right && (failed ? "Yes: " : "Right! "), named, ". ");
    drill.note.write(
      [
        headline,
        drill.narrator.shown(why),
        also,
        also.length > 0 && ".",
        returns !== null && ` ${comingBack(returns)}`,
      ],
      right ? "right" : "",
      next,
    );
    offerFocus(drill.element, next);
  }

  const day = new Date(`${puzzle.name}T12:00`);
  const title = {
    stock: () => capital(wish.get("theme") ?? `${game.title} puzzle`),
    daily: () => `Puzzle of ${day.toLocaleDateString([], { day: "numeric", month: "long" })}`,
    own: () => "Your own mistake",
  }[puzzle.source]();
  const drill = new Drill(game, title, "/puzzles", { moves: judge, stuck: () => judge([]).catch(complain) });
  drill.terms.textContent = "Find the best move";
  await drill.unfold([puzzle.position]);
}

/** @param {Catalogue} catalogue @param {string} [name] @param {string} [puzzle] */
export async function showPuzzles(catalogue, name, puzzle) {
  const game = catalogue.games.find((each) => each.name === name);
  if (!game) return showShelves(catalogue);
  const given = [...new URLSearchParams(location.search)];
  await pose(game, puzzle || "next", new URLSearchParams(given.filter(([key]) => ["theme", "own"].includes(key))));
}
