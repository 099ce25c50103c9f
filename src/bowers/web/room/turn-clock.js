// A player's time is not spent out of his sight. His clock waits while a guide or a dialog hides his choices, for as
// long as the server allows, and then they make way. A dialog that he opens after that shows the clock.

import { button, findAll, h } from "../lib/dom.js";

const LOOK_EVERY = 200;

const dialogs = () => /** @type {HTMLDialogElement[]} */ (findAll(document, "dialog[open]"));

export class TurnClock {
  /** The server's last word on the clock. @type {Position | undefined} */
  heard;
  /** The position that is on the table, but that the server has yet to be told of. @type {number | null} */
  untold = null;
  looking = 0;
  face = h("span", "clock");
  reminder = h(
    "p",
    "turn-reminder",
    h("span", { role: "alert" }, "Your turn"),
    this.face,
    button("Back to the table", () => this.closeDialogs()),
  );

  /** @param {import("./room.js").Room} room */
  constructor(room) {
    this.room = room;
  }

  /** @param {Position} position */
  hear(position) {
    this.heard = position;
    clearInterval(this.looking);
    // He must see what was played for him, and that a bot may now have his seat.
    if (position.cause === "move" && position.by?.agent === "clock" && position.by.seat === position.view.seat)
      this.closeDialogs();
    if (position.clock === null || position.view.legal.length === 0) this.reminder.remove();
    else this.looking = setInterval(() => this.look(), LOOK_EVERY);
  }

  /** The table now shows this position, in which he is to move. @param {number} version */
  reach(version) {
    this.untold = version;
    this.look();
  }

  look() {
    const { heard, untold } = this;
    const { play, socket } = this.room;
    if (!heard || !play?.live) return;
    const { guide, clock } = play.controls;
    const timed = heard.clock !== null;
    const running = timed && !heard.clock_held;
    if (running && guide.hidesChoices) guide.postpone();
    if (running && untold !== null) this.closeDialogs();
    const hidden = guide.hidesChoices || dialogs().length > 0;
    if (untold !== null && (running || !hidden)) {
      // If this is lost, so is the line, and the next position brings another.
      socket.send("shown", { version: untold }).catch(() => {});
      this.untold = null;
    }
    const uppermost = timed ? dialogs().at(-1) : undefined;
    if (uppermost && !uppermost.contains(this.reminder)) uppermost.children[0].after(this.reminder);
    this.face.textContent = clock.textContent;
    this.face.className = clock.className;
  }

  /** What was being typed in the chat is kept. */
  closeDialogs() {
    for (const each of dialogs()) each.close();
  }
}
