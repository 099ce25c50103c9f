// The tables at which this browser holds a seat.

import { api } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { list, score } from "../lib/words.js";

/** @param {GameSummary} game */
function standing({ status, seat, turn, winners, names }) {
  if (status === "waiting") return "Not yet dealt";
  if (status === "playing") return turn === seat ? "Your turn" : "In play";
  return winners.includes(seat) ? "You won" : `${list(winners.map((winner) => names[winner])) || "Nobody"} won`;
}

/** @param {GameSummary} game @param {() => void} refresh */
function entry(game, refresh) {
  const when = new Date(game.updated * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const players = game.names.map((name, seat) => [
    seat > 0 && " · ",
    h("bdi", {}, name),
    game.scores.length > 0 && ` ${score(game.scores[seat])}`,
  ]);
  const about = `${game.title}, table ${game.code}`;
  const remove = () => api(`mine/${game.code}`, undefined, "DELETE").then(refresh, complain);
  const verb = game.status === "over" ? "Open" : "Resume";
  return h(
    "li",
    { "data-code": game.code },
    h(
      "div",
      {},
      h("strong", {}, game.title),
      " ",
      h("em", {}, standing(game)),
      h("p", "help", players),
      h("p", "help", when),
    ),
    h(
      "div",
      "row",
      h("a", { class: "button", href: `/t/${game.code}`, "aria-label": `${verb} ${about}` }, verb),
      game.record && h("a", { class: "link", href: `/review/${game.code}`, "aria-label": `Review ${about}` }, "Review"),
      game.record &&
        h(
          "a",
          { class: "link", href: `/api/tables/${game.code}/record`, download: "", "aria-label": `Record of ${about}` },
          "Record",
        ),
      button("Remove", remove, { class: "link", "aria-label": `Remove ${about} from this list` }),
    ),
  );
}

/** @param {HTMLElement} reminder is given a way back to the latest unfinished game */
export function myGames(reminder) {
  const section = h("section", { class: "my-games paper", hidden: true, "aria-labelledby": "my-games" });
  /** @param {GameSummary[]} earlier */
  async function load(earlier = []) {
    /** @type {{games: GameSummary[], more: boolean}} */
    const page = await api(`mine?offset=${earlier.length}`);
    const games = [...earlier, ...page.games];
    /** @param {string} title @param {GameSummary[]} some */
    const shelf = (title, some) =>
      some.length > 0 && [
        h("h3", {}, title),
        h(
          "ul",
          {},
          some.map((game) => entry(game, refresh)),
        ),
      ];
    const latest = games.find((game) => game.status === "playing");
    fill(
      reminder,
      latest && h("a", { class: "link", href: `/t/${latest.code}` }, `Back to your game of ${latest.title}`),
      games.length > 0 && h("a", { class: "link", href: "#my-games" }, "My games"),
    );
    section.hidden = games.length === 0;
    fill(
      section,
      h("h2", { id: "my-games" }, "My games"),
      shelf(
        "Unfinished",
        games.filter((game) => game.status !== "over"),
      ),
      shelf(
        "Finished",
        games.filter((game) => game.status === "over"),
      ),
      page.more && button("Show older games", () => load(games).catch(complain)),
    );
  }
  const refresh = () => void load().catch(complain);
  // Coming back with the browser's Back button does not load the page afresh.
  addEventListener("pageshow", (event) => event.persisted && refresh());
  refresh();
  return section;
}
