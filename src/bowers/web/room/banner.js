// The one line under the toolbar, for whatever most needs this player's attention besides his cards.

import { button, fill, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { count } from "../lib/words.js";
import { followEvening, wayOut } from "./counted-game.js";
import { absentSeats, askForSeat, freeSeats } from "./joining.js";

/** Milliseconds away that are more than a refresh, and in turn that let the others call a stand-in. */
const [AWAY, DAWDLING] = [3000, 61_000];

/** @typedef {[words: import("../lib/dom.js").Child, ...buttons: HTMLElement[]]} Notice */

/** @param {string} name */
const named = (name) => h("bdi", {}, name);

export class Banner {
  element = h("div", { class: "banner", role: "status" });
  look = "";
  timer = 0;
  /** Why the club night wants its players back, if it does. */
  evening = "";
  /** When each seat's person was first missed. @type {Map<number, number>} */
  absent = new Map();
  /** What was played for him while he was away. @type {(Missed & {seat: number | null}) | undefined} */
  missed;
  /** Why the server would not have this window at the table. */
  refusal = "";

  /** @param {import("./room.js").Room} room */
  constructor(room) {
    this.room = room;
  }

  followEvening() {
    followEvening(this.room.table, (news) => {
      this.evening = news;
      this.render();
    });
  }

  render() {
    clearTimeout(this.timer);
    const [words, ...buttons] =
      this.disconnected() ??
      this.calledBack() ??
      this.request() ??
      this.returned() ??
      this.standIn() ??
      this.watching() ??
      [];
    const next = h("div", {}, words && h("span", {}, words), buttons);
    if (next.innerHTML === this.look) return;
    this.look = next.innerHTML;
    fill(this.element, [...next.children]);
  }

  /** @returns {Notice | undefined} */
  disconnected() {
    const { state, socket } = this.room;
    if (state === "lost") return ["The connection is lost. Trying again; the game is safe."];
    if (state === "displaced")
      return [this.refusal || "This window is no longer at the table.", button("Reconnect", () => socket.connect())];
  }

  /** @returns {Notice | undefined} */
  calledBack() {
    const { status, evening } = this.room.table;
    if (this.evening && status === "playing")
      return [this.evening, h("a", { class: "button", href: `/e/${evening}` }, "To the evening")];
  }

  /** @returns {Notice | undefined} */
  request() {
    const { room } = this;
    const seat = room.table.seats.findIndex(({ asking }) => asking);
    const mayAnswer = room.you.host || (room.table.awaited && room.you.seat !== null);
    if (!mayAnswer || room.table.status === "over" || seat < 0) return;
    const { asking, program, expected, person } = room.table.seats[seat];
    const name = expected ?? room.table.seats[seat].name;
    const isClaim = (person || expected) && asking === name;
    return [
      isClaim
        ? ["Someone on a new device says that they are ", named(name), "."]
        : [named(asking ?? ""), program ? ", a bot, asks for " : " asks for ", named(name), "’s seat."],
      button("Admit", () => room.ask("admit", { seat }), { "data-key": `admit ${seat}` }),
      button("Decline", () => room.ask("decline", { seat }), { "data-key": `decline ${seat}` }),
    ];
  }

  /** @returns {Notice | undefined} */
  returned() {
    const { missed, room } = this;
    // It may name a discard, so it is not for the others who share this device.
    if (!missed || missed.seat === null || missed.seat !== room.you.seat || room.table.seats[missed.seat].stand_in)
      return;
    const show = () => {
      const deals = missed.deals.map(({ deal, moves }) =>
        h("p", {}, h("b", {}, `Deal ${deal}: `), room.play?.narrator.shown(moves.join(", "))),
      );
      const earlier = missed.moves - missed.deals.flatMap(({ moves }) => moves).length;
      dialog("Played for you", earlier > 0 && h("p", "help", `${count(earlier, "earlier move")}, and then:`), deals);
      this.missed = undefined;
      this.render();
    };
    return [`While you were away, a bot made ${count(missed.moves, "move")} for you.`, button("See what", show)];
  }

  /** @returns {Notice | undefined} */
  standIn() {
    const { room } = this;
    const { table, you, play } = room;
    if (table.status !== "playing" || you.seat === null) return;
    if (table.seats[you.seat].stand_in)
      return ["A bot is playing for you.", button("Take my seat back", () => room.ask("resume"))];
    const resting = room.held.find((seat) => table.seats[seat].stand_in);
    if (resting !== undefined)
      return [
        ["A bot is playing for ", named(table.seats[resting].name), "."],
        button("Take the seat back", () => room.curtain.resume(resting)),
      ];
    if (table.open) return; // Its clock deals with the absent.
    const now = performance.now();
    // At a club night the cards are dealt when the first of the four comes.
    const grace = table.evening ? DAWDLING : AWAY;
    let soonest = Number.POSITIVE_INFINITY;
    for (const [seat, { person, present, stand_in, name }] of table.seats.entries()) {
      if (present) this.absent.delete(seat);
      else if (!this.absent.has(seat)) this.absent.set(seat, now);
      if (
        !person ||
        stand_in ||
        room.held.includes(seat) ||
        (present && (seat !== play?.latest?.view.turn || table.clock))
      )
        continue;
      const due = present ? (play?.movedAt ?? now) + DAWDLING : (this.absent.get(seat) ?? now) + grace;
      soonest = Math.min(soonest, due);
      if (due <= now)
        return [
          [named(name), present ? " has not moved for a minute." : " is not at the table."],
          button("Let a bot play", () => room.ask("stand_in", { seat }), { "data-key": `stand in ${seat}` }),
        ];
    }
    if (Number.isFinite(soonest)) this.timer = setTimeout(() => this.render(), soonest - now + 20);
  }

  /** @returns {Notice | undefined} */
  watching() {
    const { room } = this;
    const { table, pending, unseated } = room;
    if (room.you.seat !== null) return;
    const isAsking = pending !== null && !room.kept;
    if (table.status === "over" || (table.status === "waiting" && !isAsking))
      return unseated ? [unseated.message] : undefined;
    if (wayOut(table)) return [unseated?.message ?? "You are watching."];
    if (table.open && unseated) return [unseated.message, button("Another table", () => room.rematch())];
    if (table.open && table.seats.every(({ id }) => id)) return ["You are watching: every seat is taken."];
    if (table.open) return ["You are watching.", button("Take a bot’s seat", () => room.sitAmongStrangers())];
    if (pending !== null) {
      const { joining, expected } = table.seats[pending];
      const name = expected ?? table.seats[pending].name;
      return [
        joining
          ? ["You take ", named(name), "’s seat at the next deal."]
          : ["You have asked the host for ", named(name), "’s seat."],
        button("Withdraw", () => room.ask("leave")),
      ];
    }
    const mayAsk = !unseated || ["declined", "freed", "given"].includes(unseated.error);
    const free = mayAsk && freeSeats(table).length + absentSeats(table).length > 0;
    if (!free) return [unseated?.message ?? "You are watching: the game has begun, and every seat is taken."];
    return [
      unseated?.error === "declined"
        ? "The host said no. You may ask again next deal."
        : unseated?.error === "given"
          ? unseated.message
          : "The game has begun, so you are watching.",
      button("Ask for a seat", () => askForSeat(room)),
    ];
  }
}
