// Telling a person why the coach is keeping him waiting.

import { h } from "../lib/dom.js";
import { SERVERLESS } from "../lib/urls.js";

/** Loading a compiled coach takes less than this. */
const USUAL = 4000;

/** A line that shows itself if it is still on the page after a wait longer than usual. The offline site compiles nothing. */
export function slowStart() {
  const words =
    "The first time on a computer, the coach has to be compiled. That takes about a minute, and is done once.";
  const line = h("span", { class: "help slow-start", hidden: true }, words);
  setTimeout(() => {
    line.hidden = SERVERLESS;
  }, USUAL);
  return line;
}
