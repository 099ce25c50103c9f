// Bringing others to the table.

import { button, h } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { SERVERLESS } from "../lib/urls.js";

/** @param {string} link @param {string} label */
export function copyable(link, label, what = "link") {
  const input = h("input", { readonly: true, value: link, "aria-label": label, onfocus: () => input.select() });
  async function copy() {
    input.select();
    // The clipboard interface is missing on plain HTTP, which is how a home network is served.
    const copied = await (navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    toast(copied ? `The ${what} is copied.` : `The ${what} is selected: copy it from there.`);
  }
  return h("div", "row copyable", input, button(`Copy ${what}`, copy));
}

/** The address changes with the link's invitation, or the browser would show the picture that it has.
 * @param {string} place @param {string} link */
export const qrOf = (place, link) => `/api/${place}/qr.svg${link.match(/\?.*/)?.[0] ?? ""}`;

/** @param {string} link a circle's, which on a private server carries an invitation */
export const standingLink = (link) =>
  link.includes("?")
    ? "Use this link every time that you play. It lets in someone new for only a week."
    : "This link never changes. Use it every time that you play.";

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
        h("img", { class: "qr", src: qrOf(`tables/${table.code}`, link), alt: "QR code of the table's link" }),
        h("p", {}, table.circle ? "Circle code" : "Table code", h("strong", "code", table.circle ?? table.code)),
        table.circle && h("p", "help", standingLink(link)),
        copyable(link, "The table's link"),
        local && localOnly(),
      );
