// Which of the club's pages an address means. Each is run only when wanted.

import { api } from "../lib/api.js";

export const CLUB_PAGES = ["club", "e", "d", "pad", "chart"];

/** @param {Catalogue} catalogue @param {string[]} path */
export async function showClubPage(catalogue, [page, code, part]) {
  if (page === "pad") return (await import("./standalone-pad.js")).showPad(catalogue);
  if (page === "chart") return (await import("./print.js")).showChart();
  if (page === "club" && code) return (await import("./season.js")).showClub(catalogue, code);
  if (page === "club") return (await import("./new-evening.js")).showNewEvening(catalogue);
  if (page === "d" && code) return (await import("./challenge.js")).showChallenge(catalogue, code);
  if (page === "d") return (await import("./challenge.js")).showChallenges(catalogue);
  /** @type {Evening} */
  const evening = await api(`evenings/${code}`);
  if (part === "wall") return (await import("./wall.js")).showWall(evening);
  if (part === "print") return (await import("./print.js")).showPrinting(evening);
  if (part === "deals") return (await import("./comparison.js")).showDeals(evening);
  return (await import("./evening-page.js")).showEvening(catalogue, evening);
}
