// Where several people share this device, the table is hidden while it passes from one to the next.

import { button, fill, find, findAll, h, pageElement } from "../lib/dom.js";
import { clearToast, toast } from "../lib/notices.js";

export class Curtain {
  element = h("div", { class: "curtain baize", hidden: true });
  /** The seat whose player has the device, or has just said that he has. @type {number | null} */
  holder = null;
  /** The seat that it is being passed to. @type {number | null} */
  awaited = null;

  /** @param {import("./room.js").Room} room */
  constructor(room) {
    this.room = room;
    // Back may bring the page out of the browser's cache, into other hands.
    addEventListener("pagehide", () => room.play?.latest && this.changeHands(room.play.latest.view));
  }

  get shared() {
    return this.room.held.length > 1;
  }

  get drawn() {
    return !this.element.hidden;
  }

  /** Whether every person at the table is at this device. */
  get hasEveryone() {
    const { table, held } = this.room;
    return this.shared && table.seats.every(({ person }, seat) => !person || held.includes(seat));
  }

  /** Where anyone may be looking, as after the cut or a deal's result, which all of them read. @param {View} view */
  changeHands({ turn, over }) {
    const { game, held, table } = this.room;
    if (over || !this.shared || !game.has_tricks) return;
    const wait = (/** @type {number} */ seat) => (seat - (turn ?? 0) + table.seats.length) % table.seats.length;
    const playing = held.filter((seat) => !table.seats[seat].stand_in);
    this.draw(playing.toSorted((one, other) => wait(one) - wait(other))[0] ?? held[0]);
  }

  /** Dismisses the stand-in of someone else at this device. @param {number} seat */
  async resume(seat) {
    if (this.room.game.has_tricks) this.draw(seat);
    // Sent together, or the page might turn back to the player in turn between the two.
    await Promise.all([this.room.ask("look", { seat }), this.room.ask("resume")]);
  }

  /** Before a position is drawn. After a reload, nobody knows who is looking. @param {Position} position */
  expect({ view, cause }) {
    if (cause === "start" || !this.shared || !this.room.game.has_tricks) this.holder = view.seat;
    if (view.seat !== null && view.seat !== this.holder && !view.over && this.awaited === null) this.draw(view.seat);
  }

  /** Once the table has caught up with the game. @param {View} view */
  settle({ seat, turn, over }) {
    const { room } = this;
    const next = turn !== null && room.held.includes(turn) && !room.table.seats[turn].stand_in ? turn : null;
    if (over || !this.shared || seat === null) this.lift();
    else if (next === null || next === this.holder) seat === this.holder && this.lift();
    else if (room.game.has_tricks) this.draw(next);
    else void this.turnTo(next);
  }

  /** Where nothing is hidden. @param {number} seat */
  async turnTo(seat) {
    if (await this.room.ask("look", { seat }))
      toast(["Pass it to ", h("bdi", {}, this.room.table.seats[seat].name), "."]);
  }

  /** @param {number} seat */
  draw(seat) {
    if (seat === this.awaited) return;
    [this.awaited, this.holder] = [seat, null];
    for (const open of findAll(document, "dialog[open]")) /** @type {HTMLDialogElement} */ (open).close();
    clearToast();
    fill(pageElement("voice"));
    const name = () => h("bdi", {}, this.room.table.seats[seat].name);
    const show = async () => {
      this.holder = seat;
      if (!(await this.room.ask("look", { seat }))) this.holder = null;
    };
    fill(
      this.element,
      h(
        "section",
        { class: "paper notice", role: "alert" },
        h("h2", {}, "Pass it to ", name()),
        button(h("span", {}, "I am ", name(), ": show my cards"), show, { class: "button primary" }),
        h("a", { class: "link", href: "/" }, "Leave the table"),
      ),
    );
    this.cover(true);
    find(this.element, "button")?.focus();
  }

  lift() {
    this.awaited = null;
    this.cover(false);
  }

  /** @param {boolean} covered */
  cover(covered) {
    this.element.hidden = !covered;
    find(document, ".room")?.toggleAttribute("inert", covered);
  }
}
