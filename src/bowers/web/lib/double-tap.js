// The second tap of a double tap is not given to a control that appeared, slid or changed its meaning after the first.

import { findAll } from "./dom.js";
import { recall, remember } from "./store.js";

/** Two taps are one double tap if the second comes within so many milliseconds, and pixels, of the first. */
const SOON = 500;
const NEAR = { mouse: 4, finger: 40 };

const CONTROLS = "a, button, input, select, summary, label, dialog, [role=button]";

/**
 * @typedef {object} Tap
 * @property {number} x
 * @property {number} y
 * @property {number} lifted when it ended
 * @property {string} [meaning] of the control that took it
 * @property {Map<string, DOMRect>} [scene] where each control was, by its meaning
 */

/** What a control does, as far as a player can tell. A move belongs to one position. @param {HTMLElement} control */
function meaningOf(control) {
  const { version } = /** @type {HTMLElement | null} */ (control.closest("[data-version]"))?.dataset ?? {};
  const words = control.matches("dialog") ? control.getAttribute("aria-labelledby") : control.textContent;
  return JSON.stringify([version, control.id, control.dataset.key, control.getAttribute("aria-label") ?? words]);
}

/** @param {Event} event */
function controlOf({ target }) {
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  return /** @type {HTMLElement | null} */ (control instanceof HTMLLabelElement ? control.control : control);
}

function scene() {
  const reachable = findAll(document, "dialog[open]").at(-1) ?? document.body;
  const controls = findAll(reachable, CONTROLS).filter((each) => !each.matches(":disabled") && each.offsetWidth > 0);
  return new Map(controls.map((each) => [meaningOf(each), each.getBoundingClientRect()]));
}

/** Whether the player could have aimed at this control, here, when he made the first tap.
 * @param {Tap} first @param {HTMLElement} control @param {MouseEvent} event */
function foreseen(first, control, { x, y }) {
  const meaning = meaningOf(control);
  if (meaning === first.meaning) return true;
  const was = first.scene?.get(meaning);
  if (!was || x < was.left || x > was.right || y < was.top || y > was.bottom) return false;
  // It may have lain beneath whatever took the first tap, as one card lies beneath the next.
  return first.meaning === undefined || scene().has(first.meaning);
}

/** @param {Tap} tap @param {PointerEvent} event */
const near = (tap, { x, y, pointerType }) =>
  Math.hypot(x - tap.x, y - tap.y) <= (pointerType === "mouse" ? NEAR.mouse : NEAR.finger);

export function guardTaps() {
  // The first tap may have been on the page before this one.
  const carried = recall("tap", { x: 0, y: 0, at: 0 });
  /** The last tap that was taken. @type {Tap | undefined} */
  let last = { x: carried.x, y: carried.y, lifted: carried.at - performance.timeOrigin };
  /** The tap that the one in progress doubles. @type {Tap | undefined} */
  let first;

  /** @template {keyof WindowEventMap} Type @param {Type} type @param {(event: WindowEventMap[Type]) => void} listener */
  const on = (type, listener) => addEventListener(type, listener, true);

  on("pointerdown", (event) => {
    first = last && Math.abs(event.timeStamp - last.lifted) < SOON && near(last, event) ? last : undefined;
    const control = controlOf(event);
    const meaning = control ? meaningOf(control) : undefined;
    last = { x: event.x, y: event.y, lifted: event.timeStamp, meaning, scene: scene() };
  });
  on("pointerup", ({ timeStamp }) => {
    if (last && last !== first) last.lifted = timeStamp;
  });
  on("pointermove", (event) => {
    if (last && event.pointerType === "mouse" && !event.buttons && !near(last, event)) last = undefined;
  });
  // The finger is scrolling.
  on("pointercancel", () => {
    last = undefined;
  });
  on("pagehide", () => {
    if (last && performance.now() - last.lifted < SOON)
      remember("tap", { x: last.x, y: last.y, at: Date.now() - (performance.now() - last.lifted) });
  });

  /** @param {MouseEvent} event */
  function judge(event) {
    const control = controlOf(event);
    // A click from the keyboard has no count.
    if (!first || !control || event.detail === 0 || foreseen(first, control, event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // The wait runs from the tap that was taken, so that tapping on and on locks nobody out.
    last = first;
  }
  on("mousedown", judge);
  on("click", judge);
}
