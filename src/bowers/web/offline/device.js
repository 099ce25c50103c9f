// The front page's corner for this device: whether it can play offline, and files in and out.

import { api } from "../lib/api.js";
import { button, checkbox, field, fill, find, h } from "../lib/dom.js";
import { complain, dialog } from "../lib/notices.js";
import { remember, remembered } from "../lib/store.js";
import { to } from "../lib/urls.js";
import { count, reason } from "../lib/words.js";
import { backUp, readBackup, restore } from "./backup.js";
import { chooser } from "./files.js";
import { install, watchInstall } from "./install.js";
import { settingsDiffer } from "./merge.js";

const INSTALL_STATES = {
  impossible: "This copy needs its connection: a browser keeps a site for offline play only over HTTPS.",
  saving: "Saving Bowers on this device…",
  saved: "Ready to play offline.",
  failed: "Not yet saved for offline play: the download failed, or the device is full.",
};

/** Whether it will work in flight mode, in a line. */
export function installStatus() {
  const line = h("p", { class: "keeping", role: "status" });
  watchInstall((keeping) => {
    line.dataset.keeping = keeping;
    fill(line, INSTALL_STATES[keeping], keeping === "failed" && [" ", button("Try again", install, { class: "link" })]);
  });
  return line;
}

/** @param {File} file */
async function openRecord(file) {
  /** @type {{code: string, names: string[], over: boolean, remarks: string[]}} */
  const { code, names, over, remarks } = await api("records", file);
  /** @param {string} name @param {number} seat */
  function sit(name, seat) {
    remember("arriving", { code, alone: true, seat, name });
    location.assign(to(`/t/${code}`));
  }
  dialog(
    "Which seat is yours?",
    h(
      "p",
      {},
      over ? "This game is over. It goes under My games, with its score sheet." : "Bots play on in the others.",
    ),
    remarks.map((remark) => h("p", "help", remark)),
    h(
      "div",
      "menu",
      names.map((name, seat) => button(h("bdi", {}, name), () => sit(name, seat))),
    ),
  );
}

/** @param {import("./backup.js").Restored} restored */
function account({ added, advanced, copied }) {
  const [lacked, further] = [count(added, "game"), count(advanced, "game")];
  return [
    `Restored, with ${lacked} that this device lacked${advanced ? ` and ${further} that it had less of` : ""}.`,
    copied > 0 && ` In ${count(copied, "game")} the backup had other moves, so My games now has both copies.`,
  ];
}

/** @param {File} file */
async function offerRestore(file) {
  const backup = await readBackup(file);
  const news = h("p", { role: "status" });
  let itsSettings = false;
  async function go() {
    fill(news, "Restoring…");
    start.disabled = true;
    try {
      fill(news, account(await restore(backup, itsSettings)));
      fill(
        actions,
        button("Done", () => sheet.close(), { class: "button primary" }),
      );
      find(sheet, "h2")?.replaceChildren("Backup restored");
      sheet.addEventListener("close", () => location.reload());
    } catch (error) {
      fill(news, h("span", "verdict", reason(error)));
      start.disabled = false;
    }
  }
  const start = button("Restore", go, { class: "button primary" });
  const actions = h("div", "row", start);
  const sheet = dialog(
    "Restore this backup?",
    h(
      "p",
      {},
      `It has ${count(backup.tables.length, "game")}. Its games, My play, named rules and score pads are added to yours, and nothing here is lost.`,
    ),
    settingsDiffer(remembered(), backup.remembered) &&
      field(
        "Use the backup’s name and settings",
        checkbox(itsSettings, (ticked) => {
          itsSettings = ticked;
        }),
        "They differ from those on this device, which otherwise stay.",
      ),
    news,
    actions,
  );
}

export function deviceCorner() {
  const news = h("p", { class: "verdict", role: "alert" });
  /** @param {(file: File) => Promise<void>} take */
  const reading = (take) => (/** @type {File} */ file) => {
    fill(news);
    take(file).catch((error) => fill(news, h("bdi", {}, file.name), " cannot be opened. ", reason(error)));
  };
  const installed = matchMedia("(display-mode: standalone)").matches;
  return h(
    "section",
    { class: "device paper", "aria-labelledby": "device" },
    h("h2", { id: "device" }, "On this device"),
    h(
      "p",
      {},
      "Your games are kept here and nowhere else. ",
      installed || !isSecureContext
        ? "A backup takes them to another device."
        : "Add Bowers to your home screen, from the browser’s Share button or menu: Safari may clear a site that goes unused for a week. On an iPhone the home screen’s copy starts empty, and a backup brings your games to it.",
    ),
    h(
      "div",
      "row",
      button("Back up everything", () => backUp().catch(complain)),
      chooser("Restore a backup", reading(offerRestore)),
      chooser("Open a record", reading(openRecord)),
    ),
    news,
    h("p", "help", "Tables with friends, the expert bot and the full coach need Bowers running on a computer."),
  );
}
