import { h } from "./dom.js";

/** For a route that wants the token, which a plain link cannot send. @param {unknown} value @param {string} name */
export function saveJson(value, name) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(value, null, 1)], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
