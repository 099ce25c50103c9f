// The cut for the first deal.

import { card } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { pause } from "../lib/motion.js";

/** @param {Position["cut"]} cut */
export const cutSentence = (cut) => `Cut for the deal: ${cut.map((each) => `{${each.seat}} ${each.card}`).join(", ")}.`;

/** Lays the cards on the table for a moment. @param {import("./play.js").Play} play @param {Position} position */
export async function showCut({ element, narrator }, { cut, view }) {
  const highest = cut.findLast(({ seat }) => seat === view.dealer);
  const paper = h(
    "div",
    // The story tells it aloud.
    { class: "cut paper", "aria-hidden": true },
    h("h2", {}, narrator.shown(`{${view.dealer}} won the cut`)),
    h(
      "ol",
      "past-trick",
      cut.map((each) =>
        h("li", each === highest ? "winning" : "", card(each.card), h("bdi", {}, narrator.name(each.seat))),
      ),
    ),
  );
  element.append(paper);
  await pause(1600);
  paper.remove();
}
