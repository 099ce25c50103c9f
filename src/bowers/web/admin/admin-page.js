// The operator's page. The server words every answer and question, as it does for `bowers admin`.

import { dated, makeSure, named, paper, primary, quiet, showPage } from "../club/widgets.js";
import { api, arrive, Refusal } from "../lib/api.js";
import { button, fill, form, h, select } from "../lib/dom.js";
import { complain, dialog, toast } from "../lib/notices.js";
import { applyPreferences } from "../lib/store.js";
import { capital } from "../lib/words.js";
import { showError } from "../pages/error.js";
import { copyable } from "../room/sharing.js";

/** @typedef {AdminEntry["what"]} What */
/** @type {[What, string][]} */
const KINDS = [
  ["table", "Tables"],
  ["person", "People"],
  ["club", "Clubs"],
  ["circle", "Circles"],
];

const [facts, results] = [h("div"), h("div", { "aria-live": "polite" })];
const words = h("input", { type: "search", maxlength: 100, autocomplete: "off", spellcheck: "false" });
const kind = select(KINDS, "table", () => search().catch(complain));
let searches = 0;

/** @param {Partial<AdminOrder>} order @param {string} label of its button @returns {Promise<void>} */
async function give(order, label) {
  try {
    /** @type {AdminAnswer} */
    const { done, message, link } = await api("admin/orders", order);
    if (!done) return makeSure("Are you sure?", message, label, () => give({ ...order, sure: true }, label), "No");
    if (link) dialog(label, h("p", {}, message), copyable(link, "The link"));
    else toast(message);
    await (order.action === "sign_out" ? show() : Promise.all([showStatus(), search()]));
  } catch (error) {
    complain(error);
  }
}

/** @param {string} label @param {AdminOrder["action"]} action */
const orderButton = (label, action) => button(label, () => give({ action }, label));

/** @param {NamedPerson} person */
function personLink({ id, name }) {
  return quiet(named(name), () => {
    [kind.value, words.value] = ["person", id];
    search().catch(complain);
    kind.focus();
  });
}

/** @param {AdminEntry} entry */
function row({ what, id, title, about, updated, people, actions }) {
  const buttons = actions.map((action) => {
    const label = capital(action);
    const manner = { "aria-label": `${label} ${what} ${id}`, "data-key": `${id} ${actions.indexOf(action)}` };
    return button(label, () => give({ action, what, id }, label), manner);
  });
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("strong", {}, named(title)),
      h("p", "help", [id, about, updated && dated(updated)].filter(Boolean).join(" · ")),
      people.flatMap((person) => [personLink(person), " "]),
      h("div", "row", buttons),
    ),
  );
}

async function search() {
  const mine = ++searches;
  /** @type {AdminEntries} */
  const { entries, more } = await api(`admin/entries?${new URLSearchParams({ what: kind.value, words: words.value })}`);
  if (mine !== searches) return;
  const note = more ? "There are more. Give a name or a code." : !entries.length && "None was found.";
  fill(results, h("ul", "items", entries.map(row)), note && h("p", "help", note));
}

async function showStatus() {
  /** @type {AdminStatus} */
  const { lines, days } = await api("admin");
  const input = h("input", { type: "number", min: 1, max: 36500, value: days, placeholder: "For ever" });
  const retain = () => give({ action: "retain", days: input.value ? input.valueAsNumber : null }, "Set the limit");
  fill(
    facts,
    lines.map((line) => h("p", {}, line)),
    form("recovery", retain, h("label", {}, "Days to store a finished game", input), h("button", "button", "Set")),
  );
}

async function show() {
  /** @type {[Catalogue, unknown]} */
  const [catalogue] = await Promise.all([api("catalogue"), arrive()]);
  try {
    await Promise.all([showStatus(), search()]);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "forbidden") throw error;
    const how = ["Run ", h("code", {}, "bowers admin link"), " on the server, and open its link on this device."];
    return showPage("Operator", "For whoever runs this server", paper(null, h("p", {}, how)));
  }
  const invitations = [
    orderButton("Make an invitation", "invite"),
    orderButton("End all invitations", "withdraw"),
    orderButton("Uninvite everyone", "uninvite_all"),
  ];
  showPage(
    "Operator",
    location.host,
    paper("What is stored", facts),
    paper(
      "Find",
      form(
        "recovery",
        () => search().catch(complain),
        h("label", {}, "Among", kind),
        h("label", {}, "Name or code", words),
        h("button", "button", "Find"),
      ),
      results,
    ),
    paper(
      "Who gets in",
      h(
        "div",
        "menu",
        catalogue.invite_only && invitations,
        orderButton("Add an operator’s device", "link"),
        orderButton("Sign out every operator", "sign_out"),
      ),
    ),
  );
}

/** Asks first, so that a preview of the link does not use it up. */
function start() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!key) return show().catch(showError);
  history.replaceState(null, "", "/admin");
  const signIn = () => api("admin/devices", { key }).then(show).catch(showError);
  const warning = h("p", {}, "Whoever uses this device will be able to delete any game or person.");
  showPage("Operator", location.host, paper(null, warning, h("div", "menu", primary("This device is mine", signIn))));
}

applyPreferences();
addEventListener("hashchange", start);
await start();
