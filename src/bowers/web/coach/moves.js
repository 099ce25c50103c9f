// Moves, and the coach's opinion of them, in a player's words.

import { tileMoveName } from "../eureka/labels.js";
import { classes, h } from "../lib/dom.js";
import { capital, count, list, SUITS } from "../lib/words.js";
import { bidSign } from "../table/seats.js";

/** @typedef {import("../table/narration.js").Narrator} Narrator */

/** @type {Record<string, (words: string[]) => string>} */
const SAYINGS = {
  order: ([alone]) => (alone ? "Go alone" : "Order it up"),
  make: ([trump, alone]) => `Make ${SUITS[trump]}${alone ? ", alone" : ""}`,
  call: ([called]) => (called in SUITS ? `Call the best of ${SUITS[called]}` : `Call ${called}`),
  draw: ([number]) => (number ? `Change ${count(Number(number), "card")}` : "Draw"),
  king: () => "He marked the king",
  alone: () => "Play alone",
  partner: ([seat]) => `Take {${seat}} as partner`,
  JK: ([suit]) => (suit ? `Lead JK, calling ${SUITS[suit]}` : "Play JK"),
};

/** @param {string} move @param {Narrator} narrator @param {Moment} [view] the position, for words that depend on it */
export function moveName(move, narrator, view) {
  const [verb, ...words] = move.split(" ");
  if (verb === "bid") return ["Bid ", ...bidSign(move)];
  if (move === "order" && view && view.turn === view.dealer) return ["Take it up"];
  const table = /** @type {EurekaView | undefined} */ (view)?.table;
  if (table?.letters) return narrator.shown(tileMoveName(table, move));
  const plain = /^[A-Z\d]{2}$/.test(move) ? `Play ${move}` : capital([verb, ...words].join(" "));
  return narrator.shown(SAYINGS[verb]?.(words) ?? plain);
}

/** As chess players mark them. @type {Partial<Record<Grade, string>>} */
export const FAULTS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Grade} grade */
export const gradeName = (grade) =>
  grade === "unknown" ? "Not graded" : grade === "unsure" ? "Not sure" : capital(grade);

/** @param {Grade} grade */
export const gradeTag = (grade) => h("span", `grade ${grade}`, gradeName(grade));

/** Points to as many places as are worth reading. @param {number} points */
export const figure = (points) => Math.abs(points).toFixed(Math.abs(points) >= 20 ? 0 : Math.abs(points) >= 3 ? 1 : 2);

/** A game without tricks is one deal, so a move's value is its chance of winning. @param {Moment} view */
export const inChances = (view) => !("tricks" in view.table);

/** @param {number} points @param {boolean} chances */
export const amount = (points, chances) =>
  chances ? `${Math.abs(100 * points).toFixed(0)}% of a win` : `${figure(points)} points`;

/** A move, or the whole of the discard or choice of partners that it begins. @param {Pick<Advice, "move" | "plan">} choice @param {Narrator} narrator @param {Moment} view */
export function planName({ move, plan }, narrator, view) {
  if (plan.length < 2 || inChances(view)) return moveName(move, narrator, view);
  const named = plan.flatMap((each) => each.split(" ").slice(1));
  return narrator.shown(
    move.startsWith("partner")
      ? `Take ${list(named.map((seat) => `{${seat}}`))} as partners`
      : `${capital(move.split(" ")[0])} ${list(named)}`,
  );
}

/** @param {Advice} choice */
export const figures = ({ reason }) => h("p", "odds", reason.replace(/-(?=\d)/g, "−"));

/** The other choices that are worth listing, and the one `made`. @param {Advice[]} advice @param {string} [made] */
export const alternatives = ([, ...rest], made) => rest.filter(({ move, listed }) => listed || move === made);

/**
 * One choice, the coach's verdict and its reason.
 * @param {Advice} choice @param {{first?: boolean, made?: boolean}} marks @param {Moment} view @param {Narrator} narrator
 */
export function adviceItem(choice, { first, made }, view, narrator) {
  return h(
    "li",
    classes("", { recommended: first, made }),
    h("b", {}, planName(choice, narrator, view), made && h("small", {}, " (chosen)")),
    h("span", "standing", choice.standing),
    !["About as good.", choice.reason].includes(choice.why) && h("p", {}, choice.why),
    figures(choice),
  );
}

/** @param {number} choices */
const unlisted = (choices) => choices > 0 && h("p", "help", `And ${count(choices, "other choice")}.`);

/**
 * The choices, the recommended one first.
 * @param {{advice: Advice[], choices: number, move?: string}} found `move` is the one that was made
 * @param {View} view @param {Narrator} narrator
 */
export const adviceList = ({ advice, choices, move }, view, narrator) => [
  h(
    "ol",
    "choices",
    [advice[0], ...alternatives(advice, move)].map((choice, place) =>
      adviceItem(choice, { first: place === 0, made: choice.move === move }, view, narrator),
    ),
  ),
  unlisted(choices - advice.length),
];

/** All but the recommended one. @param {{advice: Advice[], choices: number}} found @param {View} view @param {Narrator} narrator */
export const otherChoices = ({ advice, choices }, view, narrator) => [
  h(
    "ol",
    "choices",
    alternatives(advice).map((choice) => adviceItem(choice, {}, view, narrator)),
  ),
  unlisted(choices - advice.length),
];
