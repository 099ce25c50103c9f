// Playing with whoever else is here.

import { gameOf, gameTitles, paper, primary, showPage, together } from "../club/widgets.js";
import { api } from "../lib/api.js";
import { button, fill, h, select } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { remember } from "../lib/store.js";
import { count } from "../lib/words.js";
import { favouriteGame } from "../pages/setup.js";

const REFRESH = 4000;

/** @param {string} code @param {number} tries how many more tables to try, if this one has filled meanwhile */
function goAndSit(code, tries) {
  remember("arriving", { code, tries });
  location.assign(`/t/${code}`);
}

/** @param {string} game */
export async function playWithPeople(game, tries = 3) {
  /** @type {Table | undefined} */
  const table = await api("open-tables", { game }).catch((error) => void complain(error));
  if (table) goAndSit(table.code, tries);
}

/** @param {OpenTable} table @param {Catalogue} catalogue */
function entry({ code, game, deal, names, free, rated }, catalogue) {
  const about = [deal ? `Deal ${deal}` : "About to deal", rated && "Rated", free > 0 && `${count(free, "seat")} free`];
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("strong", {}, gameOf(catalogue, game).title),
      h("p", {}, together(names)),
      h("p", "help", about.filter(Boolean).join(" · ")),
    ),
    free > 0 && button("Join", () => goAndSit(code, 0), { "data-key": code }),
    h("a", { class: "link", href: `/t/${code}`, "data-key": `watch ${code}` }, "Watch"),
  );
}

/** @param {Catalogue} catalogue */
export async function showOpenTables(catalogue) {
  const listing = h("div");
  let look = "";
  async function load() {
    /** @type {OpenTables} */
    const { tables } = await api("open-tables");
    if (look === JSON.stringify(tables)) return;
    look = JSON.stringify(tables);
    const rows = tables.map((table) => entry(table, catalogue));
    fill(listing, rows.length > 0 ? h("ul", "items", rows) : h("p", {}, "Nobody is playing yet. Be the first."));
  }
  await load();
  setInterval(() => document.hidden || load().catch(() => {}), REFRESH);
  let game = favouriteGame(catalogue).name;
  const choice = select(gameTitles(catalogue.games), game, (chosen) => (game = chosen), { "aria-label": "Game" });
  showPage(
    "Open tables",
    "Bots fill the seats until people come",
    paper(
      null,
      h(
        "div",
        "row",
        choice,
        primary("Play with people", () => playWithPeople(game)),
      ),
      h("p", "help", "There is a clock, and no hints. A game between people is rated, and leaving it is a loss."),
    ),
    paper("Playing now", listing),
  );
}
