// Ringing what the coach advises: a card, a seat, a bid or any other button, or in Eureka the tiles.

import { numbers } from "../eureka/labels.js";
import { findAll } from "../lib/dom.js";
import { inChances } from "./moves.js";

/** @param {string} move @param {View} view */
function cardPieces(move, view) {
  const [verb, ...words] = move.split(" ");
  const buttons = [`[data-move="${move}"]`];
  // A suit's button goes alone only once the switch is on.
  if (words.at(-1) === "alone") buttons.push(".actions .toggle");
  if (verb === "partner") return [...buttons, `.seat[data-seat="${words[0]}"] .plate`];
  if (verb === "bid" || view.decision?.kind === "call")
    return [...buttons, ...[1, 2].map((row) => `.two-parts > :nth-child(${row}) [data-part-of*="|${move}|"]`)];
  return [...buttons, ...[verb, ...words].map((card) => `:is(.hand, .held) [data-card="${card}"]`)];
}

/** A slot, and where its tile comes from. @param {string} move @param {View} view */
function tilePieces(move, view) {
  const [verb] = move.split(" ");
  const [slot, other, at] = numbers(move);
  /** @param {number} each */
  const own = (each) => `.own [data-slot="${each}"]`;
  if (verb === "start") return Array.from({ length: other - slot + 1 }, (_, i) => own(slot + i));
  if (verb === "move") return [own(slot), own(other)];
  if (verb !== "call") return slot ? [own(slot)] : [];
  const letter = /** @type {EurekaView} */ (view).table.letters[slot - 1];
  const tile = at ? `[data-slot="${at}"]` : `[data-spare="${CSS.escape(letter)}"]`;
  return [own(slot), `.player[data-seat="${other}"] ${tile}`];
}

/** @param {HTMLElement} stage */
export function clearRings(stage) {
  for (const piece of findAll(stage, "[data-advised]")) delete piece.dataset.advised;
}

/** Rings what a plan uses. The steps of a turn in Eureka are numbered. @param {HTMLElement} stage @param {string[]} plan @param {View} view */
export function pointOut(stage, plan, view) {
  clearRings(stage);
  const tiles = inChances(view);
  /** Of two copies of a card, a move uses one. @param {string} selector */
  const pieces = (selector) =>
    tiles ? findAll(stage, selector) : findAll(stage, `${selector}:not([data-advised])`).slice(0, 1);
  for (const [i, move] of plan.entries())
    for (const piece of (tiles ? tilePieces : cardPieces)(move, view).flatMap(pieces))
      piece.dataset.advised ??= tiles && plan.length > 1 ? String(i + 1) : "";
}
