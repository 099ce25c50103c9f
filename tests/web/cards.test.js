import assert from "node:assert/strict";
import { test } from "node:test";
import { backs, card, fan, ink, suit } from "../../src/bowers/web/lib/cards.js";

test("a card takes its suit's ink, and the joker is no jack", () => {
  assert.deepEqual(["JH", "TS", "JK", null].map(ink), ["suit-H", "suit-S", "suit-JK", "back"]);
});

test("a face has a name, and a back says nothing", () => {
  assert.equal(card("QC").getAttribute("aria-label"), "queen of clubs");
  assert.equal(card(null).getAttribute("aria-hidden"), "true");
  assert.equal(card(null).dataset.card, undefined);
  assert.equal(suit("NT").getAttribute("aria-label"), "no-trumps");
});

test("every card has a drawing of its own, made once", () => {
  const pack = [..."23456789TJQKA"].flatMap((rank) => [..."SHDC"].map((sign) => rank + sign));
  const drawings = [...pack, "JK", null, ...pack].map((name) => {
    const symbols = document.querySelectorAll(card(name).querySelector("use").getAttribute("href"));
    assert.equal(symbols.length, 1);
    assert.doesNotMatch(symbols[0].innerHTML, /undefined|NaN/);
    return symbols[0].innerHTML;
  });
  assert.equal(new Set(drawings).size, 54);
});

test("a fan is spread evenly about its middle", () => {
  const places = ({ children }) => [...children].map(({ style }) => Number(style.getPropertyValue("--at")));
  assert.deepEqual(places(fan(["9S", "TS", "JS"])), [-1, 0, 1]);
  assert.deepEqual(places(backs(4)), [-1.5, -0.5, 0.5, 1.5]);
  assert.deepEqual(places(backs(0)), []);
});
