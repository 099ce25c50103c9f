// This browser's own preferences.

import { checkbox, field, select } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { prefer, preferences, remember, SPEEDS } from "../lib/store.js";

/** @param {(changes: Parameters<typeof prefer>[0]) => void} [changed] @param {import("../lib/dom.js").Child} [more] */
export function showSettings(changed, more) {
  const now = preferences();
  /** @param {Parameters<typeof prefer>[0]} changes */
  function set(changes) {
    if (changes.guide) remember("guided", {});
    prefer(changes);
    changed?.(changes);
  }
  dialog(
    "Settings",
    field(
      "Speed",
      select(SPEEDS, now.speed, (speed) => set({ speed })),
      "How fast cards move and how long a trick stays. The host's speed also paces the bots.",
    ),
    more,
    field(
      "Four-colour pack",
      checkbox(now.fourColour, (fourColour) => set({ fourColour })),
      "Blue diamonds and green clubs.",
    ),
    field(
      "Forced moves play themselves",
      checkbox(now.forced, (forced) => set({ forced })),
      "When you have only one legal move, it is made for you. Among people it takes your usual time, so as to tell them nothing.",
    ),
    field(
      "Tap twice to play",
      checkbox(now.twoTaps, (twoTaps) => set({ twoTaps })),
      "The first tap raises a card and the second plays it.",
    ),
    field(
      "First-game guide",
      checkbox(now.guide, (guide) => set({ guide })),
      "A few lines at each new kind of decision. Turning it on starts it again.",
    ),
    field(
      "Sound",
      checkbox(now.sound, (sound) => set({ sound })),
      "Cards on the cloth, and a bell when friends are waiting for you.",
    ),
  );
}
