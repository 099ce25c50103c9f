// The installed app's badge counts the games, among people, in which it is this person's turn.

import { recall, remember } from "./store.js";

/** @param {string[]} codes */
export function setAwaiting(codes) {
  remember("awaiting", codes);
  // A browser may refuse, as an iPhone does until notifications are allowed.
  navigator.setAppBadge?.(codes.length).catch(() => {});
}

/** @param {string} code @param {boolean} mine */
export function noteTurn(code, mine) {
  /** @type {string[]} */
  const codes = Object.values(recall("awaiting", []));
  if (codes.includes(code) !== mine) setAwaiting(mine ? [...codes, code] : codes.filter((each) => each !== code));
}
