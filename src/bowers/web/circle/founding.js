// Making a circle, from a new table or from one that friends already have.

import { api } from "../lib/api.js";
import { field, form, h } from "../lib/dom.js";
import { complain, dialog } from "../lib/notices.js";
import { pace, recall, remember } from "../lib/store.js";
import { NameBox } from "../room/joining.js";

const LONGEST_TITLE = 40;
const ABOUT = "A circle has one link for every week. It remembers the rules and the seats, and counts the games won.";

const usualTitle = () => (recall("name", "") ? `${recall("name", "")}’s circle` : "Our circle");

/** @param {string} table @param {string} title @returns {Promise<Circle>} */
const found = (table, title) => api(`tables/${table}/circle`, { title });

/** @param {import("../pages/setup.js").Choices} choices */
async function open(choices) {
  /** @type {Table} */
  const table = await api("tables", { ...choices, pace: pace() });
  const { code } = await found(table.code, usualTitle());
  remember("arriving", { code: table.code });
  location.assign(`/c/${code}`);
}

/** A circle knows its members by name, so one who has given none is asked.
 * @param {import("../pages/setup.js").Choices} choices @param {Catalogue} catalogue */
export function startCircle(choices, catalogue) {
  if (recall("name", "")) return open(choices).catch(complain);
  const name = new NameBox(catalogue);
  dialog(
    "Start a circle",
    h("p", {}, ABOUT),
    form(
      "setup",
      () => name.read() && open(choices).catch(complain),
      name.element,
      h("div", "menu", h("button", "button primary", "Make the circle")),
    ),
  );
  name.input.focus();
}

/** @param {string} heading @param {string} words @param {string} title @param {string} verb
 * @param {(title: string) => Promise<unknown>} action */
export function askForTitle(heading, words, title, verb, action) {
  const input = h("input", { type: "text", value: title, maxlength: LONGEST_TITLE, required: true });
  const sheet = dialog(
    heading,
    words && h("p", {}, words),
    form(
      "setup",
      () => action(input.value).then(() => sheet.close(), complain),
      field("Its name", input),
      h("div", "menu", h("button", "button primary", verb)),
    ),
  );
}

/** @param {Table} table */
export const offerCircle = (table) =>
  askForTitle("Make this a circle", ABOUT, usualTitle(), "Make the circle", async (title) =>
    location.assign(`/c/${(await found(table.code, title)).code}/games`),
  );
