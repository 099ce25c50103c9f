// The browser's Back closes what is open before it leaves the page. Each thing it must stop at has an entry in the history.

import { findAll } from "./dom.js";

/** A dialog of this class asks whether to leave, so Back at it is the answer. */
export const PARTING = "parting";

/** How many of this page's own entries lie behind the present one. */
let depth = 0;
/** @type {{holds(): boolean, ask(): void} | undefined} */
let guard;

const dialogs = () => /** @type {HTMLDialogElement[]} */ (findAll(document, "dialog[open]"));

// Browsers skip entries that were not made in answer to a tap or a key, so none is made at any other time.
function makeStops() {
  const open = dialogs();
  if (open.some((each) => each.classList.contains(PARTING))) return;
  const wanted = open.length + Number(guard?.holds() ?? false);
  while (depth < wanted) {
    history.replaceState({ depth }, "");
    history.pushState({ depth: ++depth }, "");
  }
}

/** @param {PopStateEvent} event */
function moved({ state }) {
  const from = depth;
  depth = state?.depth ?? 0;
  if (!state || depth >= from) return;
  const open = dialogs().at(-1);
  if (open) open.close();
  else if (depth === 0 && guard?.holds()) guard.ask();
  // The entry was for something that has closed since.
  else history.back();
}

export function watchBack() {
  depth = history.state?.depth ?? 0;
  addEventListener("click", makeStops);
  addEventListener("popstate", moved);
}

/** While `holds`, Back calls `ask` in place of leaving. @param {() => boolean} holds @param {() => void} ask */
export function askBeforeLeaving(holds, ask) {
  guard = { holds, ask };
}
