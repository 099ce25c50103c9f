// A circle's record: who has won what, and its past games.

import { dated, gameOf, linkButton, makeSure, paper, quiet, showPage, together } from "../club/widgets.js";
import { api } from "../lib/api.js";
import { button, classes, h } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { score } from "../lib/words.js";
import { copyable, localOnly, standingLink } from "../room/sharing.js";
import { askForTitle } from "./founding.js";
import { latestTitle, winsTables } from "./tally.js";

/** @param {PastGame} game @param {Catalogue} catalogue @param {false | (() => unknown)} strike */
function pastGame({ at, game, names, teams, scores, winners, table, struck }, catalogue, strike) {
  const won = (/** @type {number[]} */ team) => winners.includes(team[0]);
  const sides = teams
    .toSorted((one, other) => Number(won(other)) - Number(won(one)))
    .map((team) =>
      h(
        "p",
        classes("", { winners: won(team) }),
        together(team.map((seat) => names[seat] ?? "a bot")),
        ` ${score(scores[team[0]])}`,
      ),
    );
  const about = [gameOf(catalogue, game).title, dated(at), !table && "Real cards", struck && "Not counted"];
  return h(
    "li",
    classes("past-game", { struck }),
    h("div", {}, sides, h("p", "help", about.filter(Boolean).join(" · "))),
    table && h("a", { class: "link", href: `/review/${table}` }, "Review"),
    strike && quiet(struck ? "Count it" : "Strike", strike),
  );
}

/** @param {Catalogue} catalogue @param {string} code */
export async function showCircle(catalogue, code, wanted = 0) {
  /** @type {Circle} */
  const circle = await api(`circles/${code}`);
  const { games, tallies, member, table } = circle;
  while (circle.more && games.length < wanted) {
    /** @type {Circle} */
    const older = await api(`circles/${code}?offset=${games.length}`);
    games.push(...older.games);
    circle.more = older.more;
  }
  /** @param {string} path @param {object} body */
  const put = (path, body) =>
    api(`circles/${code}/${path}`, body, "PUT").then(() => showCircle(catalogue, code, games.length));
  const strike = (/** @type {PastGame} */ { id, struck }) =>
    put(`games/${encodeURIComponent(id)}`, { struck: !struck }).catch(complain);
  const rename = () => askForTitle("Rename the circle", "", circle.title, "Rename", (title) => put("title", { title }));
  const leave = () =>
    makeSure("Leave the circle?", "It goes off your front page. Your games stay in its tally.", "Leave it", () =>
      api(`circles/${code}/me`, undefined, "DELETE").then(() => location.assign("/"), complain),
    );
  // Not someone who only looked in, nor a slip of the pen in a game that was struck.
  const regulars = [
    ...(table?.names ?? []),
    ...tallies.flatMap(({ all_time }) => all_time.members.map(({ name }) => name)),
  ];
  showPage(
    circle.title,
    together(circle.names.filter((name) => regulars.includes(name))),
    paper(
      null,
      h(
        "div",
        "menu",
        linkButton(
          table?.status === "playing" ? "To the game in play" : "To the table",
          `/c/${circle.code}`,
          "primary",
        ),
        member && linkButton("Score a game with real cards", `/pad?circle=${circle.code}`),
      ),
    ),
    tallies.map((tally) =>
      paper(
        gameOf(catalogue, tally.game).title,
        h("h3", {}, latestTitle(tally)),
        winsTables(tally.latest, false),
        h("h3", {}, "All time"),
        winsTables(tally.all_time, true),
        h(
          "p",
          "help",
          "A rating begins at 1000, and allows for partners and opponents. Games with a bot leave it alone.",
        ),
      ),
    ),
    paper(
      "Past games",
      games.length === 0 && h("p", {}, "None has been finished yet."),
      h(
        "ul",
        "items",
        games.map((game) => pastGame(game, catalogue, member && (() => strike(game)))),
      ),
      circle.more && button("Show older games", () => showCircle(catalogue, code, games.length + 1).catch(complain)),
    ),
    paper(
      "The circle’s link",
      h("p", {}, `${standingLink(circle.link)} It opens the game in play, or the seats for the next.`),
      copyable(circle.link, "The circle's link"),
      circle.local && localOnly(),
      member && h("div", "row", quiet("Rename", rename), quiet("Leave the circle", leave)),
    ),
  );
}
