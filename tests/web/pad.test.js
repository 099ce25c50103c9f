import assert from "node:assert/strict";
import { test } from "node:test";
import { lineFor, linesFor, outcome, sameDeals, tallyOf, told, written } from "../../src/bowers/web/club/pad.js";
import { CONTRACTS, entry, FIVE_HUNDRED, render, TO_TEN } from "./support.js";

const NAMES = ["Ann", "Ben", "Cy", "Di"];
const GAME = [
  entry(0, "With partner", 3), // 1 to 0
  entry(1, "With partner", 5), // 1 to 2
  entry(3, "Alone", 5), // 1 to 6
  entry(null, "Thrown in", 0),
  entry(1, "Alone", 2), // 3 to 6
  entry(2, "Alone", 4), // 4 to 6
  entry(2, "With partner", 0), // 4 to 8
];

test("a deal's points go to the maker's side, and a euchre's to the other", () => {
  const points = (maker, tricks) => lineFor(CONTRACTS, entry(maker, "With partner", tricks)).points.join("-");
  assert.deepEqual(
    [0, 1, 2, 3].map((maker) => points(maker, 3)),
    ["1-0", "0-1", "1-0", "0-1"],
  );
  assert.deepEqual(
    [0, 1, 2, 3].map((maker) => points(maker, 2)),
    ["0-2", "2-0", "0-2", "2-0"],
  );
});

test("the totals add up, and only a lone march counts as a lone hand", () => {
  const { points, lones } = tallyOf(linesFor(CONTRACTS, GAME));
  assert.deepEqual(points, [4, 8]);
  assert.deepEqual(lones, [0, 0, 0, 1]);
  assert.deepEqual(tallyOf([]).points, [0, 0]);
});

test("a deal that these rules do not have makes no line", () => {
  assert.deepEqual(linesFor(CONTRACTS, [entry(0, "Misère", 0), entry(0, "Alone", 6)]), []);
});

test("a deal is added, changed or rubbed out on a copy of the pad", () => {
  const [a, b, c] = GAME;
  const pad = Object.freeze([a, b]);
  assert.deepEqual(written(pad, 3, c), [a, b, c]);
  assert.deepEqual(written(pad, 1, c), [c, b]);
  assert.deepEqual(written(pad, 2, null), [a]);
});

test("pads are the same only with the same deals in the same order", () => {
  const [a, b] = GAME;
  assert.ok(sameDeals([a, b], [{ tricks: 3, contract: "With partner", maker: 0 }, b]));
  for (const other of [
    [b, a],
    [a],
    [{ ...a, maker: 2 }, b],
    [{ ...a, tricks: 4 }, b],
    [{ ...a, contract: "Alone" }, b],
  ])
    assert.ok(!sameDeals([a, b], other));
});

test("a line names its maker, if it has one", () => {
  assert.equal(told(NAMES, entry(0, "Alone", 1)), "Ann: alone, 1 trick");
  assert.equal(told(NAMES, entry(null, "Thrown in", 0)), "Thrown in");
});

test("a win from behind is explained", () => {
  const said = (goal, points, winners) => render(outcome(goal, NAMES, { points, winners })).textContent;
  assert.equal(said(TO_TEN, [3, 4], []), "");
  assert.equal(said(TO_TEN, [8, 8], [0, 1]), "The game is drawn.");
  assert.match(said(FIVE_HUNDRED, [500, 530], [1]), /^Ben.+Di win\.$/);
  assert.match(said(FIVE_HUNDRED, [500, 530], [0]), /^Ann.+Cy win\. Both sides reached 500/);
});
