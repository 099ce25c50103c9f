// My play: a player's results, calls, losses and habits, one game at a time.

import { heading } from "../coach/heading.js";
import { slowStart } from "../coach/slow-start.js";
import { api } from "../lib/api.js";
import { field, fill, h, pageElement, select } from "../lib/dom.js";
import { capital, count, reason } from "../lib/words.js";
import { exportImport, receive } from "./export-import.js";
import { pollGrading } from "./grading-poll.js";
import { cost, losses } from "./losses.js";

const PLACES = ["Dealer", "First", "Second", "Third", "Fourth", "Fifth", "Sixth"];

/** @param {SeatCalls[]} seats @param {Game} game */
function calls(seats, game) {
  const heads = ["Seat", "Deals", "Called", "Made", game.title.match(/euchre/i) ? "Euchred" : "Failed"];
  const row = (/** @type {SeatCalls} */ { place, deals, calls, failed }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, PLACES[place] ?? place),
      [deals, calls, calls - failed, failed].map((number) => h("td", {}, number)),
    );
  return [
    h("h3", {}, "Your calls"),
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          heads.map((head) => h("th", { scope: "col" }, head)),
        ),
      ),
      h("tbody", {}, seats.map(row)),
    ),
    h("p", "help", "The first seat is on the dealer’s left."),
  ];
}

/** @param {Habit} habit @param {Game} game */
function habit({ theme, lesson, times, loss, puzzles }, game) {
  const href = puzzles ? `/puzzles/${game.name}?${new URLSearchParams({ theme })}` : `/learn/${game.name}`;
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("b", {}, capital(theme)),
      h("p", {}, lesson),
      h("p", "help", `Missed ${times === 1 ? "once" : `${times} times`}, costing ${cost(loss, game)}.`),
    ),
    h("a", { class: "button", href, "aria-label": `Practise: ${theme}`, "data-key": theme }, "Practise"),
  );
}

/** @param {GameProgress} progress @param {Game} game */
function account({ played, won, seats, graded, habits, puzzles, rating, tried, mistakes, due }, game) {
  return [
    played > 0
      ? h("p", "record", "You have won ", h("b", {}, `${won} of ${count(played, "game")}`), ".")
      : h(
          "p",
          {},
          "Finish a game in which you make most of your own moves, and it is counted here. ",
          game.has_lessons && h("a", { class: "link", href: `/learn/${game.name}` }, "Learn this game"),
        ),
    habits.length > 0 && h("h3", {}, "What costs you most"),
    habits.length > 0 &&
      h(
        "ol",
        "habits",
        habits.map((each) => habit(each, game)),
      ),
    graded.length > 0 && h("h3", {}, "Loss per decision"),
    graded.length > 0 && losses(graded, game),
    seats.length > 0 && calls(seats, game),
    puzzles + mistakes > 0 && [
      h("h3", {}, "Puzzles"),
      h(
        "p",
        {},
        tried > 0
          ? ["Your rating is ", h("b", {}, rating), `, after ${count(tried, "puzzle")}.`]
          : "You have no rating yet.",
      ),
      h(
        "div",
        "row",
        due > 0 &&
          h("a", { class: "button primary", href: `/puzzles/${game.name}?own=true` }, `Retry ${count(due, "mistake")}`),
        puzzles > 0 && h("a", { class: "button", href: `/puzzles/${game.name}` }, "Next puzzle"),
      ),
    ],
  ];
}

/** @param {Catalogue} catalogue */
export async function showMyPlay(catalogue) {
  const [status, report] = [h("p", { class: "musing", role: "status" }), h("div")];
  /** @type {MyPlay} */
  let play = { games: [], waiting: 0 };
  let [chosen, catching] = [false, false];
  const games = select(
    catalogue.games.map(({ name, title }) => [name, title]),
    "",
    () => {
      chosen = true;
      show(play);
    },
  );

  /** Until the player chooses, it shows the game that he has played most. @param {MyPlay} now */
  function show(now) {
    play = now;
    const weight = (/** @type {GameProgress} */ { played, tried }) => played + tried / 100;
    if (!chosen) games.value = now.games.reduce((most, each) => (weight(each) > weight(most) ? each : most)).game;
    const progress = now.games.find(({ game }) => game === games.value);
    fill(report, ...(progress ? account(progress, catalogue.games[games.selectedIndex]) : []));
    status.className = "musing";
    fill(status, now.waiting > 0 && [`Going over ${count(now.waiting, "game")}… `, slowStart()]);
  }

  /** @param {unknown} error */
  function fail(error) {
    status.className = "verdict";
    fill(status, reason(error));
  }

  /** @param {MyPlay} now */
  async function changed(now) {
    show(now);
    if (catching) return;
    catching = true;
    await pollGrading(now, show).catch(fail);
    catching = false;
  }

  const main = h("main", {}, h("section", "paper", field("Game", games), status, report), exportImport(changed));
  fill(
    pageElement("page"),
    h("div", "practice", heading("My play", "Your finished games, gone over by the coach."), main),
  );
  // A link that moves it here differs from this address only after the #.
  addEventListener("hashchange", () => receive(changed));
  receive(changed);
  await api("my-play").then(changed, fail);
}
