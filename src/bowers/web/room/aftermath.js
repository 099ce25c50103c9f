// What a finished game has changed: a circle's tally, or a rating.

import { tallyLine } from "../circle/tally.js";
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { count, signed } from "../lib/words.js";

const [PAUSE, TRIES] = [700, 4];

/** @param {RatedResult} rated */
function ratingLine({ result, rating, change, needed }) {
  if (result === "excused") return "Your partner left, so this game does not count against you.";
  const counted = `This counts as ${{ won: "a win", lost: "a loss", drew: "a draw" }[result]}.`;
  if (rating === null) return `${counted} Your rating is shown after ${count(needed, "more game")}.`;
  return `${counted} Your rating is ${rating} (${signed(change ?? 0)}).`;
}

/** The server rates a game just after it ends. @param {string} code @returns {Promise<string>} */
async function ownResult(code, tries = TRIES) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  return api(`tables/${code}/rating`).then(ratingLine, () =>
    tries > 1 ? ownResult(code, tries - 1) : "You came after the first deal, so this game is not rated for you.",
  );
}

/** @param {import("./room.js").Room} room */
export function aftermath({ table, you }) {
  const line = h("p", { class: "help aftermath", role: "status" });
  if (table.circle)
    api(`circles/${table.circle}`).then(
      (circle) => fill(line, tallyLine(circle)),
      () => {},
    );
  else if (!table.open || you.seat === null) return undefined;
  else if (table.rated) void ownResult(table.code).then((words) => fill(line, words));
  else fill(line, "This game was not rated: that takes people on two sides, each from an address of his own.");
  return line;
}
