// Taking My play to another device or a file, bringing it back, and erasing it.

import { api } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { complain, dialog, toast } from "../lib/notices.js";
import { SERVERLESS, to } from "../lib/urls.js";
import { copyable, localOnly } from "../room/sharing.js";

/** @typedef {(play: MyPlay) => void} Changed */

async function showMove() {
  /** @type {MoveKey} */
  const { link, qr, seconds, local } = await api("my-play/keys", {});
  dialog(
    "Move to another device",
    h(
      "div",
      "invitation",
      h("img", { class: "qr", src: qr, alt: "QR code of the link to your play" }),
      h(
        "p",
        {},
        `Open this link on the other device within ${Math.round(seconds / 60)} minutes. It works once, and your results, ratings and mistakes go to whoever opens it.`,
      ),
      copyable(link, "The link to your play"),
      local && localOnly(),
    ),
  );
}

/** The route wants the token, which a plain link cannot send. */
async function download() {
  const file = new Blob([JSON.stringify(await api("my-play/file"), null, 1)], { type: "application/json" });
  const href = URL.createObjectURL(file);
  h("a", { href, download: "bowers-my-play.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} title @param {string} text @param {string} verb @param {() => Promise<void>} action */
function confirm(title, text, verb, action) {
  const agree = button(verb, () => action().then(() => sheet.close(), complain), { class: "button primary" });
  const sheet = dialog(
    title,
    h("p", {}, text),
    h(
      "div",
      "row",
      agree,
      button("Cancel", () => sheet.close()),
    ),
  );
}

/** @param {Changed} changed */
export function exportImport(changed) {
  const input = h("input", { type: "file", hidden: true });
  async function bringBack() {
    const file = input.files?.[0];
    if (file) changed(await api("my-play/file", file));
    if (file) toast("The file is added to your play.");
  }
  input.addEventListener("change", () =>
    bringBack()
      .catch(complain)
      .finally(() => (input.value = "")),
  );
  const erase = () =>
    confirm(
      "Erase My play?",
      "Your results, ratings and mistakes in every game will be gone for good. Your tables stay under My games.",
      "Erase it",
      async () => changed(await api("my-play", undefined, "DELETE")),
    );
  return h(
    "section",
    "paper",
    h("h2", {}, "It is yours"),
    h("p", "help", "All of this belongs to this browser, and nobody else is shown it."),
    SERVERLESS &&
      h("p", "help", "Here your games are graded by Instinct, which marks only plain mistakes, and none at Eureka."),
    h(
      "div",
      "row",
      !SERVERLESS && button("Move to another device", () => showMove().catch(complain)),
      button("Download", () => download().catch(complain)),
      button("Add a download", () => input.click()),
      button("Erase", erase, { class: "link" }),
    ),
    input,
  );
}

/** Asks first, so that a preview of the link does not use it up. @param {Changed} changed */
export function receive(changed) {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!key) return;
  history.replaceState(null, "", to("/my-play"));
  confirm(
    "Move your play here?",
    "It is added to whatever this browser has, and leaves the other device.",
    "Move it here",
    async () => changed(await api(`my-play/keys/${encodeURIComponent(key)}`, {})),
  );
}
