// Making another device this person's: the link that the old one shows, and what the new one does with it.

import { makeSure } from "../club/widgets.js";
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { complain, dialog } from "../lib/notices.js";
import { copyable, localOnly } from "../room/sharing.js";
import { sync } from "./person.js";

/** @param {string} [table] the code of one to go on to */
export async function showDeviceLink(table) {
  await sync();
  /** @type {MoveKey | undefined} */
  const made = await api("me/links", { sure: true, table }).catch((error) => void complain(error));
  if (!made) return;
  dialog(
    "Add a device",
    h(
      "div",
      "invitation",
      h("img", { class: "qr", src: made.qr, alt: "QR code of the link that adds a device" }),
      h(
        "p",
        {},
        `Open this on your other phone or browser within ${Math.round(made.seconds / 60)} minutes. Both will then have all your seats, games, circles and clubs.`,
      ),
      h("p", "help", "It works once. Send it to nobody else: whoever opens it becomes you."),
      copyable(made.link, "The link that adds a device"),
      made.local && localOnly(),
    ),
  );
}

/** @param {Partial<Proof>} proof @param {string | null} [table] */
export async function join(proof, table) {
  await sync();
  await api("me/join", proof);
  location.assign(table?.match(/^\w+$/) ? `/t/${table}` : "/#welcome");
}

/** Asks first, so that a preview of the link does not use it up. */
export function followDeviceLink() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const link = parts.get("link");
  if (!link) return;
  makeSure(
    "Add this device?",
    "It joins the device that made the link, and each gets all that the other has. Agree only if you made the link yourself.",
    "Yes, both are mine",
    () => join({ link }, parts.get("table")).catch(complain),
    "No",
  );
}
