// What every table did with the same cards.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, signed } from "../lib/words.js";
import { ledger, named, pair, paper, showPage } from "./widgets.js";

/** @param {number} percent */
const percentage = (percent) => `${Math.round(10 * percent) / 10}%`;

/** @param {Comparison} comparison @param {boolean} solo whether one person sat at each table, with bots
 * @param {number} [ours] the side from which it is all seen */
export function compared({ tables, top, played }, solo, ours = 0) {
  /** @param {ComparedTable} table */
  const who = ({ names }) => (solo ? named(names[0]) : pair(names, ours));
  /** @param {ComparedTable} table @param {number} deal */
  const earned = ({ matchpoints }, deal) =>
    ours ? Math.round(100 * (top - matchpoints[deal])) / 100 : matchpoints[deal];
  /** @param {number} deal */
  const counts = (deal) => tables.some(({ matchpoints }) => deal < matchpoints.length);
  /** @param {number} side */
  const ranking = (side) =>
    ledger(
      [solo ? "Player" : side === ours ? "With the same cards" : "Their opponents", "Score"],
      (side ? tables.toReversed() : tables).map((table) => ({
        mine: table.mine && side === ours,
        cells: [
          solo ? [`${table.place}. `, who(table)] : pair(table.names, side),
          table.percent === null ? "–" : percentage(side ? 100 - table.percent : table.percent),
        ],
      })),
    );
  const deals = Array.from({ length: Math.max(0, ...tables.map(({ boards }) => boards.length)) }, (_, deal) => {
    const rows = tables
      .filter(({ boards }) => boards[deal])
      .sort((a, b) => earned(b, deal) - earned(a, deal))
      .map((table) => {
        const { maker, contract, tricks, points, headline } = table.boards[deal];
        const story = maker === null ? headline : `${table.names[maker]}: ${contract}, ${count(tricks, "trick")}`;
        const href = `/review/${table.code}#deal=${deal + 1}${table.mine ? "" : `&seat=${ours}`}`;
        return {
          mine: table.mine,
          cells: [
            h("a", { class: "pad-line", href }, who(table), h("small", {}, named(story))),
            signed(points[ours] - points[1 - ours]),
            ...(counts(deal) ? [earned(table, deal)] : []),
          ],
        };
      });
    return paper(
      `Deal ${deal + 1}`,
      ledger(["Tap to review", "Net", ...(counts(deal) ? [`Of ${top}`] : [])], rows),
      played > 1 && !counts(deal) && h("p", "help", "Only one table played this deal, so it does not count."),
    );
  });
  return [
    played > 1 &&
      paper(
        "Matchpoints",
        ranking(ours),
        !solo && ranking(1 - ours),
        h("p", "help", "On each deal you get 2 for every score with the same cards that you beat, and 1 for a tie."),
        played > tables.length && h("p", "help", `These are the best of ${played}.`),
      ),
    ...deals,
  ];
}

/** @param {Evening} evening */
export async function showDeals({ code }) {
  const given = new URLSearchParams(location.search);
  const [round, side] = [Number(given.get("round")) || 1, Number(given.get("side") === "1")];
  /** @type {Comparison} */
  const comparison = await api(`evenings/${code}/rounds/${round}/deals`);
  const back = h("a", { class: "link", href: `/e/${code}` }, "Back to the evening");
  showPage(`The deals of round ${round}`, back, compared(comparison, false, side));
}
