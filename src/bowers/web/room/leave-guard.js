// Back, at a game in play, asks once before it leaves the table.

import { askBeforeLeaving, PARTING } from "../lib/back-button.js";
import { button, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { wayOut } from "./counted-game.js";

/** @param {import("./room.js").Room} room */
function consequence({ table, company }) {
  if (table.open) return `After two minutes a bot has your seat${table.rated ? ", and it counts as your loss" : ""}.`;
  return `Your seat is kept, and the game is under My games.${company ? " The others will be waiting." : ""}`;
}

/** @param {import("./room.js").Room} room */
export function guardLeaving(room) {
  function ask() {
    const sheet = dialog(
      "Leave the table?",
      h("p", {}, consequence(room)),
      h(
        "div",
        "menu",
        button("Stay", () => sheet.close()),
        h("a", { class: "button", href: wayOut(room.table)?.href ?? "/" }, "Leave"),
      ),
    );
    sheet.classList.add(PARTING);
    addEventListener("pagehide", () => sheet.close(), { once: true });
  }
  room.tools.addEventListener("click", (event) => {
    const isLeaving = event.target instanceof Element && event.target.closest('[data-key="home"]');
    if (!(isLeaving && room.table.rated && room.table.status === "playing" && room.you.seat !== null)) return;
    event.preventDefault();
    ask();
  });
  askBeforeLeaving(() => room.table.status === "playing" && room.you.seat !== null, ask);
}
