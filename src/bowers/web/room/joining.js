// Giving a name, and asking for a seat once the game has begun: a bot's, or one's own back.

import { button, field, form, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { randomHex, recall, remember } from "../lib/store.js";
import { list, score } from "../lib/words.js";
import { rulesLine } from "./rules-dialog.js";

export class NameBox {
  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.input = h("input", {
      value: recall("name", ""),
      maxlength: catalogue.limits.name,
      required: true,
      autocomplete: "nickname",
    });
    this.element = field("Your name", this.input);
  }

  /** The name typed. If there is none, the player is asked for it. */
  read() {
    this.input.value = this.input.value.trim();
    if (!this.input.reportValidity()) return undefined;
    remember("name", this.input.value);
    return this.input.value;
  }
}

/** The seats that bots play and nobody has been promised. @param {Table} table */
export const freeSeats = ({ seats }) => [...seats.keys()].filter((seat) => !seats[seat].person && !seats[seat].joining);

/** Those of people who are not at the table. @param {Table} table */
export const absentSeats = ({ seats }) =>
  [...seats.keys()].filter((seat) => seats[seat].person && !seats[seat].present);

/** Asks for a seat under the name that it has. @param {import("./room.js").Room} room @param {number} seat */
export function claimButton(room, seat, asked = () => {}) {
  const name = room.table.seats[seat].expected ?? room.table.seats[seat].name;
  async function claim() {
    if (!(await room.sit(name, seat))) return;
    if (!recall("name", "")) remember("name", name);
    asked();
  }
  return button("This is my seat", claim, { "aria-label": `This is my seat: ${name}`, "data-key": `claim ${seat}` });
}

/** @param {Table} table @param {number} seat */
export const partnersOf = ({ teams }, seat) =>
  teams?.find((team) => team.includes(seat))?.filter((other) => other !== seat) ?? [];

/** @param {import("./room.js").Room} room */
export function askForSeat(room) {
  const { table, play } = room;
  const box = new NameBox(room.catalogue);
  /** @param {number} [seat] */
  async function ask(seat) {
    const name = box.read();
    // The shuffle is already settled, so this randomness is of no account.
    if (name && (await room.ask("sit", { name, seat, entropy: randomHex(16) }))) sheet.close();
  }
  /** @param {number} seat */
  function place(seat) {
    const { name } = table.seats[seat];
    const partners = partnersOf(table, seat).map((other) => table.seats[other].name);
    const points = play?.hasTricks ? play.latest?.view.scores[seat] : undefined;
    return h(
      "li",
      "lobby-seat",
      h(
        "div",
        "who",
        h("bdi", {}, name),
        partners.length > 0 && h("p", "help", "Partner of ", h("bdi", {}, list(partners))),
        points !== undefined && h("p", "help", `Score: ${score(points)}`),
      ),
      button("Ask for this seat", () => ask(seat), {
        "aria-label": `Ask for this seat: ${name}`,
        "data-key": `seat ${seat}`,
      }),
    );
  }
  const when = play?.hasTricks ? "from the next deal, with its score" : "as it stands";
  /** @param {number} seat */
  const own = (seat) =>
    h(
      "li",
      "lobby-seat",
      h("div", "who", h("bdi", {}, table.seats[seat].name), h("p", "help", "Not at the table")),
      claimButton(room, seat, () => sheet.close()),
    );
  const sheet = dialog(
    "Ask for a seat",
    absentSeats(table).length > 0 && [
      h("p", {}, "On a new phone or browser? If the host agrees, you have your seat back at once."),
      h("ol", "lobby-seats", absentSeats(table).map(own)),
    ],
    freeSeats(table).length > 0 && [
      h("p", {}, `If the host agrees, you take over a bot’s seat ${when}.`),
      rulesLine(table),
      form("", () => freeSeats(table).length === 1 && ask(), box.element),
      h("ol", "lobby-seats", freeSeats(table).map(place)),
    ],
  );
}
