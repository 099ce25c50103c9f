// Building and updating the page. Strings always become text nodes, so nobody's words can become markup.

import { to } from "./urls.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */

/** @param {Child[]} children */
const nodes = (children) =>
  children
    .flat(2)
    .flatMap((child) => (child === false || child == null ? [] : child instanceof Node ? child : String(child)));

/**
 * An element. `onclick` and its like become listeners, `vars` CSS variables, and the rest attributes.
 * An `href` is written as the server knows it.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown> | string} [attributes] a string is the class
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (value == null || (value === false && !name.startsWith("aria-"))) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name === "vars") setVars(element, /** @type {Record<string, number>} */ (value));
    else if (name === "href" && String(value).startsWith("/")) element.setAttribute(name, to(String(value)));
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {HTMLElement} element @param {Record<string, number | string>} vars */
export function setVars(element, vars) {
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, String(value));
}

/** @param {string} base @param {Record<string, unknown>} flags */
export const classes = (base, flags) => [base, ...Object.keys(flags).filter((name) => flags[name])].join(" ");

/** @param {Child} label @param {() => unknown} onclick @param {Record<string, unknown>} [attributes] */
export const button = (label, onclick, attributes = {}) =>
  h(
    "button",
    { type: "button", class: "button", "data-key": typeof label === "string" && label, onclick, ...attributes },
    label,
  );

/**
 * Replaces an element's children. Keyboard focus passes to the new child with the same `data-key`.
 * @param {Element} parent @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement && parent.contains(focused) && focused.dataset.key;
  parent.replaceChildren(...nodes(children));
  if (key) find(parent, `[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** @param {ParentNode} parent @param {string} selector @returns {HTMLElement | null} */
export const find = (parent, selector) => parent.querySelector(selector);

/** @param {ParentNode} parent @param {string} selector @returns {HTMLElement[]} */
export const findAll = (parent, selector) => [
  .../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(selector)),
];

/** One of the elements that index.html holds. @param {"page" | "toast" | "voice"} id */
export const pageElement = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

let fields = 0;

/** A labelled control with its line of help. @param {string} label @param {HTMLElement} control */
export function field(label, control, help = "") {
  control.id = `field-${++fields}`;
  if (help) control.setAttribute("aria-describedby", `${control.id}-help`);
  return h(
    "div",
    "field",
    h("label", { for: control.id }, label),
    control,
    help && h("p", { id: `${control.id}-help`, class: "help" }, help),
  );
}

/**
 * @template T
 * @param {[T, string][]} choices @param {T} chosen @param {(value: T) => unknown} onchange
 * @param {Record<string, unknown>} [attributes]
 */
export function select(choices, chosen, onchange, attributes = {}) {
  const options = choices.map(([value, label]) =>
    h("option", { value: String(value), selected: value === chosen }, label),
  );
  const element = h("select", attributes, options);
  element.addEventListener("change", () => onchange(choices[element.selectedIndex][0]));
  return element;
}

/** @param {boolean} checked @param {(value: boolean) => unknown} onchange @param {Record<string, unknown>} [attributes] */
export function checkbox(checked, onchange, attributes = {}) {
  const element = h("input", { type: "checkbox", checked, ...attributes });
  element.addEventListener("change", () => onchange(element.checked));
  return element;
}

/** A form that stays on the page. @param {string} name its class @param {() => unknown} submit @param {...Child} children */
export function form(name, submit, ...children) {
  const element = h("form", name, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/**
 * Like `fill`, but children that look the same stay, with any animation they are in the middle of.
 * Those that hold a button are always replaced, since its listener may have changed.
 * @param {Element} parent @param {...Child} children
 */
export function refresh(parent, ...children) {
  const [old, next] = [[...parent.childNodes], nodes(children)];
  if (old.length !== next.length || parent.querySelector("button")) {
    fill(parent, ...children);
    return;
  }
  for (const [i, node] of next.entries())
    if (typeof node === "string" || !node.isEqualNode(old[i])) old[i].replaceWith(node);
}
