import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox } from "../../src/bowers/web/club/outbox.js";
import { Refusal } from "../../src/bowers/web/lib/api.js";
import { settled } from "./support.js";

/** An outbox whose socket leaves each message unanswered until the test calls its `accept` or `refuse`. */
function open(code = "ABCD") {
  const sent = [];
  const send = (_, fields) =>
    new Promise((resolve, reject) => {
      const after = (answer) => {
        answer();
        return settled();
      };
      const refuse = (error, why = "") => after(() => reject(new Refusal(error, why)));
      sent.push({ ...fields, accept: () => after(resolve), refuse });
    });
  return { sent, outbox: new Outbox(code, { send }, () => {}) };
}

const commands = (items) => items.map(({ command }) => command);

test("scores go one at a time, in order, and each stays until it is accepted", async () => {
  const { outbox, sent } = open();
  outbox.post("first", "");
  outbox.post("second", "");
  assert.deepEqual(commands(sent), ["first"]);
  assert.deepEqual(commands(outbox.waiting), ["first", "second"]);
  await sent[0].accept();
  assert.deepEqual(commands(outbox.waiting), ["second"]);
  await sent[1].accept();
  assert.deepEqual(outbox.items, []);
  assert.notEqual(sent[0].once, sent[1].once);
});

for (const error of ["offline", "too_fast", "storage", "full"])
  test(`after "${error}" a score is sent again under the same name, and none overtakes it`, async (t) => {
    t.mock.timers.enable({ apis: ["setTimeout"] });
    const { outbox, sent } = open();
    outbox.post("first", "");
    outbox.post("second", "");
    await sent[0].refuse(error, "Not now.");
    assert.equal(sent.length, 1);
    assert.equal(outbox.delay, error === "offline" ? "" : "Not now.");
    t.mock.timers.runAll();
    assert.deepEqual([sent[1].command, sent[1].once], ["first", sent[0].once]);
    await sent[1].accept();
    assert.equal(outbox.delay, "");
  });

test("a refused score is kept with its reason until it is read, and holds up no other", async () => {
  const { outbox, sent } = open();
  for (const command of ["first", "second"]) outbox.post(command, "");
  await sent[0].refuse("stale", "The pad has changed.");
  await sent[1].refuse("forbidden", "Not your table.");
  const refusals = () => outbox.items.map(({ refused, stale }) => [refused, stale]);
  assert.deepEqual(refusals(), [
    ["The pad has changed.", true],
    ["Not your table.", false],
  ]);
  await outbox.send();
  assert.equal(sent.length, 2);
  outbox.discard(sent[0].once);
  assert.deepEqual(refusals(), [["Not your table.", false]]);
});

test("a score that an earlier page stored is sent, to its own evening alone", () => {
  localStorage.setItem("bowers.outbox.ABCD", '[{"once":"0123","command":"first","says":"Deal 1"}]');
  const [ours, another] = [open(), open("WXYZ")];
  for (const { outbox } of [ours, another]) void outbox.send();
  assert.deepEqual(
    ours.sent.map(({ once }) => once),
    ["0123"],
  );
  assert.deepEqual(another.sent, []);
});

test("a score from a second tab is not lost when the first tab's is accepted", async () => {
  const [one, other] = [open(), open()];
  one.outbox.post("first", "");
  other.outbox.post("second", "");
  await one.sent[0].accept();
  assert.deepEqual(commands(other.outbox.waiting), ["second"]);
});
