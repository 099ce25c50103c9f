// Ways of telling the player something: a dialog, a passing notice, or words for a screen reader alone.

import { icon } from "../art/icons.js";
import { button, fill, find, h, pageElement } from "./dom.js";
import { reason } from "./words.js";

let dialogs = 0;

/** Opens a modal sheet of paper, which removes itself on closing. @param {string} title @param {...import("./dom.js").Child} children */
export function dialog(title, ...children) {
  const id = `dialog-${++dialogs}`;
  const close = button(icon("close"), () => element.close(), { class: "tool", "aria-label": "Close" });
  const element = h(
    "dialog",
    { class: "paper", "aria-labelledby": id },
    h("div", "dialog-head", h("h2", { id }, title), close),
    h("div", { class: "dialog-body", tabindex: 0, role: "group", "aria-labelledby": id }, ...children),
  );
  element.addEventListener("close", () => element.remove());
  element.addEventListener("mousedown", (event) => event.target === element && element.close());
  document.body.append(element);
  element.showModal();
  return element;
}

let fading = 0;

/** @param {import("./dom.js").Child} text */
export function toast(text) {
  // Nothing outside a modal dialog can be seen or heard while it is open.
  const open = find(document, "dialog[open]:last-of-type");
  const place = open
    ? (find(open, ".toast") ?? open.appendChild(h("div", { class: "toast", role: "alert" })))
    : pageElement("toast");
  fill(place, h("p", { class: "toast-slip", onclick: () => fill(place) }, h("span", "toast-words", text)));
  clearTimeout(fading);
  fading = setTimeout(() => fill(place), 2500 + 55 * (place.textContent ?? "").length);
}

export const clearToast = () => fill(pageElement("toast"));

/** @param {unknown} error */
export const complain = (error) => toast(reason(error));

/** @param {string} text */
export function announce(text) {
  const voice = pageElement("voice");
  voice.append(h("p", {}, text));
  while (voice.children.length > 30) voice.children[0].remove();
}
