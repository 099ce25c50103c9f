// The tables at which this person holds a seat.

import { api } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { list, score } from "../lib/words.js";

/** @typedef {GameSummary & {removed?: boolean}} Listed */

const FEW = 3;

/** @param {GameSummary} game */
export const isMyTurn = ({ seat, held = [], turn }) => turn !== null && (turn === seat || held.includes(turn));

/** @param {Listed} game */
function standing(game) {
  const { status, seat, winners, names } = game;
  if (status === "waiting") return "Not yet dealt";
  if (status === "playing") return isMyTurn(game) ? "Your turn" : "In play";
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

/** @param {MyGames} first @param {CircleSummary[]} circles @param {(games: GameSummary[]) => void} changed hears what is left on the list */
export function myGames(first, circles, changed) {
  // A circle always has a lobby waiting, and its own button leads there.
  const isGame = (/** @type {Listed} */ { status, circle }) =>
    status !== "waiting" || !circles.some(({ code }) => code === circle);
  const section = h("section", { class: "my-games paper", "aria-labelledby": "my-games" });
  /** @param {Listed[]} games @param {MyGames} page the latest part of them */
  function show(games, { more, damaged }, most = games.length) {
    const listed = () => games.filter((game) => !game.removed);
    /** @param {string} title @param {Listed[]} some */
    const shelf = (title, some) =>
      some.length > 0 && [
        h("h3", {}, title),
        h(
          "ul",
          {},
          some.slice(0, most).map((game) => entry(game, () => changed(listed()))),
        ),
      ];
    async function older() {
      /** @type {MyGames} */
      const page = await api(`mine?offset=${listed().length}`);
      show([...games, ...page.games], page);
    }
    const [unfinished, finished] = [false, true].map((over) =>
      games.filter((game) => isGame(game) && (game.status === "over") === over),
    );
    section.hidden = unfinished.length + finished.length + damaged.length === 0;
    fill(
      section,
      h("h2", { id: "my-games" }, "My games"),
      damaged.length > 0 &&
        h("p", "verdict", `Damaged in the server’s database: ${list(damaged)}. Whoever runs it may have a backup.`),
      shelf("Unfinished", unfinished),
      shelf("Finished", finished),
      Math.max(unfinished.length, finished.length) > most
        ? button("Show older games", () => show(games, first))
        : more && button("Show older games", () => older().catch(complain)),
    );
  }
  show(first.games, first, FEW);
  return section;
}
