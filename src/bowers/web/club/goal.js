// What a game's totals can and cannot say. The figures come from the game; only the server knows for certain.

import { count, score } from "../lib/words.js";

/** @param {Goal} goal @param {number[]} points */
const eitherHome = ({ target }, points) => target > 0 && Math.max(...points) >= target;

/** Whether a game may be over at these totals. @param {Goal} goal @param {number[]} points @param {number} played */
export const mayEnd = (goal, points, played) =>
  eitherHome(goal, points) ||
  (goal.floor > 0 && Math.min(...points) <= -goal.floor) ||
  (goal.deals > 0 && played >= goal.deals);

/** @param {Goal} goal @param {number[]} points */
const bothHome = ({ target }, points) => target > 0 && Math.min(...points) >= target;

/** Whether the side with fewer points may have won. @param {Goal} goal @param {number[]} points */
export const hidesWinner = (goal, points) => goal.bidder_first && bothHome(goal, points);

/** The side with more, or both. @param {number[]} points */
export const leaders = ([ours, theirs]) => (ours === theirs ? [0, 1] : [Number(theirs > ours)]);

/** Why these totals look like a slip, if they do. @param {Goal} goal @param {number[]} points */
export function doubtAbout(goal, points) {
  const { target, deals, least, most, step } = goal;
  const game = target > 0 ? `A game to ${target}` : `A game of ${count(deals, "deal")}`;
  const [lowest, highest] = [Math.min(...points), Math.max(...points)];
  if (most !== null && highest > most) return `${game} does not usually go as high as ${score(highest)}.`;
  if (least !== null && lowest < least) return `These rules do not usually go as low as ${score(lowest)}.`;
  if (!goal.both_reach && bothHome(goal, points)) return `${game} is over before both sides reach ${target}.`;
  const odd = points.find((each) => each % step !== 0);
  if (odd !== undefined) return `Scores go in steps of ${step}, and ${score(odd)} is not one.`;
}

/** For a game that should have been played out. @param {Goal} goal @param {number[]} points */
export function doubtAboutEnding(goal, points) {
  if (goal.target > 0 && goal.deals === 0 && !mayEnd(goal, points, 0))
    return `Neither side has reached ${goal.target}. Did play stop early?`;
}

/** Why a side that has reached the target has not won. @param {Goal} goal @param {number[]} points */
export const whyNotOver = (goal, points) =>
  eitherHome(goal, points) && goal.proviso ? `${goal.target} is not enough. ${goal.proviso}` : "";
