// One evening as this browser knows it: the server's updates, with its own unsent scores laid over them.

import { afterPress } from "../lib/after-press.js";
import { findAll, h } from "../lib/dom.js";
import { complain, toast } from "../lib/notices.js";
import { ReconnectingSocket } from "../lib/socket.js";
import { randomHex } from "../lib/store.js";
import { Outbox } from "./outbox.js";
import { entriesOf, linesFor, sameDeals, written } from "./pad.js";
import { linkButton, paper, showPage } from "./widgets.js";

/** A table in a round. @typedef {{round: number, table: number, four: RoundDrawn["tables"][number]}} Place */

/** `unsent` says that its pad has changes which the server has yet to judge, and `sending` the same of its score.
 * @typedef {TableSheet & {unsent?: boolean, sending?: boolean}} SheetHere */

export class EveningClient {
  /** @type {Omit<StandingsUpdate, "type">} */
  results = { standings: [], credits: [], scores: [], winners: [] };
  /** The players who have a phone. @type {number[]} */
  phones = [];
  /** @type {Omit<YouUpdate, "type" | "now">} */
  you = { player: null, organiser: false, link: "", local: false };
  /** @type {import("../lib/socket.js").SocketState} */
  state = "open";
  /** Whether the server has said all that it says on arrival. */
  known = false;
  deleted = false;
  /** @type {Map<string, TableSheet>} */
  #sheets = new Map();
  /** When each table's pad last grew by another phone's hand. @type {Map<string, number>} */
  #marked = new Map();
  /** Seconds by which the server's clock is ahead of this one. */
  #skew = 0;

  /** @param {Evening} evening @param {() => void} render @param {string} [key] from an organiser's link */
  constructor(evening, render, key) {
    this.evening = evening;
    /** Called whenever anything changes. */
    this.watchers = new Set([render]);
    const on = {
      message: (/** @type {unknown} */ update) => this.#receive(/** @type {ClubNews} */ (update)),
      state: (/** @type {EveningClient["state"]} */ state) => {
        this.state = state;
        this.known ||= state === "open";
        if (state === "open") void this.outbox.send();
        this.changed();
      },
      refused: (/** @type {import("../lib/api.js").Refusal} */ error) =>
        error.code === "not_found" ? this.#showDeleted() : complain(error),
    };
    this.socket = new ReconnectingSocket(evening.code, key, on, "evenings");
    this.outbox = new Outbox(evening.code, this.socket, () => this.changed());
    this.socket.connect();
  }

