import { h } from "../../src/bowers/web/lib/dom.js";

/** The children of a view, in an element. */
export const render = (...children) => h("div", {}, ...children);

/** What each button is called, as a screen reader would say it. */
export const buttons = (element) => [...element.querySelectorAll("button")].map(nameOf);

export const buttonNamed = (element, name) => [...element.querySelectorAll("button")].find((b) => nameOf(b) === name);

const nameOf = (button) => button.getAttribute("aria-label") ?? button.textContent;

/** Lets every promise that is ready run. */
export const settled = () => new Promise(setImmediate);

export const entry = (maker, contract, tricks) => ({ maker, contract, tricks });

const row = (tricks, makers, defenders, lone = false) => ({ tricks, points: [makers, defenders], lone, headline: "" });
const euchred = [0, 1, 2].map((tricks) => row(tricks, 0, 2));
const made = [row(3, 1, 0), row(4, 1, 0)];

/** Euchre's scoring, from its rules: 1 for the point, 2 for a march or a euchre, and 4 for a lone march. */
export const CONTRACTS = [
  { name: "With partner", has_maker: true, needs: null, trump: null, rows: [...euchred, ...made, row(5, 2, 0)] },
  { name: "Alone", has_maker: true, needs: null, trump: null, rows: [...euchred, ...made, row(5, 4, 0, true)] },
  { name: "Thrown in", has_maker: false, needs: null, trump: null, rows: [row(0, 0, 0)] },
];

const goal = { target: 0, floor: 0, deals: 0, least: 0, most: null, step: 1, proviso: "" };
export const TO_TEN = { ...goal, target: 10, most: 13, both_reach: false, bidder_first: false };
export const EIGHT_DEALS = { ...goal, deals: 8, most: 32, both_reach: true, bidder_first: false };
export const FIVE_HUNDRED = {
  ...goal,
  target: 500,
  floor: 500,
  least: null,
  step: 10,
  both_reach: true,
  bidder_first: true,
  proviso: "A side must go out on its own bid.",
};
