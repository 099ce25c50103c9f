// The clubs' corner of the front page.

import { h } from "../lib/dom.js";
import { SERVERLESS } from "../lib/urls.js";

/** @param {string} label @param {string} href */
const door = (label, href) => h("a", { class: "button", href }, label);

export const clubCorner = () =>
  h(
    "section",
    "coach-corner club-corner paper",
    h(
      "div",
      {},
      h("h2", {}, "With real cards"),
      h("p", {}, "Keep the score at the kitchen table, or seat a whole hall and change partners every round."),
      h(
        "div",
        "row",
        !SERVERLESS && door("Run a club night", "/club"),
        door("Score pad", "/pad"),
        door("Print a chart", "/chart"),
      ),
    ),
    !SERVERLESS &&
      h(
        "div",
        {},
        h("h2", {}, "Duplicate"),
        h("p", {}, "Play the same cards as everyone else, and see who made the most of them."),
        door("Deal of the day, and challenges", "/d"),
      ),
  );
