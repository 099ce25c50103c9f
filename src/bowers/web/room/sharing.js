// Bringing others to the table, and taking a seat to another device.

import { button, h } from "../lib/dom.js";
import { dialog, toast } from "../lib/notices.js";
import { SERVERLESS } from "../lib/urls.js";

/** @param {string} link @param {string} label */
export function copyable(link, label) {
  const input = h("input", { readonly: true, value: link, "aria-label": label, onfocus: () => input.select() });
  async function copy() {
    input.select();
    // The clipboard interface is missing on plain HTTP, which is how a home network is served.
    const copied = await (navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    toast(copied ? "The link is copied." : "The link is selected: copy it from there.");
  }
  return h("div", "row copyable", input, button("Copy link", copy));
}

export const localOnly = () =>
  h(
    "p",
    "help",
    "This server answers only on this computer. To let other devices in, start it with ",
    h("code", {}, "bowers serve --lan"),
    ".",
  );

/** @param {import("./room.js").Room} room */
export const invitation = ({ table, link, local }) =>
  SERVERLESS
    ? h("p", "help", "A table with friends needs Bowers running on a computer.")
    : h(
        "div",
        "invitation",
        h("img", { class: "qr", src: `/api/tables/${table.code}/qr.svg`, alt: "QR code of the table's link" }),
        h("p", {}, "Table code", h("strong", "code", table.code)),
        copyable(link, "The table's link"),
        local && localOnly(),
      );

/** @param {import("./room.js").Room} room */
export async function showTransfer(room) {
  const answer = await room.ask("transfer");
  if (!answer) return;
  dialog(
    "Move to another device",
    h(
      "div",
      "invitation",
      h("img", { class: "qr", src: answer.qr, alt: "QR code of the link to your seat" }),
      h(
        "p",
        {},
        `Open this link on the other device within ${Math.round(answer.seconds / 60)} minutes. It works once, and whoever opens it takes your seat.`,
      ),
      copyable(answer.link, "The link to your seat"),
      room.local && localOnly(),
    ),
  );
}
