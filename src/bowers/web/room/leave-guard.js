// Back, at a game in play, asks once before it leaves the table. Among strangers, so does every other way out.

import { askBeforeLeaving, PARTING } from "../lib/back-button.js";
import { button, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { wayOut } from "./counted-game.js";

/** @typedef {import("./room.js").Room} Room */

/** @param {Room} room */
function consequence({ table, play, atStake }) {
  if (table.open) return `A bot takes your seat${atStake ? ", and it counts as your loss" : " for good"}.`;
  return `Your seat is kept, and the game is under My games.${play?.keepsOthersWaiting ? " The others will be waiting." : ""}`;
}

/** @param {Room} room */
export function askToLeave(room) {
  // Or strangers would sit out his clock, turn after turn.
  async function giveUp() {
    await room.ask("leave");
    location.assign("/");
  }
  const sheet = dialog(
    "Leave the table?",
    h("p", {}, consequence(room)),
    h(
      "div",
      "menu",
      button("Stay", () => sheet.close()),
      room.table.open
        ? button("Leave the game", giveUp)
        : h("a", { class: "button", href: wayOut(room.table)?.href ?? "/" }, "Leave"),
    ),
  );
  sheet.classList.add(PARTING);
  addEventListener("pagehide", () => sheet.close(), { once: true });
}

/** @param {Room} room */
export function guardLeaving(room) {
  const isPlaying = () => room.table.status === "playing" && room.you.seat !== null;
  room.tools.addEventListener("click", (event) => {
    const isLeaving = event.target instanceof Element && event.target.closest('[data-key="home"]');
    if (!(isLeaving && room.table.open && isPlaying())) return;
    event.preventDefault();
    askToLeave(room);
  });
  askBeforeLeaving(isPlaying, () => askToLeave(room));
}
