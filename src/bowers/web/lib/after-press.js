// Replacing a control between the press and the release loses the tap, so redrawing waits for the finger.

/** A finger may rest on the screen, and the table must go on. */
const LONGEST = 1000;

/** @type {Set<() => void>} */
const waiting = new Set();
let pressed = false;
let timer = 0;

/** @param {number} milliseconds */
function releaseIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    pressed = false;
    const due = [...waiting];
    waiting.clear();
    for (const redraw of due) redraw();
  }, milliseconds);
}

function press() {
  pressed = true;
  releaseIn(LONGEST);
}

addEventListener("pointerdown", press, true);
// On a touch screen the click comes a moment after the finger has lifted.
addEventListener("pointerup", () => releaseIn(150), true);
for (const type of ["click", "pointercancel"]) addEventListener(type, () => releaseIn(0), true);

/** Calls this now or, once, when the tap in progress has landed. @param {() => void} redraw */
export function afterPress(redraw) {
  if (pressed) waiting.add(redraw);
  else redraw();
}
