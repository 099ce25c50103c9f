import assert from "node:assert/strict";
import { test } from "node:test";
import { pointOut } from "../../src/bowers/web/coach/rings.js";
import { h } from "../../src/bowers/web/lib/dom.js";
import { render } from "./support.js";

test("a hint rings as many copies of a card as it uses, and none for a call", () => {
  const cards = ["JH", "JH", "9C"].map((card) => h("button", { "data-card": card }));
  const stage = render(h("div", "hand", cards));
  function ringed(kind, plan) {
    pointOut(stage, plan, { table: { tricks: [] }, decision: { kind } });
    return cards.map(({ dataset }) => "advised" in dataset);
  }
  assert.deepEqual(ringed("give", ["give JH", "give JH"]), [true, true, false]);
  assert.deepEqual(ringed("play", ["JH"]), [true, false, false]);
  assert.deepEqual(ringed("call", ["call 9C"]), [false, false, false]);
});
