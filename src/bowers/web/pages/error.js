import { fan } from "../lib/cards.js";
import { button, fill, h, pageElement } from "../lib/dom.js";
import { reason } from "../lib/words.js";

/** Fills the page with why it cannot be shown. @param {unknown} error */
export function showError(error) {
  fill(
    pageElement("page"),
    h(
      "main",
      "paper notice",
      fan(["JK"]),
      h("h1", {}, "A misdeal"),
      h("p", {}, reason(error)),
      h(
        "div",
        "row",
        h("a", { class: "button primary", href: "/" }, "To the front page"),
        button("Try again", () => location.reload()),
      ),
    ),
  );
}
