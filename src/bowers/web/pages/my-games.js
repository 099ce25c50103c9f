// The tables at which this browser holds a seat.

import { api } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { list, score } from "../lib/words.js";

/** @typedef {GameSummary & {removed?: boolean}} Listed */

/** @param {Listed} game */
function standing({ status, seat, turn, winners, names }) {
  if (status === "waiting") return "Not yet dealt";
  if (status === "playing") return turn === seat ? "Your turn" : "In play";
  return winners.includes(seat ?? -1) ? "You won" : `${list(winners.map((winner) => names[winner])) || "Nobody"} won`;
}

/** A removed game keeps its place, so that nothing slides under the finger and it can be put back.
 * @param {Listed} game @param {() => void} changed */
function entry(game, changed) {
  const when = new Date(game.updated * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const players = game.names.map((name, seat) => [
    seat > 0 && " · ",
    h("bdi", {}, name),
    game.scores.length > 0 && ` ${score(game.scores[seat])}`,
  ]);
  const about = `${game.title}, table ${game.code}`;
  const verb = game.status === "over" ? "Open" : "Resume";
  const item = h("li", { "data-code": game.code });
  /** @param {boolean} removed */
  async function setRemoved(removed) {
    await api(`mine/${game.code}`, undefined, removed ? "DELETE" : "PUT");
    game.removed = removed;
    item.style.minHeight = `${item.offsetHeight}px`;
    show();
    changed();
  }
  /** @param {string} label @param {string} long */
  const toggle = (label, long) =>
    button(label, () => setRemoved(!game.removed).catch(complain), {
      class: "link",
      "aria-label": long,
      "data-key": "toggle",
    });
  const show = () => fill(item, game.removed ? gone() : listed());
  const gone = () => [
    h("p", { role: "status" }, `${game.title} is off this list.`),
    toggle("Undo", `Undo: put back ${about}`),
  ];
  const listed = () => [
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
        !game.duplicate &&
        h(
          "a",
          { class: "link", href: `/api/tables/${game.code}/record`, download: "", "aria-label": `Record of ${about}` },
          "Record",
        ),
      toggle("Remove", `Remove ${about} from this list`),
    ),
  ];
  show();
  return item;
}

/** @param {HTMLElement} reminder is given a way back to the latest unfinished game */
export function myGames(reminder) {
  const section = h("section", { class: "my-games paper", hidden: true, "aria-labelledby": "my-games" });
  /** @param {Listed[]} earlier */
  async function load(earlier = []) {
    /** @type {{games: Listed[], more: boolean, damaged: string[]}} */
    const page = await api(`mine?offset=${earlier.filter((game) => !game.removed).length}`);
    const games = [...earlier, ...page.games];
    /** @param {string} title @param {Listed[]} some */
    const shelf = (title, some) =>
      some.length > 0 && [
        h("h3", {}, title),
        h(
          "ul",
          {},
          some.map((game) => entry(game, remind)),
        ),
      ];
    function remind() {
      const latest = games.find((game) => game.status === "playing" && !game.removed);
      fill(
        reminder,
        latest && h("a", { class: "link", href: `/t/${latest.code}` }, `Back to your game of ${latest.title}`),
        games.length > 0 && h("a", { class: "link", href: "#my-games" }, "My games"),
      );
    }
    remind();
    section.hidden = games.length + page.damaged.length === 0;
    fill(
      section,
      h("h2", { id: "my-games" }, "My games"),
      page.damaged.length > 0 &&
        h(
          "p",
          "verdict",
          `Damaged in the server’s database: ${list(page.damaged)}. Whoever runs it may have a backup.`,
        ),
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
