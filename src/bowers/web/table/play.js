// A game in progress. Positions arrive as fast as they are made; this shows them one at a time, at a human pace.

import { showCalls } from "../coach/calls.js";
import { pointOut } from "../coach/rings.js";
import { EurekaBoard } from "../eureka/board.js";
import { Refusal } from "../lib/api.js";
import { noteTurn } from "../lib/badge.js";
import { hasCalls } from "../lib/bots.js";
import { button, h } from "../lib/dom.js";
import { offerFocus } from "../lib/keys.js";
import { pause } from "../lib/motion.js";
import { announce, clearToast, complain, toast } from "../lib/notices.js";
import { bell } from "../lib/sound.js";
import { preferences } from "../lib/store.js";
import { CardBoard } from "./board.js";
import { Controls } from "./controls.js";
import { cutSentence, showCut } from "./cut.js";
import { DealResult } from "./deal-result.js";
import { Story, showLastTrick, showSheet } from "./history.js";
import { Narrator } from "./narration.js";
import { completeSheet, creditProxies } from "./positions.js";
import { Tempo } from "./tempo.js";

/** With more positions than this waiting, the page gives up showing each and goes to the last. */
const BACKLOG = 120;

export class Play {
  /** @type {Position[]} */
  queue = [];
  /** The position on show. @type {Position | undefined} */
  position;
  /** The newest that has come, which may be some way ahead. @type {Position | undefined} */
  latest;
  /** When the game last moved. */
  movedAt = performance.now();
  /** The view on show, which is the position's or its closing. @type {View | undefined} */
  view;
  /** The last finished deal, for its last trick. @type {View | null} */
  closing = null;
  presenting = false;
  sending = false;
  /** The version for which a forced move was last sent. */
  forced = -1;
  /** The moves of a hint at this position. @type {string[]} */
  advised = [];
  tempo = new Tempo();

  /** @param {import("../room/room.js").Room} room */
  constructor(room) {
    this.room = room;
    // A seat may change hands while the page is still showing the deal before.
    const play = this;
    this.narrator = new Narrator({
      get you() {
        return play.view ?? room.you;
      },
      get table() {
        return play.view ? { seats: play.view.names.map((name) => ({ name })) } : room.table;
      },
    });
    this.story = new Story(room.log, this.narrator);
    this.controls = new Controls(this);
    this.dealResult = new DealResult(this);
    this.hasTricks = room.game.has_tricks;
    /** @type {{element: HTMLElement, gap: number, advance(view: View, moved: boolean): Promise<void>, render(): void, firstChoice(): HTMLElement | null}} */
    this.board = this.hasTricks ? new CardBoard(this) : new EurekaBoard(this);
    this.element = h("div", "stage", h("div", "cloth baize"), this.board.element, this.dealResult.element);
    if (!this.hasCalls) return;
    this.element.classList.add("with-calls");
    this.element.addEventListener("click", ({ target }) => {
      const seat = target instanceof Element && target.closest(".speech, .mark.maker")?.closest(".seat");
      if (seat instanceof HTMLElement) void showCalls(this, Number(seat.dataset.seat));
    });
  }

  /** Whether the player may move now: it is his turn, and the table shows the present position. */
  get live() {
    return !this.presenting && Boolean(this.position?.view.legal.length);
  }

  /** Whether anyone is playing on another device. */
  get keepsOthersWaiting() {
    return this.room.company && !this.room.curtain?.hasEveryone;
  }

  /** There is no record until a deal is finished, since it would show hidden cards. */
  get hasRecord() {
    const { open, status } = this.room.table;
    return Boolean(this.position?.view.sheet.length) && (!open || status === "over");
  }

  /** @param {Position} position */
  receive(position) {
    const { latest } = this;
    this.controls.setClock(position.clock, position.clock_held);
    if (position.cause === "clock" && position.version === latest?.version) return;
    if (position.version !== latest?.version) this.movedAt = performance.now();
    completeSheet(position, latest?.view.sheet ?? []);
    creditProxies(position);
    this.latest = position;
    if (position.cause === "hello" || position.cause === "undo" || this.queue.length > BACKLOG) {
      this.queue = [];
      this.dealResult.dismiss();
    }
    this.queue.push(position);
    if (!this.presenting) void this.drain();
  }

