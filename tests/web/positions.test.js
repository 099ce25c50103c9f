import assert from "node:assert/strict";
import { test } from "node:test";
import { claimSentence, completeSheet, creditProxies } from "../../src/bowers/web/table/positions.js";

const results = (...deals) => deals.map((deal) => ({ deal }));
const played = (n, seat, card) => ({ n, seat, act: "play", cards: [card], says: `{${seat}} played ${card}.` });

test("a brief position's sheet is filled out from what is known, less what was taken back", () => {
  const position = { view: { sheet: results(3, 4) }, closing: { deal: 3 } };
  completeSheet(position, results(1, 2, 3, 4, 5));
  assert.deepEqual(position.view.sheet, results(1, 2, 3, 4));
  assert.deepEqual(position.closing.sheet, results(1, 2, 3));
});

test("a move made for a player says so, in its own deal alone", () => {
  const [view, closing] = [2, 1].map((deal) => ({ deal, log: [played(7, 0, "AS"), played(8, 1, "9S")] }));
  creditProxies({ view, closing, proxies: [{ deal: 1, n: 8, seat: 1, agent: "clock" }] });
  assert.deepEqual(
    closing.log.map(({ says }) => says),
    ["{0} played AS.", "{1} played 9S (by the clock)."],
  );
  assert.equal(view.log[1].says, "{1} played 9S.");
});

test("a claim shows the claimer's cards from that move on", () => {
  const log = [played(1, 2, "9S"), played(5, 2, "JH"), played(6, 3, "TC"), played(9, 2, "JD")];
  const position = { proxies: [{ deal: 4, n: 5, seat: 2, agent: "claim" }] };
  assert.equal(claimSentence(position, { deal: 4, log }), "{2} claimed the rest, showing JH JD.");
  assert.equal(claimSentence(position, { deal: 5, log }), undefined);
});
