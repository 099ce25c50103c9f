// The games that are waiting for this person. They come first, and are counted in the tab's title and the app's badge.

import { together } from "../club/widgets.js";
import { api } from "../lib/api.js";
import { setAwaiting } from "../lib/badge.js";
import { fill, h } from "../lib/dom.js";
import { SERVERLESS } from "../lib/urls.js";
import { isMyTurn } from "./my-games.js";

const [LOOK_EVERY, MOST_SHOWN] = [20_000, 4];

/** @param {GameSummary} game */
const entry = (game) =>
  h(
    "a",
    { class: "button", href: `/t/${game.code}`, "data-key": game.code },
    game.company && isMyTurn(game)
      ? h(
          "span",
          {},
          h("b", {}, `Your turn at ${game.title}`),
          " with ",
          together(game.names.filter((_, seat) => seat !== game.seat)),
        )
      : `Back to your game of ${game.title}`,
  );

/** @param {GameSummary[]} games */
export function awaitingMe(games) {
  const element = h("nav", { class: "awaiting", "aria-label": "Games that wait for you" });

  /** Bots wait for ever, so of the games against them only the latest is offered. @param {GameSummary[]} games */
  function show(games) {
    const due = games.filter((game) => game.company && isMyTurn(game));
    const latest = games.filter(({ status }) => status === "playing").slice(0, 1);
    const next = h("div", {}, (due.length > 0 ? due.slice(0, MOST_SHOWN) : latest).map(entry));
    if (next.innerHTML !== element.innerHTML) fill(element, [...next.children]);
    document.title = due.length > 0 ? `(${due.length}) Your turn · Bowers` : "Bowers";
    setAwaiting(due.map(({ code }) => code));
  }

  const look = () =>
    api("mine").then(
      ({ games }) => show(games),
      () => {},
    );
  if (!SERVERLESS && games.some(({ company, status }) => company && status !== "over")) {
    setInterval(look, LOOK_EVERY);
    document.addEventListener("visibilitychange", () => document.hidden || look());
  }
  show(games);
  return { element, show };
}