  async drain() {
    let waited = !this.live;
    this.presenting = true;
    this.element.dataset.live = "false";
    try {
      for (let next = this.queue.shift(); next; next = this.queue.shift()) {
        await this.present(next);
        if (next.view.legal.length > 0 || next.cause !== "move") continue;
        waited = true;
        await pause(this.board.gap);
      }
    } finally {
      this.presenting = false;
      this.render();
    }
    if (this.position) this.room.curtain?.settle(this.position.view);
    if (!this.live || !this.position) return;
    this.room.turnClock?.reach(this.position.version);
    this.tempo.begin();
    if (this.room.curtain?.drawn) return;
    announce(`Your turn. ${this.narrator.spoken(this.position.view.prompt)}`);
    if (waited && this.keepsOthersWaiting) bell();
    offerFocus(this.element, this.board.firstChoice());
  }

  /** @param {Position} position */
  async present(position) {
    const { view, closing, cause, by } = position;
    const moved = cause === "move";
    if (cause === "hello" || cause === "undo") this.story.forget();
    if (cause === "undo") announce("Your move is taken back.");
    if (by?.agent === "clock")
      toast(
        this.narrator.shown(
          by.seat === view.seat ? "Your time ran out, so a bot moved for you." : `{${by.seat}} ran out of time.`,
        ),
      );
    else if (by && position.fallback && this.room.table.seats[by.seat].fallbacks === 1)
      toast(this.narrator.shown(`The bot for {${by.seat}} was too slow, so a simpler one made that move.`));
    if (position.version !== this.position?.version) this.pointOut([]);
    this.position = position;
    this.closing = closing ?? (cause === "undo" ? null : this.closing);
    if (moved && closing) {
      await this.show(closing, true);
      // In écarté the game may end at the turn-up of the next deal.
      if (view.deal === closing.deal) return;
      await this.dealResult.afterDeal(closing);
    }
    if (position.cut.length > 0) {
      this.story.add([[cutSentence(position.cut), ""]], true);
      await showCut(this, position);
    }
    if (cause === "start" || (moved && closing)) this.room.curtain?.changeHands(view);
    await this.show(view, moved || cause === "start");
  }

  /** @param {View} view @param {boolean} isNews */
  async show(view, isNews) {
    // What a move brings up or says aloud may be for this seat alone.
    const moved = isNews && !this.room.curtain?.drawn;
    this.view = view;
    this.story.tell(view, moved);
    this.room.renderTools();
    await this.board.advance(view, moved);
    showSheet(this.room.sheet, view, this.narrator);
  }

  render() {
    const { position } = this;
    if (!position) return;
    const { view, version } = position;
    this.board.render();
    this.pointOut(this.advised);
    this.room.renderTools();
    if (view.over && !this.presenting) this.dealResult.afterGame(view);
    document.title = `${this.live ? "Your turn · " : ""}${this.room.table.title} · Bowers`;
    if (this.keepsOthersWaiting) noteTurn(this.room.table.code, view.legal.length > 0);
    const automatic = this.live && this.playsItself(view);
    Object.assign(this.element.dataset, { live: this.live && !automatic, phase: view.phase ?? "over", version });
    if (automatic && this.forced !== version && this.room.state === "open") void this.playForced(position);
  }

  /** @param {string[]} plan */
  pointOut(plan) {
    this.advised = plan;
    if (this.view) pointOut(this.element, plan, this.view);
  }

  /** Whether this game's players call trumps. */
  get hasCalls() {
    return hasCalls(this.room.game);
  }

  /** @param {View} view */
  playsItself(view) {
    return view.legal.length === 1 && Boolean(preferences().forced || view.decision?.formality);
  }

  /** @param {Position} position */
  async playForced(position) {
    this.forced = position.version;
    const { company, table } = this.room;
    await (company && position.view.hand.length > 1 ? this.tempo.wait(table.clock) : pause(700));
    if (this.position?.version === position.version && !(await this.send(position.view.legal))) this.forced = -1;
  }

  /** Plays the moves as one, or says why not. @param {string[]} moves */
  send(moves) {
    return this.act("move", { moves });
  }

  claimButton() {
    return this.live && this.position?.can_claim && button("Claim the rest", () => this.act("claim"));
  }

  /** @param {"move" | "claim"} type */
  async act(type, fields = {}) {
    if (!this.live || this.sending) return false;
    this.sending = true;
    clearToast();
    if (this.position?.view.legal.length !== 1) this.tempo.chose();
    try {
      await this.room.socket.send(type, { version: this.position?.version, ...fields });
      return true;
    } catch (error) {
      if (error instanceof Refusal && error.code === "illegal") toast(this.narrator.shown(error.message));
      else complain(error);
      return false;
    } finally {
      this.sending = false;
    }
  }

  undo() {
    return this.room.ask("undo", { version: this.latest?.version });
  }

  showLastTrick() {
    if (this.board instanceof CardBoard)
      showLastTrick([this.board.view, /** @type {CardView | null} */ (this.closing)], this.narrator);
  }
}
