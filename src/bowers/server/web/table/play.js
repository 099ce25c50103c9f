// A game in progress. Positions arrive as fast as they are made; this shows them one at a time, at a human pace.

import { EurekaBoard } from "../eureka/board.js";
import { Refusal } from "../lib/api.js";
import { findAll, h } from "../lib/dom.js";
import { offerFocus } from "../lib/keys.js";
import { pause } from "../lib/motion.js";
import { announce, clearToast, complain, toast } from "../lib/notices.js";
import { bell } from "../lib/sound.js";
import { preferences } from "../lib/store.js";
import { CardBoard } from "./board.js";
import { cutSentence, showCut } from "./cut.js";
import { Desk } from "./desk.js";
import { Reckoning } from "./reckoning.js";
import { Story, showLastTrick, showSheet } from "./records.js";
import { Teller } from "./telling.js";

/** With more positions than this waiting, the page gives up showing each and goes to the last. */
const BACKLOG = 120;

export class Play {
  /** @type {Position[]} */
  queue = [];
  /** The position on show. @type {Position | undefined} */
  position;
  /** The last finished deal, for its last trick. @type {View | null} */
  closing = null;
  presenting = false;
  sending = false;
  /** The version for which a forced move was last sent. */
  forced = -1;
  /** The move of the hint on show. */
  advised = "";

  /** @param {import("../room/room.js").Room} room */
  constructor(room) {
    this.room = room;
    this.teller = new Teller(room);
    this.story = new Story(room.log, this.teller);
    this.desk = new Desk(this);
    this.reckoning = new Reckoning(this);
    this.hasTricks = room.table.game !== "eureka";
    /** @type {{element: HTMLElement, gap: number, advance(view: View, moved: boolean): Promise<void>, render(): void, firstChoice(): HTMLElement | null}} */
    this.board = this.hasTricks ? new CardBoard(this) : new EurekaBoard(this);
    this.element = h("div", "stage", h("div", "cloth baize"), this.board.element, this.reckoning.element);
  }

  /** Whether the player may move now: it is his turn, and the table shows the present position. */
  get live() {
    return !this.presenting && Boolean(this.position?.view.legal.length);
  }

  /** There is no record until a deal is finished, since it would show hidden cards. */
  get hasRecord() {
    return Boolean(this.position?.view.sheet.length);
  }

  /** @param {Position} position */
  receive(position) {
    this.desk.setClock(position.clock);
    if (position.cause === "hello" || position.cause === "undo" || this.queue.length > BACKLOG) {
      this.queue = [];
      this.reckoning.dismiss();
    }
    this.queue.push(position);
    if (!this.presenting) void this.drain();
  }

  async drain() {
    let waited = !this.live;
    let changed = false;
    this.presenting = true;
    this.element.dataset.live = "false";
    try {
      for (let next = this.queue.shift(); next; next = this.queue.shift()) {
        changed ||= next.cause !== "clock";
        await this.present(next);
        if (next.view.legal.length > 0 || next.cause !== "move") continue;
        waited = true;
        await pause(this.board.gap);
      }
    } finally {
      this.presenting = false;
      this.render();
    }
    if (!this.live || !this.position || !changed) return;
    announce(`Your turn. ${this.teller.spoken(this.position.view.prompt)}`);
    if (waited && this.room.company) bell();
    offerFocus(this.element, this.board.firstChoice());
  }

  /** @param {Position} position */
  async present(position) {
    const { view, closing, cause, by } = position;
    const moved = cause === "move";
    if (cause === "hello" || cause === "undo") this.story.forget();
    if (cause === "undo") announce("Your move is taken back.");
    if (moved && by?.agent === "clock" && by.seat === view.seat) toast("Your time ran out, so a bot moved for you.");
    this.position = position;
    this.closing = closing ?? (cause === "undo" ? null : this.closing);
    if (moved && closing) {
      await this.show(closing, true);
      if (view.over) return;
      await this.reckoning.afterDeal(closing);
    }
    if (position.cut.length > 0) {
      this.story.add([[cutSentence(position.cut), ""]], true);
      await showCut(this, position);
    }
    await this.show(view, moved || cause === "start");
  }

  /** @param {View} view @param {boolean} moved */
  async show(view, moved) {
    this.story.tell(view, moved);
    this.room.renderTools();
    await this.board.advance(view, moved);
    showSheet(this.room.sheet, view, this.teller);
  }

  render() {
    const { position } = this;
    if (!position) return;
    const { view, version } = position;
    this.board.render();
    this.pointOut(this.advised);
    this.room.renderTools();
    if (view.over && !this.presenting) this.reckoning.afterGame(view);
    document.title = `${this.live ? "Your turn · " : ""}${this.room.table.title} · Bowers`;
    const automatic = this.live && view.legal.length === 1 && (preferences().forced || view.phase === "under");
    Object.assign(this.element.dataset, { live: this.live && !automatic, phase: view.phase ?? "over", version });
    if (automatic && this.forced !== version && this.room.state === "open") void this.playForced(position);
  }

  /** Rings the cards in hand, or the slots in the player's row, that a move names. @param {string} move */
  pointOut(move) {
    this.advised = move;
    const words = move.split(" from ")[0].split(/[ -]/);
    for (const piece of findAll(this.element, ".hand [data-card], .own [data-slot]"))
      piece.toggleAttribute("data-advised", words.includes(piece.dataset.card ?? String(piece.dataset.slot)));
  }

  /** @param {Position} position */
  async playForced(position) {
    this.forced = position.version;
    // An uneven wait, so that its length does not tell the table that there was no choice.
    await pause(500 + Math.random() * 700);
    if (this.position?.version === position.version && !(await this.send(position.view.legal))) this.forced = -1;
  }

  /** Plays the moves as one, or says why not. @param {string[]} moves */
  async send(moves) {
    if (!this.live || this.sending) return false;
    this.sending = true;
    clearToast();
    try {
      await this.room.line.send("move", { version: this.position?.version, moves });
      return true;
    } catch (error) {
      if (error instanceof Refusal && error.code === "illegal") toast(this.teller.shown(error.message));
      else complain(error);
      return false;
    } finally {
      this.sending = false;
    }
  }

  undo() {
    return this.room.ask("undo", { version: (this.queue.at(-1) ?? this.position)?.version });
  }

  showLastTrick() {
    if (this.board instanceof CardBoard)
      showLastTrick([this.board.view, /** @type {CardView | null} */ (this.closing)], this.teller);
  }
}
