// Bringing in a game from a file: by dropping it on the page, or with a button.

import { api } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { SERVERLESS, to } from "../lib/urls.js";
import { capital, reason } from "../lib/words.js";

/** The server does not know the file's name, and calls it the record. @param {string} message */
const withoutSubject = (message) => capital(message.replace(/^The record[:,] /, ""));

/** The whole window takes a drop, since a browser would leave the page to show a file that missed. @param {Catalogue} catalogue */
export function dropZone({ limits }) {
  const input = h("input", { type: "file", hidden: true });
  const news = h("p", { role: "status" });
  const zone = h(
    "div",
    "drop-zone",
    h("p", {}, h("b", {}, "Drop a game here to go over it")),
    button("Choose a file", () => input.click()),
    h("p", "help", "A Bowers record, Euchre Game Notation (.egn), or a deal from Trickster Cards (PTN)."),
    h(
      "p",
      "help",
      SERVERLESS
        ? "The file stays on this device."
        : "The server keeps the file, so that you can come back to its review or share it.",
    ),
    news,
    input,
  );

  /** @param {File | undefined} file */
  async function read(file) {
    if (!file) return;
    news.className = "musing";
    fill(news, "Reading ", h("bdi", {}, file.name), "…");
    zone.scrollIntoView({ block: "nearest" });
    try {
      if (file.size > limits.file)
        throw new Error(`A file can have at most ${limits.file.toLocaleString("en")} bytes.`);
      // Or a folder, or a file that has gone, would seem to be a fault of the network.
      const contents = await file.arrayBuffer().catch(() => {
        throw new Error("The browser cannot read it. It may be a folder, or have been moved.");
      });
      /** @type {Review} */
      const review = await api("reviews", new Blob([contents]));
      fill(news);
      location.assign(to(`/review/${review.id}`));
    } catch (error) {
      news.className = "verdict";
      fill(news, h("bdi", {}, file.name), " cannot be reviewed. ", withoutSubject(reason(error)));
    }
    input.value = "";
  }

  input.addEventListener("change", () => read(input.files?.[0]));
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    addEventListener(type, (event) => {
      if (!zone.isConnected || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") void read(event.dataTransfer.files[0]);
    });
  return zone;
}
