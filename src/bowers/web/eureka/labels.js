// Eureka's tiles, places and moves in a player's words: by letter and word, since the board shows no numbers.

/** @typedef {{letters: string[], words: string[]}} Sentence */

const ORDINALS = ["first", "second", "third", "fourth", "fifth"];
const [LONGEST_WORD, EITHER_SIDE] = [14, 4];

/** @param {string} move */
export const numbers = (move) => (move.match(/\d+/g) ?? []).map(Number);

/** The slots of each word. A letter may be several characters. @param {Sentence} sentence */
export function slotsByWord({ letters, words }) {
  let slot = 0;
  return words.map((word) => {
    const slots = [];
    for (let spelt = 0; spelt < word.length; spelt += letters[slot - 1].length) slots.push(++slot);
    return slots;
  });
}

/** A letter as its tile shows it: the capital, where that is the same one letter. @param {EurekaView} view @param {string} letter */
export function face(view, letter) {
  const capital = letter.toLocaleUpperCase(/[ıİ]/.test(String(view.options.sentence)) ? "tr" : "en");
  // Georgian is not written in capitals.
  return capital.length === letter.length && !/\p{Script=Georgian}/u.test(letter) ? capital : letter;
}

/** @param {Sentence} sentence @param {number[]} slots */
const spelt = ({ letters }, slots) => slots.map((slot) => letters[slot - 1]).join("");

/** "the second ", if something is one of a few alike. @param {number} place @param {number} alike */
const which = (place, alike) => (alike > 1 && alike <= ORDINALS.length ? `the ${ORDINALS[place]} ` : "");

/** The word that holds a slot, or of a very long one the near part. @param {Sentence} sentence @param {number} slot */
function around(sentence, slot) {
  const words = slotsByWord(sentence);
  const word = words.find((slots) => slots.includes(slot)) ?? [];
  const slots = word.filter((each) => word.length <= LONGEST_WORD || Math.abs(each - slot) <= EITHER_SIDE);
  const alike = words.filter((other) => spelt(sentence, other) === spelt(sentence, word));
  const [before, after] = [slots[0] === word[0] ? "" : "…", slots.at(-1) === word.at(-1) ? "" : "…"];
  return { slots, name: `${which(alike.indexOf(word), alike.length)}“${before}${spelt(sentence, slots)}${after}”` };
}

/** @param {Sentence} sentence @param {number} slot */
export const wordAt = (sentence, slot) => around(sentence, slot).name;

/** Such as: the second “e” of “coffee”. @param {Sentence} sentence @param {number} slot */
export function placeName(sentence, slot) {
  const letter = sentence.letters[slot - 1];
  const { slots, name } = around(sentence, slot);
  const alike = slots.filter((each) => sentence.letters[each - 1] === letter);
  return `${which(alike.indexOf(slot), alike.length) || "the "}“${letter}” of ${name}`;
}

/** @param {Sentence} sentence @param {number} first @param {number} last */
function runName(sentence, first, last) {
  const run = `“${sentence.letters.slice(first - 1, last).join("")}”`;
  const [from, to] = [wordAt(sentence, first), wordAt(sentence, last)];
  if (from.endsWith(run)) return from;
  const oneWord = slotsByWord(sentence).some((slots) => slots.includes(first) && slots.includes(last));
  return oneWord || from === to ? `${run}, in ${from}` : `${run}, from ${from} to ${to}`;
}

/** A move as a sentence without its stop, in which {2} stands for seat 2's name. @param {Sentence} sentence @param {string} move */
export function tileMoveName(sentence, move) {
  const [slot, other, at] = numbers(move);
  switch (move.split(" ")[0]) {
    case "start":
      return `Start with ${slot === other ? placeName(sentence, slot) : runName(sentence, slot, other)}`;
    case "call": {
      const source = at ? placeName(sentence, at) : `a spare “${sentence.letters[slot - 1]}”`;
      return `Call ${source} from {${other}}, for ${wordAt(sentence, slot)}`;
    }
    case "lay":
      return `Lay ${placeName(sentence, slot)}`;
    case "move":
      return `Move ${placeName(sentence, slot)} to be ${placeName(sentence, other)}`;
    case "draw":
      return slot ? `Draw for ${placeName(sentence, slot)}` : "Draw a tile";
    default:
      return "End the turn";
  }
}
