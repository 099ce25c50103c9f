// The people as they were read: each with a tick, what was left out and why, and who partners whom.

import { button, checkbox, fill, h } from "../lib/dom.js";
import { named, quiet, together } from "./widgets.js";

/** @typedef {[string, string]} Couple */

export class NamesPreview {
  element = h("div", "roll");
  /** @type {NamesEntry[]} */
  #entries = [];
  /** As the list has them. @type {Couple[]} */
  #listed = [];
  #pairs = false;
  // The organiser's own changes go by name, so that they outlast the list's being read again.
  /** @type {Map<string, boolean>} */
  #ticks = new Map();
  /** @type {Couple[]} */
  #joined = [];
  /** @type {Set<string>} */
  #parted = new Set();
  /** The first of two who are being paired. @type {string | undefined} */
  #picked;

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.onchange = onchange;
  }

  /** Couples first. */
  get names() {
    return [...new Set([...this.couples.flat(), ...this.#ticked()])];
  }

  /** Someone whose partner is unticked is single, and no other couple changes. */
  get couples() {
    if (!this.#pairs) return [];
    const free = new Set(this.#ticked());
    const listed = this.#listed.filter((couple) => !couple.some((name) => this.#parted.has(name)));
    return [...listed, ...this.#joined].filter(
      ([one, other]) => free.has(one) && free.has(other) && free.delete(one) && free.delete(other),
    );
  }

  get leftOut() {
    return this.#entries.filter((entry) => !this.#isTicked(entry)).length;
  }

  /** @param {NamesEntry[]} entries @param {Couple[]} couples */
  show(entries, couples) {
    [this.#entries, this.#listed, this.#picked] = [entries, couples, undefined];
    this.#draw();
  }

  /** @param {boolean} pairs */
  expectPairs(pairs) {
    this.#pairs = pairs;
    this.#draw();
  }

  forget() {
    this.#ticks.clear();
    this.#parted.clear();
    this.#joined = [];
  }

  /** @param {NamesEntry} entry */
  #isTicked({ name, left_out }) {
    return Boolean(name) && (this.#ticks.get(name) ?? !left_out);
  }

  #ticked() {
    return this.#entries.filter((entry) => this.#isTicked(entry)).map(({ name }) => name);
  }

  #draw() {
    const lines = this.#entries.map((entry, i) => ({ entry, line: this.#line(entry, i) }));
    const list = (/** @type {boolean} */ leftOut) =>
      lines.filter(({ entry }) => Boolean(entry.left_out) === leftOut).map(({ line }) => line);
    const [people, others] = [list(false), list(true)];
    fill(
      this.element,
      others.length > 0 && [h("h3", {}, "Not taken for people"), h("ul", "roll-others", others)],
      people.length > 0 && [h("h3", {}, "As read"), h("ul", "roll-people", people)],
      this.#pairs && this.#partners(),
    );
    this.onchange();
  }

  /** @param {NamesEntry} entry @param {number} index */
  #line(entry, index) {
    const { row, text, name, left_out } = entry;
    const tick = (/** @type {boolean} */ ticked) => {
      this.#ticks.set(name, ticked);
      this.#draw();
    };
    const box = checkbox(this.#isTicked(entry), tick, { disabled: !name, "data-key": `tick ${index}` });
    const shown = left_out && !this.#isTicked(entry) ? text : name;
    const why = left_out && h("small", "help", `Row ${row}: ${left_out}`);
    return h("li", {}, h("label", {}, box, h("span", {}, named(shown), why)));
  }

  #partners() {
    const { couples, names } = this;
    const singles = names.slice(2 * couples.length);
    const lines = couples.map((couple) => {
      const part = quiet("Part", () => this.#part(couple), { "aria-label": `Part ${couple.join(" and ")}` });
      return h("li", {}, together(couple), part);
    });
    const picks = singles.map((name) =>
      button(named(name), () => this.#pick(name), {
        "aria-pressed": name === this.#picked,
        "data-key": `pick ${name}`,
      }),
    );
    return [
      lines.length > 0 && h("h3", {}, "Partners"),
      lines.length > 0 && h("ul", "roll-couples", lines),
      singles.length > 0 && h("h3", {}, "Without a partner"),
      singles.length > 1 && h("p", "help", "Tap two names to make them partners."),
      singles.length > 0 && h("div", "row roll-singles", picks),
      singles.length > 2 && quiet("Pair them in order", () => this.#pairOff(singles)),
    ];
  }

  /** @param {Couple} couple */
  #part(couple) {
    for (const name of couple) this.#parted.add(name);
    this.#joined = this.#joined.filter((each) => !each.some((name) => couple.includes(name)));
    this.#draw();
  }

  /** @param {string} name */
  #pick(name) {
    const first = this.#picked;
    this.#picked = first ? undefined : name;
    this.#pairOff(first && first !== name ? [first, name] : []);
  }

  /** @param {string[]} names */
  #pairOff(names) {
    for (let i = 1; i < names.length; i += 2) this.#joined.push([names[i - 1], names[i]]);
    this.#draw();
  }
}
