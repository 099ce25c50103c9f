// A typed pattern, parted into its cards for the keypad. The server's reading is the one that counts.

import { RANKS, rankName, rankSign, SUITS } from "../lib/words.js";

/** The letters for each word. */
const SHORT = new Map(Object.entries({ knave: "J", deuce: "2", joker: "JK", benny: "JK", "🃏": "JK" }));
for (const rank of RANKS) SHORT.set(rankName(rank), rank).set(rankSign(rank).toLowerCase(), rank);
for (const sign of "SHDC") SHORT.set(SUITS[sign], sign).set(SUITS[sign].slice(0, -1), sign);
for (const idle of ["the", "of", "my", "in"]) SHORT.set(idle, "");

const SIGNS = "♠♤♥♡♦♢♣♧";
const PAIR = new RegExp(`^([${RANKS}x?][SHDC?]|JK)$`);

/** @param {string} word */
const letters = (word) =>
  (SHORT.get(word) ?? word.replace(/1[0-3]/g, (number) => SHORT.get(number) ?? number))
    .replace(/[♠-♧]/g, (sign) => "SSHHDDCC"[SIGNS.indexOf(sign)])
    .toUpperCase()
    .replaceAll("X", "x");

/** The card or wildcard that two letters name, either way round. @param {string} pair */
const named = (pair) =>
  pair === "KJ" ? undefined : [pair, [...pair].reverse().join("")].find((way) => PAIR.test(way));

/** A word that cannot be read is kept as it is. @param {string} text */
function cardsIn(text) {
  const words = text.split(/[\s,;-]+/).filter((word) => letters(word.toLowerCase()));
  const spelt = words.map((word) => letters(word.toLowerCase()));
  const cards = [];
  for (let at = 0; at < words.length; at++) {
    const [word, next = ""] = spelt.slice(at);
    const twoWords = word.length === 1 && !/[x?]/.test(word + next) && named(word + next);
    const pairs = (word.match(/..?/g) ?? []).map((pair) => named(pair) ?? "");
    if (twoWords) {
      cards.push(twoWords);
      at++;
    } else if (/^(\?|\?{3,}|x+)$/.test(word)) cards.push(...word);
    else cards.push(...(pairs.every(Boolean) ? pairs : [words[at]]));
  }
  return cards.map((card) => (card === "??" ? "?" : card));
}

/** The cards of a pattern, and what follows them, such as "no JD". @param {string} text */
export function parts(text) {
  const plain = text.normalize("NFKC").replace(/\p{Variation_Selector}/gu, "");
  const at = plain.search(/(^|[\s,;])(and\s+|but\s+)?(no|without)(\s|$)/i);
  const [held, rest] = at < 0 ? [plain, ""] : [plain.slice(0, at), plain.slice(at)];
  return { cards: cardsIn(held.replace(/\s*[/|]\s*/g, "/")), rest: rest.replace(/^[\s,;]+/, "").trim() };
}
