// The proof of fair deals. The browser notes what it saw and sent on sitting down, so as not to take the server's word.

import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { randomHex, recall, remember } from "../lib/store.js";
import { reason } from "../lib/words.js";

const KEPT = 200;

/** @typedef {{code: string, commitment: string, entropy: string}} Receipt */

/** @returns {Receipt[]} */
const receipts = () => Object.values(recall("receipts", []));

/** This browser's share of a table's randomness. @param {Table} table */
export function entropyFor({ code, fairness, status }) {
  if (!fairness || status !== "waiting") return randomHex(16);
  const known = receipts().find((receipt) => receipt.code === code);
  if (known) return known.entropy;
  const entropy = randomHex(16);
  remember("receipts", [...receipts().slice(-KEPT), { code, commitment: fairness.commitment, entropy }]);
  return entropy;
}

/** @param {import("./room.js").Room} room */
function ownChecks({ table: { code, fairness, seats }, you }) {
  const receipt = receipts().find((each) => each.code === code);
  if (!receipt || !fairness || you.seat === null || seats[you.seat].since || seats[you.seat].companion) return [];
  return [
    {
      ok: receipt.commitment === fairness.commitment,
      text: "The commitment is the one this browser saw before you sat down.",
    },
    { ok: fairness.entropy.includes(receipt.entropy), text: "This browser's own randomness went into the shuffle." },
  ];
}

/** @param {import("./room.js").Room} room */
export async function showFairness(room) {
  const { code, status, fairness, duplicate } = room.table;
  if (!fairness) {
    const words = duplicate
      ? "Other tables play these same deals, so they were shuffled before anyone sat down, and have no proof."
      : "This table plays a known deal again, so it has no proof of fair dealing. Later deals are shuffled afresh.";
    dialog("Fair deals", h("p", {}, words));
    return;
  }
  const outcome = h(
    "div",
    { role: "status" },
    status === "over"
      ? "Dealing every hand again…"
      : "When the game is over the secret is shown, and this page deals every hand again from it.",
  );
  const figures = [
    ["Commitment", fairness.commitment],
    ["Secret", fairness.secret],
    ["Seed", fairness.seed],
  ];
  dialog(
    "Fair deals",
    h(
      "p",
      {},
      "Before anyone sat down, the table drew a secret and published its hash, the commitment. Each player's browser then added randomness of its own. Every shuffle follows from these.",
    ),
    outcome,
    h(
      "dl",
      "figures",
      figures.map(([name, value]) => value && [h("dt", {}, name), h("dd", {}, h("code", {}, value))]),
    ),
    h(
      "p",
      "help",
      "To check without this server, download the record and run ",
      h("code", {}, "bowers verify"),
      " on it.",
    ),
  );
  if (status !== "over") return;
  try {
    /** @type {{fair: boolean, checks: {ok: boolean, text: string}[], taken_back: string[]}} */
    const proof = await api(`tables/${code}/verify`);
    const checks = [...ownChecks(room), ...proof.checks];
    const fair = `The deals were fair${proof.taken_back.length > 0 ? ", but moves were taken back" : ""}`;
    fill(
      outcome,
      h("h3", {}, proof.fair && checks.every(({ ok }) => ok) ? fair : "The proof fails"),
      proof.taken_back.map((remark) => h("p", {}, remark)),
      h(
        "ul",
        "checks",
        checks.map(({ ok, text }) => h("li", ok ? "" : "verdict", h("b", {}, ok ? "✓ " : "Failed: "), text)),
      ),
    );
  } catch (error) {
    fill(outcome, reason(error));
  }
}
