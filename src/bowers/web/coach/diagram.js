// One position of a deal under review, laid out on the cloth with the hands face up or down.

import { rowTiles } from "../eureka/row.js";
import { card, cardOf, copiesOf } from "../lib/cards.js";
import { classes, find, findAll, h } from "../lib/dom.js";
import { kitty, REACH, trickCards } from "../table/middle.js";
import { plaques } from "../table/plaques.js";
import { along, seatElement } from "../table/seats.js";

/**
 * @typedef {object} Scene
 * @property {Step} step
 * @property {View} view the step's, from the seat at the bottom and with the log so far
 * @property {Decision | undefined} decision
 * @property {number} longest the size of a hand as dealt
 * @property {string[]} guessed
 * @property {(seat: number) => boolean} faceUp
 * @property {import("../table/narration.js").Narrator} narrator
 */

const unknownCard = () => h("span", { class: "card unknown", role: "img", "aria-label": "unknown card" }, "?");

/** @param {string | null | undefined} move */
const cardsOf = (move) => (!move || /^(bid|call) /.test(move) ? [] : move.split(" "));

/** @param {Scene} scene @param {number} seat */
function holding({ step, view, decision, guessed, faceUp, longest }, seat) {
  const { table } = /** @type {CardView} */ (view);
  const up = faceUp(seat) || (Boolean(table.shown?.length) && seat === table.maker);
  // Guesses go last, or their places among the sorted cards would seem to say something.
  const names = step.hands[seat].toSorted((a, b) => Number(guessed.includes(a)) - Number(guessed.includes(b)));
  const cards = copiesOf(names).map((name) => {
    if (!up) return h("span", "card plain");
    const element = card(cardOf(name));
    // Another seat may hold the other copy of a card.
    if (seat !== view.turn) return element;
    if (cardsOf(step.move).includes(name)) element.classList.add("chosen");
    else if (decision?.loss && cardsOf(decision.best).includes(name)) element.classList.add("better");
    return element;
  });
  return h(
    "div",
    {
      class: classes("holding", { resting: table.out.includes(seat), long: longest > 7 }),
      vars: { n: cards.length, half: Math.max(5, Math.ceil(longest / 2)) },
    },
    cards,
  );
}

/** @param {Scene} scene */
function cardTable(scene) {
  const { narrator, guessed } = scene;
  const view = /** @type {CardView} */ (scene.view);
  const round = view.scores.map((_, seat) => seat).sort((a, b) => along(view, a) - along(view, b));
  const [own, ...others] = round.map((seat) => {
    const plate = seatElement(view, seat, { narrator });
    find(plate, ".backs")?.remove();
    if (scene.decision?.loss && scene.decision.best === `partner ${seat}`)
      find(plate, ".plate")?.classList.add("better");
    return h("div", { class: "place-at-table", "data-seat": seat }, holding(scene, seat), plate);
  });
  const side = Math.floor(others.length / 2);
  const gathered = view.table.trick.length === 0 && view.table.tricks.at(-1);
  const [across, down] = REACH[view.players];
  const middle = h(
    "div",
    { class: classes("middle", { gathered }), vars: { wide: 2 * across + 1.1, tall: 2 * down + 1.6 } },
    kitty(view),
    trickCards(view, gathered || { plays: view.table.trick, winner: null }, narrator),
  );
  const table = h(
    "div",
    { class: "round", "data-players": view.players },
    h("div", "side west", others.slice(0, side)),
    h("div", "side north", others.slice(side, others.length - side)),
    h("div", "side east", others.slice(others.length - side)),
    h("div", "centre", middle),
    h("div", "side south", own),
  );
  for (const each of findAll(table, "[data-card]"))
    if (guessed.includes(each.dataset.card ?? "") && each.dataset.card !== view.table.turn_up)
      each.replaceWith(unknownCard());
  return [h("div", "plaques", plaques(view, narrator)), table];
}

/** @param {Scene} scene */
function tileTable({ view, narrator }) {
  const idle = { slot: () => undefined, spare: () => undefined };
  const rows = view.scores.map((_, seat) =>
    h(
      "div",
      classes("player", { turn: seat === view.turn }),
      h("div", "heading", h("h2", {}, h("bdi", {}, narrator.name(seat)))),
      rowTiles(/** @type {EurekaView} */ (view), seat, idle),
    ),
  );
  return h("div", "eureka", h("div", "rivals", rows));
}

/** @param {Scene} scene */
export const diagram = (scene) => ("tricks" in scene.view.table ? cardTable(scene) : tileTable(scene));
