// Arrow keys within a group of buttons, so that the whole group is one stop for Tab.

import { findAll } from "./dom.js";

const BUTTONS = "button:enabled";

/** Makes one button of a group the one that Tab reaches. @param {HTMLElement} group @param {Element | null} [chosen] */
export function tabStop(group, chosen) {
  const buttons = findAll(group, BUTTONS);
  const stop = buttons.find((each) => each === (chosen ?? document.activeElement)) ?? buttons[0];
  for (const each of buttons) each.tabIndex = each === stop ? 0 : -1;
}

/** The nearest button above (-1) or below (1). @param {HTMLElement[]} buttons @param {HTMLElement} from @param {number} way */
function vertical(buttons, from, way) {
  const here = from.getBoundingClientRect();
  /** @param {HTMLElement} other */
  function distance(other) {
    const there = other.getBoundingClientRect();
    const down = (there.y - here.y) * way;
    return down > here.height / 2 ? down * 3 + Math.abs(there.x - here.x) : Number.POSITIVE_INFINITY;
  }
  return buttons.filter((other) => Number.isFinite(distance(other))).sort((a, b) => distance(a) - distance(b))[0];
}

/** @param {HTMLElement} group */
export function arrowKeys(group) {
  group.addEventListener("keydown", (event) => {
    const buttons = findAll(group, BUTTONS);
    const at = buttons.indexOf(/** @type {HTMLElement} */ (event.target));
    if (at < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    /** @type {Record<string, () => HTMLElement | undefined>} */
    const steps = {
      ArrowLeft: () => buttons.at(at - 1),
      ArrowRight: () => buttons[(at + 1) % buttons.length],
      ArrowUp: () => vertical(buttons, buttons[at], -1),
      ArrowDown: () => vertical(buttons, buttons[at], 1),
      Home: () => buttons[0],
      End: () => buttons.at(-1),
    };
    if (!(event.key in steps)) return;
    event.preventDefault();
    steps[event.key]()?.focus();
  });
  return group;
}

/** @param {HTMLElement} group */
export function oneTabStop(group) {
  group.addEventListener("focusin", () => tabStop(group));
  return arrowKeys(group);
}

// Where the page places the focus, its ring waits for a key: round the first of several choices, it would look like advice.
const { classList } = document.documentElement;
classList.add("pointing");
addEventListener("keydown", () => classList.remove("pointing"), true);
addEventListener("pointerdown", () => classList.add("pointing"), true);

/** Moves the focus to a target, unless the player is busy outside an area. @param {HTMLElement} area @param {HTMLElement | null} target */
export function offerFocus(area, target) {
  const typing = !classList.contains("pointing");
  const focused = document.activeElement;
  const free = focused === document.body || area.contains(focused) || (!typing && focused?.closest(".toolbar"));
  if (free) target?.focus(/** @type {FocusOptions} */ ({ preventScroll: true, focusVisible: typing }));
}
