import assert from "node:assert/strict";
import { test } from "node:test";
import { doubtAbout, hidesWinner, leaders, mayEnd, whyNotOver } from "../../src/bowers/web/club/goal.js";
import { EIGHT_DEALS, FIVE_HUNDRED, TO_TEN } from "./support.js";

test("a game to ten may end at ten for either side, however many deals were played", () => {
  assert.equal(mayEnd(TO_TEN, [9, 9], 50), false);
  assert.equal(mayEnd(TO_TEN, [10, 0], 3), true);
  assert.equal(mayEnd(TO_TEN, [9, 13], 12), true);
  assert.equal(mayEnd(TO_TEN, [0, 0], 0), false);
});

test("five hundred may end out of the back door", () => {
  assert.equal(mayEnd(FIVE_HUNDRED, [-490, 490], 6), false);
  assert.equal(mayEnd(FIVE_HUNDRED, [40, -500], 6), true);
});

test("a game of eight deals ends by the count alone", () => {
  assert.equal(mayEnd(EIGHT_DEALS, [28, 0], 7), false);
  assert.equal(mayEnd(EIGHT_DEALS, [4, 4], 8), true);
});

test("the totals hide the winner only if both sides are home and the bidders count first", () => {
  assert.equal(hidesWinner(FIVE_HUNDRED, [500, 530]), true);
  assert.equal(hidesWinner(FIVE_HUNDRED, [490, 530]), false);
  assert.equal(hidesWinner(TO_TEN, [10, 11]), false);
});

test("the leaders are the side with more, or both", () => {
  assert.deepEqual(leaders([10, 9]), [0]);
  assert.deepEqual(leaders([-200, -40]), [1]);
  assert.deepEqual(leaders([7, 7]), [0, 1]);
});

for (const [goal, points, doubt] of [
  [TO_TEN, [13, 9], undefined],
  [TO_TEN, [0, 10], undefined],
  [TO_TEN, [14, 9], "A game to 10 does not usually go as high as 14."],
  [TO_TEN, [10, -1], "These rules do not usually go as low as −1."],
  [TO_TEN, [10, 10], "A game to 10 is over before both sides reach 10."],
  [EIGHT_DEALS, [33, 0], "A game of 8 deals does not usually go as high as 33."],
  [FIVE_HUNDRED, [520, 510], undefined],
  [FIVE_HUNDRED, [90, -740], undefined],
  [FIVE_HUNDRED, [520, -45], "Scores go in steps of 10, and −45 is not one."],
])
  test(`totals of ${points} are ${doubt ? "doubted" : "believed"}`, () =>
    assert.equal(doubtAbout(goal, points), doubt));

test("a side that is at the target without winning is told why", () => {
  assert.equal(whyNotOver(FIVE_HUNDRED, [120, 500]), "500 is not enough. A side must go out on its own bid.");
  assert.equal(whyNotOver(FIVE_HUNDRED, [120, 490]), "");
  assert.equal(whyNotOver(TO_TEN, [10, 2]), "");
});
