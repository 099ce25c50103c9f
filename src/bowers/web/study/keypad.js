// A pattern by taps: a rank and then a suit, either of which may be a wildcard. It is shown as cards.

import { card, suit } from "../lib/cards.js";
import { button, fill, h } from "../lib/dom.js";
import { cardName, RANKS, rankName, rankSign, SUITS } from "../lib/words.js";
import { parts } from "./pattern.js";

/** @typedef {{pack: string[], hand_size: number, turns_up: boolean}} Dealt */

/** @type {Record<string, string>} */
const WILD = { "?": "any rank", x: "small card" };
const MOST_ACROSS = 7;

/** @param {string} text @param {string[]} pack */
function shown(text, pack) {
  if (pack.includes(text)) return card(text);
  const [rank, sign, ...more] = text;
  const isPair = more.length === 0 && "SHDC".includes(sign);
  return h("span", "wild", isPair ? [rankSign(rank), suit(sign)] : text);
}

/** Rows of equal length, so that no key is left by itself. @param {HTMLElement[]} keys */
function keyRow(keys) {
  const rows = Math.ceil(keys.length / MOST_ACROSS);
  return h("div", { class: "key-row", vars: { n: Math.ceil(keys.length / rows) } }, keys);
}

export class Keypad {
  held = h("div", "pattern");
  keys = h("div", "keys");
  element = h("section", { class: "baize keypad", "aria-label": "The cards, by taps" }, this.held, this.keys);
  /** The rank that waits for its suit. */
  rank = "";
  /** @type {Dealt | undefined} */
  dealt;

  /** Taps change what is written in these. @param {HTMLInputElement} hand @param {HTMLInputElement} turnUp */
  constructor(hand, turnUp) {
    this.hand = hand;
    this.turnUp = turnUp;
    for (const input of [hand, turnUp]) input.addEventListener("input", () => this.show());
  }

  /** @param {(cards: string[]) => string[]} change */
  write(change) {
    const { cards, rest } = parts(this.hand.value);
    this.hand.value = [...change(cards), rest].join(" ").trim();
    this.rank = "";
    this.hand.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** The hand is filled first, and then the turn-up. @param {string} text */
  add(text) {
    const isFull = parts(this.hand.value).cards.length >= (this.dealt?.hand_size ?? 0);
    if (isFull && this.dealt?.turns_up) this.turnUp.value = text;
    this.write((cards) => (isFull ? cards : [...cards, text]));
  }

  takeBack() {
    const isTurned = this.dealt?.turns_up && this.turnUp.value !== "";
    const keeps = this.rank !== "" || isTurned;
    if (isTurned && !this.rank) this.turnUp.value = "";
    this.write((cards) => (keeps ? cards : cards.slice(0, -1)));
  }

  show(dealt = this.dealt) {
    this.dealt = dealt;
    if (!dealt) return;
    const { pack, hand_size: size, turns_up: turnsUp } = dealt;
    const { cards } = parts(this.hand.value);
    /** @param {string | undefined} text */
    const place = (text) => (text ? shown(text, pack) : h("span", "place"));
    const hand = Array.from({ length: size }, (_, i) => place(cards[i]));
    fill(
      this.held,
      h("div", {}, h("h2", {}, "Your hand"), h("div", { class: "slots", vars: { n: size > 7 ? 5 : size } }, hand)),
      turnsUp &&
        h("div", {}, h("h2", {}, "Turn-up"), h("div", "slots", place(parts(this.turnUp.value).cards.join(" ")))),
    );
    /** @param {import("../lib/dom.js").Child} label @param {string} name @param {() => unknown} tap */
    const key = (label, name, tap, attributes = {}) =>
      button(label, tap, { "aria-label": name, "data-key": name, ...attributes });
    const ranks = [...RANKS].filter((rank) => pack.some((each) => each[0] === rank));
    const rankKeys = [...ranks, "x", "?"].map((rank) =>
      key(
        rankSign(rank),
        WILD[rank] ?? rankName(rank),
        () => {
          this.rank = this.rank === rank ? "" : rank;
          this.show();
        },
        { "aria-pressed": this.rank === rank },
      ),
    );
    const suitKeys = [..."SHDC?"].map((sign) =>
      key(sign === "?" ? sign : suit(sign), SUITS[sign] ?? "any suit", () =>
        this.add(`${this.rank || "?"}${sign}`.replace("??", "?")),
      ),
    );
    const fillUp = () => this.write((cards) => [...cards, ...Array(Math.max(size - cards.length, 0)).fill("?")]);
    fill(
      this.keys,
      h("p", {}, "Tap a rank, then a suit. x is below the jack, and ? is any."),
      keyRow(rankKeys),
      keyRow(suitKeys),
      h(
        "div",
        "row",
        pack.includes("JK") && key("Joker", cardName("JK"), () => this.add("JK")),
        button("The rest any", fillUp),
        button("Take back", () => this.takeBack()),
      ),
    );
  }
}
