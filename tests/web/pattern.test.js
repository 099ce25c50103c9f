import assert from "node:assert/strict";
import { test } from "node:test";
import { parts } from "../../src/bowers/web/study/pattern.js";

test("a pattern is parted into the same cards however it is typed", () => {
  for (const typed of [
    "jh, 10h, xs, ?, ?",
    "J♥️ 10♥ x♠ ？ ?",
    "the Jack of Hearts, ten of hearts, xS ?? ??",
    "JH10HxS ? ?",
    "HJ 10-h Sx ? ?",
  ])
    assert.deepEqual(parts(typed), { cards: ["JH", "TH", "xS", "?", "?"], rest: "" }, typed);
});

test("runs, choices and what cannot be read each keep their places", () => {
  assert.deepEqual(parts("joker xx ???").cards, ["JK", "x", "x", "?", "?", "?"]);
  assert.deepEqual(parts("AH / KH right six of clubs").cards, ["AH/KH", "right", "6C"]);
  assert.deepEqual(parts("AS ?, and no aces"), { cards: ["AS", "?"], rest: "and no aces" });
});
