// The page about oneself: devices, ways back in, ratings, and who is muted.

import { dated, gameOf, ledger, makeSure, named, paper, primary, quiet, showPage } from "../club/widgets.js";
import { api } from "../lib/api.js";
import { button, form, h } from "../lib/dom.js";
import { complain, dialog } from "../lib/notices.js";
import { forgetAll, recall } from "../lib/store.js";
import { count } from "../lib/words.js";
import { copyable } from "../room/sharing.js";
import { belongings } from "./belongings.js";
import { followDeviceLink, join, showDeviceLink } from "./linking.js";
import { addPasskey, hasPasskeys, joinByPasskey } from "./passkeys.js";
import { setBlock } from "./person.js";

/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {(change: Promise<unknown>) => Promise<unknown>} After shows the page again once a change is made */

/** @param {Child} words @param {Child} about @param {Child} action */
const item = (words, about, action) => h("li", {}, h("div", {}, words, h("p", "help", about)), action);

/** @param {Account} account @param {After} after */
function devices({ devices, recovery, passkeys }, after) {
  /** @param {Device} device */
  function remove({ id, label, this: isThis }) {
    const gone = () => api(`me/devices/${id}`, undefined, "DELETE").then(() => isThis && forgetAll());
    const words = `${label} will no longer have your seats or games. If someone else has had it, replace your recovery code too.`;
    makeSure("Remove this device?", words, "Remove it", () => after(gone()), "Keep it");
  }
  const hasOtherWay = devices.length > 1 || recovery || passkeys.length > 0;
  return paper(
    "Your devices",
    h(
      "ul",
      "items",
      devices.map((device) =>
        item(
          device.label,
          device.this ? "This one" : `Added ${dated(device.added ?? 0)}, last seen ${dated(device.seen ?? 0)}`,
          hasOtherWay && quiet("Remove", () => remove(device), { "aria-label": `Remove ${device.label}` }),
        ),
      ),
    ),
    h(
      "div",
      "menu",
      primary("Add a device", () => showDeviceLink()),
    ),
  );
}

async function showRecoveryCode() {
  /** @type {RecoveryCode} */
  const { code } = await api("me/recovery", { sure: true });
  dialog(
    "Your recovery code",
    h("p", "recovery-code", code),
    h("p", {}, "Write it down away from this device. It is shown only now, and whoever has it can become you."),
    copyable(code, "Your recovery code", "code"),
  );
}

/** @param {Account} account @param {Catalogue} catalogue @param {After} after */
function waysBack({ recovery, passkeys }, catalogue, after) {
  const make = () => after(showRecoveryCode());
  const replace = () => makeSure("Replace your recovery code?", "The old one will stop working.", "Replace it", make);
  return paper(
    "If you lose your phone",
    h("p", {}, recovery ? "You have a recovery code." : "A recovery code brings everything back on a new one."),
    h(
      "ul",
      "items",
      passkeys.map(({ id, label, added }) =>
        item(
          "Passkey",
          `Made in ${label}, ${dated(added)}`,
          quiet("Remove", () => after(api(`me/passkeys/${id}`, undefined, "DELETE")), {
            "aria-label": "Remove passkey",
          }),
        ),
      ),
    ),
    h(
      "div",
      "menu",
      recovery ? button("Replace the recovery code", replace) : button("Make a recovery code", make),
      hasPasskeys(catalogue) && button("Add a passkey", () => after(addPasskey())),
    ),
  );
}

/** @param {Catalogue} catalogue */
function comingBack(catalogue) {
  const code = h("input", { required: true, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });
  return paper(
    "Played here before?",
    h("p", {}, "Choose Add a device on your other phone or browser. If you no longer have it:"),
    form(
      "recovery",
      () => join({ recovery: code.value }).catch(complain),
      h("label", {}, "Recovery code", code),
      h("button", "button", "Recover"),
    ),
    hasPasskeys(catalogue) &&
      h(
        "div",
        "menu",
        button("Use a passkey", () => joinByPasskey().catch(complain)),
      ),
    h("p", "help", "With neither, open your table’s link and choose This is my seat. A friend there can hand it back."),
  );
}

/** @param {Account} account @param {Catalogue} catalogue */
function ratings({ ratings }, catalogue) {
  const rows = ratings.map(({ game, games, rating, needed }) => ({
    cells: [gameOf(catalogue, game).title, games, rating ?? `after ${count(needed, "more game")}`],
  }));
  return rows.length > 0 && paper("At open tables", ledger(["Game", "Played", "Rating"], rows));
}

/** @param {Account} account @param {After} after */
function blocked({ blocks }, after) {
  const rows = blocks.map(({ id, name, kind }) =>
    item(
      named(name),
      kind === "mute" ? "Muted" : "Blocked",
      quiet(kind === "mute" ? "Unmute" : "Unblock", () => after(setBlock(id, name, null))),
    ),
  );
  return rows.length > 0 && paper("Muted and blocked", h("ul", "items", rows));
}

/** @param {Catalogue} catalogue */
async function show(catalogue) {
  /** @type {Account} */
  const account = await api("me");
  /** @type {After} */
  const after = (change) => change.then(() => show(catalogue)).catch(complain);
  const name = recall("name", "");
  const back = comingBack(catalogue);
  showPage(
    "You",
    name ? [named(name), ", with no sign-up and no email"] : "No sign-up, and no email",
    !name && back,
    devices(account, after),
    waysBack(account, catalogue, after),
    ratings(account, catalogue),
    blocked(account, after),
    Boolean(name) && back,
    belongings(),
  );
}

/** @param {Catalogue} catalogue */
export async function showMe(catalogue) {
  await show(catalogue);
  addEventListener("hashchange", followDeviceLink);
  followDeviceLink();
}
