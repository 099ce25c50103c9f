// What a study has found, as the page shows it.

import { h } from "../lib/dom.js";
import { capital } from "../lib/words.js";

/** @param {number} part @param {string} things */
const share = (part, things) =>
  part >= 0.001
    ? `${Number((100 * part).toPrecision(3))}% of ${things}`
    : `1 in ${Math.round(1 / part).toLocaleString("en")} ${things}`;

/** @param {number} number @param {number} places */
const fixed = (number, places) => number.toFixed(places).replace("-", "−");

/** @param {number} part */
const percent = (part) => `${fixed(100 * part, 1)}%`;

/** @param {Studied} found */
export function findings(found) {
  const [best, ...others] = found.moves;
  const places = found.moves.some(({ error }) => error >= 0.3) ? 0 : 2;
  const byGame = found.ranked_by === "game";
  /** The gap to the best, and the ends of its interval. @param {StudiedMove} move */
  function behind(move) {
    const gap = /** @type {StudiedDifference} */ (
      found.differences.find((each) => each.move === best.move && each.against === move.move)
    );
    return byGame ? [gap.game, gap.game_low, gap.game_high] : [gap.points, gap.low, gap.high];
  }
  /** @param {StudiedMove} move */
  function row(move) {
    const gap = move === best ? [] : behind(move).map((each) => (byGame ? percent(each) : fixed(each, places)));
    const carried = move.carried_out < 1 && `carried out in ${Math.round(100 * move.carried_out)}%`;
    const points = `${move.points > 0 ? "+" : ""}${fixed(move.points, places)}`;
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, capital(move.move), carried && h("small", {}, carried)),
      h("td", {}, points, h("small", {}, `±${fixed(move.error, places)}`)),
      h("td", {}, percent(move.game)),
      h("td", {}, gap[0], gap.length > 0 && h("small", {}, `${gap[1]} to ${gap[2]}`)),
    );
  }
  const close = others.filter((move) => behind(move)[1] <= 0).map(({ move }) => move);
  const headings = ["Move", "Points", "Game", "Behind"].map((name) => h("th", { scope: "col" }, name));
  return [
    h("h2", {}, capital(best.move)),
    close.length > 0 && h("p", "hint", `Too close to call with ${close.join("; ")}.`),
    h(
      "p",
      {},
      `${found.hand} is ${share(found.frequency, "hands")}.`,
      found.holds.length > 0 && ` The other hands fit in ${share(found.conditions, "deals")}.`,
      found.kept < 1 && ` ${share(found.kept, "deals")} with such cards went this way.`,
    ),
    h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, found.moves.map(row))),
    h(
      "p",
      "help",
      `${found.deals.toLocaleString("en")} deals. ± is one standard error. Behind is the gap in `,
      `${byGame ? "the chance of the game" : "points"} to the first move on the same deals, with its 95% interval.`,
    ),
    ...found.notes.map((note) => h("p", "help", note)),
  ];
}
