// Back, at a game in play, asks once before it leaves the table.

import { askBeforeLeaving, PARTING } from "../lib/back-button.js";
import { button, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { wayOut } from "./counted-game.js";

/** @param {import("./room.js").Room} room */
export function guardLeaving(room) {
  function ask() {
    const sheet = dialog(
      "Leave the table?",
      h("p", {}, "Your seat is kept, and the game is under My games.", room.company && " The others will be waiting."),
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
  askBeforeLeaving(() => room.table.status === "playing" && room.you.seat !== null, ask);
}
