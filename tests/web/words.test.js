import assert from "node:assert/strict";
import { test } from "node:test";
import { capital, cardName, count, list, optionValue, reason, score, signed } from "../../src/bowers/web/lib/words.js";
import { Narrator } from "../../src/bowers/web/table/narration.js";
import { render } from "./support.js";

test("cards are named in full", () => {
  assert.deepEqual(["JD", "TS", "2C", "AH", "JK"].map(cardName), [
    "jack of diamonds",
    "ten of spades",
    "two of clubs",
    "ace of hearts",
    "joker",
  ]);
});

test("only one of a thing is singular", () => {
  assert.deepEqual(
    [0, 1, 2].map((n) => count(n, "trick")),
    ["0 tricks", "1 trick", "2 tricks"],
  );
});

test("a loss has a true minus sign", () => {
  assert.deepEqual([-40, 0, 2].map(signed), ["−40", "+0", "+2"]);
  assert.deepEqual([-40, 0, 2].map(score), ["−40", "0", "2"]);
});

test("lists and capitals read as English", () => {
  assert.deepEqual([[], ["Ann"], ["Ann", "Ben", "Cy"]].map(list), ["", "Ann", "Ann, Ben and Cy"]);
  assert.deepEqual(["", "écarté", "call-ace"].map(capital), ["", "Écarté", "Call-ace"]);
});

test("an option's value is its label, if it has one", () => {
  const said = (value) => optionValue({ value_labels: { 0: "No limit" } }, value);
  assert.deepEqual([0, 10, true, false, "constructor"].map(said), ["No limit", "10", "Yes", "No", "constructor"]);
});

test("whatever is thrown has a reason", () => {
  assert.deepEqual([new Error("No."), "No."].map(reason), ["No.", "No."]);
});

const narrator = (...names) => new Narrator({ you: { seat: 0 }, table: { seats: names.map((name) => ({ name })) } });

test("the player is You at the start of a sentence, and you within it", () => {
  const shown = (sentence) => render(narrator("Ann", "Ben").shown(sentence)).textContent;
  assert.equal(shown("{0} euchred {1}."), "You euchred Ben.");
  assert.equal(shown("{1} euchred {0}."), "Ben euchred you.");
  assert.equal(shown("Dealt by {0}."), "Dealt by you.");
});

test("cards are spoken by name, and words that only contain one are left alone", () => {
  assert.equal(
    narrator("Ann", "Ben").spoken("{1} took TH with JK. PASS"),
    "Ben took the ten of hearts with the joker. PASS",
  );
});

test("a name that looks like a card, a seat or markup is shown as typed", () => {
  const odd = narrator("Ann", "JD", "{0}", "<b>x</b>");
  assert.equal(render(odd.shown("{1}, {2} and {3}")).textContent, "JD, {0} and <b>x</b>");
  assert.equal(odd.spoken("{1} and {2}"), "JD and {0}");
});
