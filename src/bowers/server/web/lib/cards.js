// Cards, suit signs and letter tiles as elements.

import { cardPicture, suitPicture } from "../art/pack.js";
import { h } from "./dom.js";
import { cardName, SUITS } from "./words.js";

/** The class that gives a card its colour. @param {string | null} card */
export const ink = (card) => (card ? `suit-${card === "JK" ? card : card[1]}` : "back");

/** A card to look at; null is one face down. @param {string | null} name @param {Record<string, unknown>} [attributes] */
export function card(name, attributes = {}) {
  const label = name ? { role: "img", "aria-label": cardName(name), "data-card": name } : { "aria-hidden": true };
  return h("span", { class: `card ${ink(name)}`, ...label, ...attributes }, cardPicture(name));
}

/** A suit's sign, or NT. @param {string} name */
export const suit = (name) =>
  h("span", { class: `sign suit-${name}`, role: "img", "aria-label": SUITS[name] }, name === "NT" ? "NT" : suitPicture(name));

/** Cards spread for show. @param {(string | null)[]} names */
export const fan = (names) =>
  h("span", { class: "fan", vars: { n: names.length } }, names.map((name, i) => card(name, { vars: { at: i - (names.length - 1) / 2 } })));
