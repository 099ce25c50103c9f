// What the coach says of the move on the table.

import { h } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { reasons } from "../table/history.js";
import { adviceList, amount, FAULTS, gradeTag, inChances, moveName } from "./moves.js";

/** @typedef {import("./diagram.js").Scene} Scene */

/** A step's move, without any card that the reader is not to see. @param {Step} step @param {Pick<Scene, "faceUp" | "narrator">} scene */
export function madeMove({ move, view }, { faceUp, narrator }) {
  const secret = move?.match(/^(discard|give|go under) /)?.[1];
  if (secret && !faceUp(view.turn ?? 0)) return moveName(secret === "go under" ? secret : `${secret} a card`, narrator);
  return moveName(move ?? "", narrator, view);
}

const MADE_BY = {
  bot: "by the bot",
  predecessor: "by an earlier player",
  stand_in: "by the stand-in",
  clock: "by the clock",
  claim: "after a claim",
};

/** Who made a move, if its player did not. @param {Step} step */
export const madeBy = ({ made_by }) => (made_by ? ` (${MADE_BY[made_by]})` : "");

/** @param {Scene} scene @param {Result | null} result */
export function moveTitle(scene, result) {
  const { step, view, decision, narrator } = scene;
  if (!step.move || view.turn === null) return [result ? "The end of the deal" : "The file stops here"];
  return [
    h("span", {}, h("bdi", {}, narrator.name(view.turn)), ": ", madeMove(step, scene), madeBy(step)),
    decision && gradeTag(decision.grade),
  ];
}

/** @param {Scene} scene @param {Decision} decision */
function openHand({ view, narrator }, { open_hand, move }) {
  if (!open_hand) return null;
  const misere = view.contract?.misere;
  const counts = [...new Set(Object.values(open_hand))].sort((a, b) => b - a);
  /** @param {number} tricks */
  const cards = (tricks) => Object.keys(open_hand).filter((each) => open_hand[each] === tricks);
  return h(
    "div",
    "open-hand",
    h("h3", {}, "With all hands face up"),
    counts.map((tricks) =>
      h(
        "p",
        {},
        counts.length === 1
          ? "Any card"
          : cards(tricks).includes(move)
            ? h("b", {}, narrator.shown(cards(tricks).join(", ")))
            : narrator.shown(cards(tricks).join(", ")),
        `: ${misere ? "the bidder" : "this side"} takes ${count(tricks, "trick")}.`,
      ),
    ),
    h("p", "help", "The player could not know this, so it has no part in the grade."),
  );
}

/** @param {Scene} scene @param {Result | null} result @param {boolean} pending whether grades are still to come */
export function judgement(scene, result, pending) {
  const { step, view, decision, narrator, faceUp } = scene;
  const title = h("h2", {}, moveTitle(scene, result));
  if (!step.move || view.turn === null)
    return [title, ...(result ? reasons(result) : []).map((sentence) => h("p", {}, narrator.shown(sentence)))];
  if (!step.recorded)
    return [title, h("p", {}, "The file does not hold this move. It is filled in so that the deal can go on.")];
  const shows = step.shows !== "" && h("p", "help", h("b", {}, "What it shows: "), step.shows);
  if (!decision) return [title, shows, h("p", "musing", pending ? "Not graded yet…" : "There was no other move.")];
  if (decision.grade === "unknown")
    return [title, h("p", {}, "The file does not show the hand that this move was made from.")];
  const chosen = decision.advice.find(({ move }) => move === decision.move);
  // The points given up are not all charged where the score makes them matter less.
  const allowing = chosen && (decision.advice[0].points ?? 0) - (chosen.points ?? 0) > 1.05 * decision.loss + 0.005;
  const cost =
    decision.grade in FAULTS &&
    h(
      "p",
      {},
      decision.loss >= 0.005
        ? `This gave up ${amount(decision.loss, inChances(view))} on average${allowing ? ", allowing for the score" : ""}.`
        : `This gave up few points, but ${chosen?.verdict === "unconventional" ? "went against a convention" : "was wrong at the score"}.`,
    );
  const doubt =
    decision.grade === "unsure" &&
    h("p", {}, "Instinct prefers another move, but cannot be sure that this one is worse.");
  if (!faceUp(view.turn))
    return [title, shows, cost, doubt, h("p", "help", "Turn the hands face up to see this player's choices.")];
  return [title, shows, cost, doubt, ...adviceList(decision, view, narrator), openHand(scene, decision)];
}
