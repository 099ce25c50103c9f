import assert from "node:assert/strict";
import { test } from "node:test";
import { moveEntry } from "../../src/bowers/web/coach/move-entry.js";
import { Narrator } from "../../src/bowers/web/table/narration.js";
import { buttonNamed, buttons, render } from "./support.js";

const narrator = new Narrator({ you: { seat: 0 }, table: { seats: [{ name: "Ann" }, { name: "Ben" }] } });

function enter(told, next) {
  let changes;
  const whole = next && { view: { turn: 1, dealer: 0, table: {} }, calls: [], cards: [], moves: [], ...next };
  const element = render(moveEntry({ moves: "", drawn: "", ...told }, whole, narrator, (made) => (changes = made)));
  function press(name) {
    (element.querySelector(`[data-move="${name}"]`) ?? buttonNamed(element, name)).click();
    return changes;
  }
  return { element, press };
}

test("at the start there is nothing to take back", () => {
  const { element, press } = enter({}, { moves: ["pass", "order", "order alone"] });
  assert.equal(element.querySelector("h3").textContent, "To go further: what did Ben do?");
  assert.deepEqual(buttons(element), ["Pass", "Order it up", "Go alone"]);
  assert.deepEqual(press("Go alone"), { moves: "order alone" });
});

test("a tap follows the moves that were typed, however they were separated", () => {
  const { press } = enter({ moves: " pass;pass\nmake H,, " }, { moves: ["AS"] });
  assert.deepEqual(press("AS"), { moves: "pass, pass, make H, AS" });
  assert.deepEqual(press("Take back"), { moves: "pass, pass" });
});

test("in the middle of a draw, taps add and take back cards and leave the moves alone", () => {
  const { press } = enter({ moves: "propose, accept", drawn: "7S, 8S" }, { cards: ["9S"] });
  assert.deepEqual(press("9S"), { drawn: "7S 8S 9S" });
  assert.deepEqual(press("Take back"), { drawn: "7S" });
  assert.deepEqual(press("Start again"), { moves: "", drawn: "" });
});

test("moves that cannot be can still be taken back", () => {
  const { element, press } = enter({ moves: "pass, nonsense" }, undefined);
  assert.deepEqual(buttons(element), ["Take back", "Start again"]);
  assert.deepEqual(press("Take back"), { moves: "pass" });
});
