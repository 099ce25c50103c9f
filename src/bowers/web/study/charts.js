// The bidding charts that are shipped, each a page of its own.

import { h } from "../lib/dom.js";
import { SERVERLESS } from "../lib/urls.js";

/** @type {Record<string, string>} */
const CHARTS = { euchre: "Print the bidding chart", "five-hundred": "Print the chart of openings" };

/** A link to a game's chart for the usual rules, if it has one. @param {string} game */
export function chartLink(game) {
  const page = `charts/${game}-chart.html`;
  const href = SERVERLESS ? new URL(`../${page}`, import.meta.url).href : `/static/${page}`;
  return game in CHARTS && h("a", { class: "link", href, target: "_blank" }, CHARTS[game]);
}
