// Games won in a circle.

import { dated, ledger, named, together } from "../club/widgets.js";
import { h } from "../lib/dom.js";

/** @param {number} wins a draw is half */
const halves = (wins) => (wins === 0.5 ? "½" : String(wins).replace(".5", "½"));

/** @param {CircleTally} tally */
export const latestTitle = ({ tonight, ended }) => (tonight ? "Tonight" : `Last time, ${dated(ended)}`);

/** The latest evening in a line. @param {Circle} circle */
export function tallyLine({ tallies: [tally] }) {
  if (!tally) return "No game has been finished yet.";
  const { members } = tally.latest;
  return [
    `${latestTitle(tally)}: `,
    members.flatMap(({ name, wins }, n) => [n > 0 && ", ", named(name), ` ${halves(wins)}`]),
  ];
}

/** @param {Wins} wins @param {boolean} withRatings */
export const winsTables = ({ members, partnerships }, withRatings) => [
  ledger(
    ["Player", "Won", "Played", ...(withRatings ? ["Rating"] : [])],
    members.map(({ name, wins, games, rating }) => ({
      cells: [named(name), h("b", {}, halves(wins)), games, ...(withRatings ? [rating] : [])],
    })),
  ),
  partnerships.length > 0 &&
    ledger(
      ["Partners", "Won", "Played"],
      partnerships.map(({ names, wins, games }) => ({ cells: [together(names), h("b", {}, halves(wins)), games] })),
    ),
];
