import assert from "node:assert/strict";
import { test } from "node:test";
import { merged, settingsDiffer } from "../../src/bowers/web/offline/merge.js";
import { entry } from "./support.js";

const saved = (...sets) => ({
  rules: {
    version: 1,
    kept: sets.map(([name, target]) => ({ name, game: "euchre", preset: "modern", players: 4, options: { target } })),
  },
});
const pad = (...tricks) => ({ version: 1, entries: tricks.map((n) => entry(0, "Alone", n)), won: [0, 0] });

test("a setting that the device lacks is taken, and one that it has only if the player chooses", () => {
  const [ours, theirs] = [
    { name: "Ann", speed: 0, colour: "" },
    { name: "Ben", speed: 1, colour: "red", sound: false },
  ];
  assert.deepEqual(merged(ours, theirs, false), { colour: "red", sound: false });
  assert.deepEqual(merged(ours, theirs, true), theirs);
});

test("the player is asked only about settings that both have and that differ", () => {
  assert.ok(settingsDiffer({ name: "Ann" }, { name: "Ben" }));
  assert.ok(!settingsDiffer({ name: "" }, { name: "Ben" }));
  assert.ok(!settingsDiffer({ preferences: { speed: 1, sound: true } }, { preferences: { sound: true, speed: 1 } }));
  assert.ok(!settingsDiffer({ token: "a", pad: pad(3) }, { token: "b", pad: pad(4) }));
});

test("another device's token and passing notes are never taken", () => {
  assert.deepEqual(merged({}, { token: "b", arriving: { code: "ABCD" }, tap: {}, name: null }, true), {});
});

test("other rules under a name in use get the first free number, and only once", () => {
  const [ours, theirs] = [saved(["Ours", 5], ["Ours (2)", 7]), saved(["ours", 11], ["Ours (2)", 7])];
  const once = merged(ours, theirs, true);
  assert.deepEqual(once, saved(["Ours", 5], ["Ours (2)", 7], ["ours (3)", 11]));
  assert.deepEqual(merged(once, theirs, true), once);
});

test("a numbered name is still of at most 40 letters", () => {
  const long = "x".repeat(40);
  assert.equal(merged(saved([long, 5]), saved([long, 7]), false).rules.kept[1].name, `${"x".repeat(36)} (2)`);
});

test("the device's pad stays open, and the backup's join its earlier games unless blank or known", () => {
  const betweenGames = { ...pad(), won: [1, 0] };
  const ours = { pad: { ...pad(3), earlier: [pad(4)] } };
  const theirs = { pad: { ...pad(5), earlier: [pad(3), pad(4), pad(), betweenGames, pad(5)] } };
  assert.deepEqual(merged(ours, theirs, true).pad, { ...pad(3), earlier: [pad(4), pad(5), betweenGames] });
  assert.deepEqual(merged({}, theirs, false), theirs);
});

test("the device's own receipt for a table is the one kept", () => {
  const receipt = (code, from) => ({ code, from });
  const { receipts } = merged(
    { receipts: [receipt("A", "here")] },
    { receipts: [receipt("A", "there"), null, receipt("B", "there")] },
    true,
  );
  assert.deepEqual(receipts, [receipt("B", "there"), receipt("A", "here")]);
});

test("what a newer version stored, or no browser could have, is refused", () => {
  assert.throws(() => merged({ pad: pad(3) }, { pad: { version: 2 } }, false), /newer Bowers/);
  assert.throws(() => merged({}, { rules: { version: 2 } }, false), /newer Bowers/);
  assert.throws(() => merged({}, { ...Array(1001).fill(0) }, false), /more than a backup can/);
});
