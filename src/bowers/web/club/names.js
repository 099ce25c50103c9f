// The box for a list of names, pasted or imported. Whatever was read is shown, for the organiser to correct.

import { api } from "../lib/api.js";
import { button, field, fill, h } from "../lib/dom.js";
import { count, reason } from "../lib/words.js";
import { columnPicker } from "./names-columns.js";
import { NamesPreview } from "./names-preview.js";
import { named, quiet, together } from "./widgets.js";

const PAUSE = 400;

/** @param {string} name as a cell of CSV */
const quoted = (name) => (/[,;|]|^"/.test(name) ? `"${name.replaceAll('"', '""')}"` : name);

export class NamesBox {
  box = h("textarea", { rows: 5, placeholder: "One to a line", autocapitalize: "words", spellcheck: "false" });
  #picker = h("input", { type: "file", hidden: true });
  #news = h("div", { class: "names-read", role: "status" });
  #source = h("div", "row names-source");
  #columns = h("div");
  #preview = new NamesPreview(() => this.#summarise());
  #pairs = false;
  /** What is read in place of the box. @type {File | undefined} */
  #file;
  /** The columns and answers that the organiser has chosen. @type {Partial<NamesQuery>} */
  #query = {};
  /** The box's text when those were chosen. */
  #queried = "";
  /** The box's text when the preview was filled from it, if the preview is still true. @type {string | undefined} */
  #settled = "";
  #isPreset = false;
  #timer = 0;
  #asked = 0;

  /** @param {string} label @param {(names: string[]) => string} [remark] what so many people come to */
  constructor(label, remark = (names) => `${count(names.length, "name")}.`) {
    this.remark = remark;
    const importing = quiet("Import a file", () => this.#picker.click());
    this.element = h(
      "div",
      "names",
      field(label, this.box),
      this.#source,
      h("div", "row", this.#news, importing),
      this.#columns,
      this.#preview.element,
      this.#picker,
    );
    this.box.addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#check(), PAUSE);
    });
    this.#picker.addEventListener("change", async () => {
      const chosen = this.#picker.files?.[0];
      if (!chosen) return;
      // A copy, since the browser will not read the file again once it has been saved anew.
      this.#use(new File([await chosen.arrayBuffer()], chosen.name));
      this.#picker.value = "";
      await this.#check();
    });
  }

  /** Partners, among the names that `read` gave. @returns {[string, string][]} */
  get couples() {
    return this.#preview.couples;
  }

  /** The same, by their places from 1. @returns {[number, number][]} */
  get pairs() {
    const place = (/** @type {string} */ name) => this.#preview.names.indexOf(name) + 1;
    return this.couples.map(([one, other]) => [place(one), place(other)]);
  }

  /** The ticked names, couples first. If there is something to answer or to see first, this gives undefined. */
  async read() {
    const unseen = this.#settled !== this.box.value;
    if (unseen) await this.#check();
    const ready = this.#settled === this.box.value && !(unseen && this.#preview.leftOut > 0);
    if (ready) return this.#preview.names;
    this.#news.scrollIntoView({ block: "center" });
  }

  /** @param {boolean} pairs whether partners are wanted */
  expectPairs(pairs) {
    if (pairs === this.#pairs) return;
    this.#pairs = pairs;
    this.#preview.expectPairs(pairs);
    if (this.#isPreset || !(this.#file || this.box.value)) return;
    this.#settled = undefined;
    void this.#check();
  }

  /** People who are known already, and so are not guessed at. @param {string[]} names @param {[string, string][]} [couples] */
  preset(names, couples = []) {
    const paired = new Set(couples.flat());
    const rows = [...couples, ...names.filter((name) => !paired.has(name)).map((name) => [name])];
    const lines = rows.map((row) => row.map(quoted).join(", "));
    this.#use(undefined);
    this.box.value = (couples.length > 0 ? ["Name, Partner", ...lines] : lines).join("\n");
    this.#settled = this.box.value;
    this.#isPreset = true;
    this.#preview.show(
      names.map((name, i) => ({ row: i + 1, text: name, name, left_out: null })),
      couples,
    );
  }

  /** Begins again, with a file or with the box. @param {File | undefined} file */
  #use(file) {
    clearTimeout(this.#timer);
    this.#asked++;
    this.#file = file;
    this.#query = {};
    this.#settled = undefined;
    this.box.hidden = Boolean(file);
    this.#preview.forget();
    const edit = quiet("Edit the names", () => {
      this.preset(this.#preview.names, this.couples);
      this.box.focus();
    });
    fill(this.#source, file && [h("b", {}, named(file.name)), edit]);
    fill(this.#columns);
  }

  /** @param {Partial<NamesQuery>} [query] */
  async #check(query = this.#stillMeant()) {
    clearTimeout(this.#timer);
    const [asked, text] = [++this.#asked, this.box.value];
    [this.#query, this.#queried, this.#settled, this.#isPreset] = [query, text, undefined, false];
    const search = Object.entries({ ...query, pairs: this.#pairs }).map(([key, value]) => [key, String(value)]);
    try {
      /** @type {NamesRead} */
      const read = await api(`names?${new URLSearchParams(search)}`, this.#file ?? new Blob([text]));
      if (asked !== this.#asked) return;
      if (!read.question) this.#settled = text;
      this.#show(read);
    } catch (error) {
      if (asked !== this.#asked) return;
      this.#query = {};
      this.#preview.show([], []);
      fill(this.#news, h("p", "verdict", reason(error)));
    }
  }

  /** Choices hold while names are added to a list, and not for another list. */
  #stillMeant() {
    return this.box.value.startsWith(this.#queried) ? this.#query : {};
  }

  /** @param {NamesRead} read */
  #show({ question, readings }) {
    const [first] = readings;
    fill(
      this.#columns,
      columnPicker(first, (query) => this.#check(query)),
    );
    this.#preview.show(first.entries, first.couples);
    if (!question) return;
    const answers = readings.map(({ says, names, query }) =>
      button([says, h("small", {}, together(names.slice(0, 3)), `… ${names.length} in all`)], () => this.#check(query)),
    );
    fill(this.#news, h("p", "verdict", question), h("div", "menu", answers));
  }

  #summarise() {
    if (this.#settled === undefined) return;
    const { names, leftOut } = this.#preview;
    fill(
      this.#news,
      names.length > 0 ? this.remark(names) : this.#file && h("p", "verdict", "That file has no names."),
      leftOut > 0 && h("b", {}, ` ${leftOut} left out.`),
    );
  }
}

/** How many tables so many people fill. @param {string[]} names */
export function turnout({ length }) {
  const over = length % 4 ? `, with ${length % 4} left over each round` : "";
  return `${count(length, "player")}${length < 4 ? "" : `: ${count(Math.floor(length / 4), "table")}${over}`}.`;
}