  #showDeleted() {
    this.deleted = true;
    for (const each of findAll(document, "dialog")) each.remove();
    const way = h("div", "menu", linkButton("Other evenings", "/club"));
    showPage(this.evening.title, "", paper("The organiser has deleted this evening", way));
  }

  changed() {
    if (this.known && !this.deleted) for (const watcher of this.watchers) afterPress(watcher);
  }

  /** @param {ClubNews} update */
  #receive(update) {
    if (update.type === "evening") this.evening = update.evening;
    else if (update.type === "standings") this.results = update;
    else if (update.type === "phones") this.phones = update.players;
    else if (update.type === "notice" && update.error === "not_found") this.#showDeleted();
    else if (update.type === "notice") toast(update.message);
    else if (update.type === "you") {
      this.you = update;
      this.#skew = update.now - Date.now() / 1000;
    } else if (update.type === "sheets")
      for (const sheet of update.sheets) {
        const [key, place] = [`${sheet.round} ${sheet.table}`, this.place(sheet.round, sheet.table)];
        if (this.known && sheet.lines.length > this.sheet(place).lines.length) this.#marked.set(key, Date.now());
        this.#sheets.set(key, sheet);
      }
    this.changed();
  }

  /** The round being played; 0 before the first. */
  get round() {
    return this.evening.called.length;
  }

  /** Seconds left in the round, if it has a clock. */
  get timeLeft() {
    const ends = this.evening.over ? null : this.evening.called.at(-1)?.ends;
    return ends ? Math.max(0, Math.ceil(ends - this.#skew - Date.now() / 1000)) : undefined;
  }

  /** @param {number} player */
  name = (player) => this.evening.players[player - 1]?.name ?? "a bot";

  /** @param {number} round @param {number} table @returns {Place} */
  place(round, table) {
    return { round, table, four: this.evening.called[round - 1]?.tables[table - 1] };
  }

  /** @param {number} round */
  places(round) {
    return this.evening.called[round - 1]?.tables.map((_, i) => this.place(round, i + 1)) ?? [];
  }

  /** @param {number} round @param {number | null} player */
  placeOf(round, player) {
    return player ? this.places(round).find(({ four }) => four.includes(player)) : undefined;
  }

  /** What counts for each side, once it is settled. @param {Place} place */
  points({ round, table }) {
    return this.results.scores[round - 1]?.[table - 1] ?? undefined;
  }

  /** Whether someone left in that round, and gets nothing for it. @param {number} round @param {number} player */
  isGone(round, player) {
    return this.evening.gone[round - 1]?.includes(player) ?? false;
  }

  /** Seconds since another phone added a deal to this pad. @param {Place} place */
  sinceMarked({ round, table }) {
    return (Date.now() - (this.#marked.get(`${round} ${table}`) ?? 0)) / 1000;
  }

  /** @param {Place} place @returns {SheetHere} */
  sheet({ round, table, four }) {
    const blank = {
      lines: [],
      winners: [],
      counted: 0,
      score: null,
      late: null,
      on_screen: false,
      stopped: false,
      room: null,
    };
    /** @type {SheetHere} */
    const sheet = structuredClone(
      this.#sheets.get(`${round} ${table}`) ?? { round, table, claims: [null, null], ...blank },
    );
    for (const { command } of this.outbox.waiting) {
      if (command.round !== round || command.table !== table || `${command.four}` !== `${four}`) continue;
      if (command.type === "mark" || command.type === "rewrite") {
        const entries = padAfter(command, entriesOf(sheet.lines));
        const lines = entries && linesFor(this.evening.contracts, entries);
        if (lines) Object.assign(sheet, { lines, winners: [], counted: lines.length, unsent: true });
        continue;
      }
      const score = /** @type {Tally | null} */ (command.score && { winners: [], ...command.score });
      const by = this.you.player ?? 0;
      sheet.sending = true;
      if (command.type === "correct") Object.assign(sheet, { score, claims: [null, null] });
      else if (score) sheet.claims[four.indexOf(by) % 2] = { by, score };
    }
    return sheet;
  }

  /** Sends a message. A refusal is shown, and gives undefined. @param {string} type */
  ask(type, fields = {}) {
    return this.socket.send(type, fields).catch((error) => void complain(error));
  }

  /** For what is of use only at once. Scores go by the outbox. @param {ClubCommand} command */
  order(command) {
    return this.ask("order", { once: randomHex(8), command });
  }
}

/** The pad with a change made, unless the change was meant for another. @param {Mark | Rewrite} command @param {PadEntry[]} entries */
function padAfter(command, entries) {
  if (command.type === "rewrite") return sameDeals(entries, command.was) ? command.entries : undefined;
  const { deal, entry, was, after = null } = /** @type {Mark} */ (command);
  const meant = [...(after ?? entries.slice(0, deal - 1)), ...(was ? [was] : [])];
  return sameDeals(entries.slice(0, deal), meant) ? written(entries, deal, entry) : undefined;
}

/** An element that keeps the round's time. @param {EveningClient} client @param {HTMLElement} element */
export function keepTime(client, element) {
  function tick() {
    const left = client.timeLeft;
    const text = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time";
    element.hidden = left === undefined;
    element.classList.toggle("late", (left ?? 0) < 60);
    if (element.textContent !== text) element.textContent = text;
  }
  setInterval(tick, 250);
  tick();
  return element;
}
