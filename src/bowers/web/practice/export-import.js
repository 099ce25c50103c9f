// Taking My play to a file, bringing it back, and erasing it.

import { api } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { saveJson } from "../lib/files.js";
import { complain, dialog, toast } from "../lib/notices.js";
import { SERVERLESS, to } from "../lib/urls.js";
import { showDeviceLink } from "../people/linking.js";

/** @typedef {(play: MyPlay) => void} Changed */

const download = async () => saveJson(await api("my-play/file"), "bowers-my-play.json");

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
    h("p", "help", "Nobody else is shown any of this."),
    SERVERLESS &&
      h("p", "help", "Here your games are graded by Instinct, which marks only plain mistakes, and none at Eureka."),
    h(
      "div",
      "row",
      !SERVERLESS && button("Add a device", () => showDeviceLink()),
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
