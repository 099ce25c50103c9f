// A table before the deal: who sits where, the invitation, and the rules.

import { button, classes, field, fill, find, form, h, select } from "../lib/dom.js";
import { offerFocus } from "../lib/keys.js";
import { recall, remember } from "../lib/store.js";
import { capital, count } from "../lib/words.js";
import { botLevels } from "../pages/setup.js";
import { rulesInForce, rulesLine } from "./rules.js";
import { invitation } from "./sharing.js";

export class Lobby {
  seats = h("ol", "lobby-seats");
  actions = h("div", "row lobby-actions");
  sharing = h("div");
  shared = "";

  /** @param {import("./room.js").Room} room */
  constructor(room) {
    this.room = room;
    this.name = h("input", {
      value: recall("name", ""),
      maxlength: room.catalogue.limits.name,
      required: true,
      autocomplete: "nickname",
    });
    this.name.addEventListener("change", () => room.you.seat !== null && this.sit(room.you.seat));
    this.element = h(
      "div",
      "lobby",
      h(
        "section",
        "paper",
        h("h2", {}, "Take a seat"),
        form("", () => this.sit(), field("Your name", this.name)),
        this.seats,
        h("p", "help", "Bots take the seats that are still free at the deal."),
        this.actions,
      ),
      h(
        "section",
        "paper",
        h("h2", {}, "Invite friends"),
        this.sharing,
        h("details", {}, h("summary", {}, rulesLine(room.table, room.game)), rulesInForce(room.table)),
      ),
    );
  }

  /** @param {number} [seat] */
  async sit(seat) {
    this.name.value = this.name.value.trim();
    if (!this.name.reportValidity()) return;
    remember("name", this.name.value);
    await this.room.sit(this.name.value, seat);
  }

  /** @param {Seat} seat @param {number} number */
  place(seat, number) {
    const { room } = this;
    const { you, table } = room;
    const mine = number === you.seat;
    const label = `seat ${number + 1}`;
    /** @param {string} level */
    const setBot = (level) =>
      room.ask("configure", { bots: table.seats.map(({ bot }, each) => (each === number ? level : bot)) });
    const about = seat.person
      ? mine
        ? "You"
        : seat.present
          ? "Ready"
          : "Away"
      : seat.expected
        ? ["Was ", h("bdi", {}, seat.expected), "’s seat"]
        : you.host
          ? "Free seat"
          : `${capital(seat.bot)} bot`;
    const partner = table.teams?.find((team) => team.includes(number))?.find((other) => other !== number);
    return h(
      "li",
      classes("lobby-seat", { taken: seat.person, mine }),
      h("span", { class: "medallion", "aria-hidden": true }, number + 1),
      h(
        "div",
        "who",
        h("bdi", {}, seat.name),
        h("p", "help", about),
        partner !== undefined && h("p", "help", `Partner of ${partner + 1}`),
      ),
      !seat.person &&
        you.host &&
        select(botLevels(room.catalogue), seat.bot, setBot, {
          "aria-label": `Bot in ${label}`,
          "data-key": `bot ${number}`,
        }),
      !seat.person &&
        button("Sit here", () => this.sit(number), { "aria-label": `Sit here: ${label}`, "data-key": label }),
      seat.person &&
        (mine || you.host) &&
        button(mine ? "Stand up" : "Free the seat", () => room.ask("leave", { seat: number }), {
          class: "link",
          "data-key": label,
        }),
    );
  }

  render() {
    const { room } = this;
    const { table, you } = room;
    fill(
      this.seats,
      table.seats.map((seat, number) => this.place(seat, number)),
    );
    const deal = button("Deal the cards", () => room.ask("start"), {
      class: "button primary",
      disabled: !table.seats.some((seat) => seat.person),
    });
    fill(
      this.actions,
      you.host
        ? deal
        : h("p", {}, you.seat === null ? "Pick a seat, or stay and watch." : "The host will deal when all are seated."),
      table.spectators > 0 && h("p", "help", `${count(table.spectators, "visitor")} not seated`),
    );
    if (this.shared !== room.link) fill(this.sharing, invitation(room));
    this.shared = room.link;
    const next = find(this.actions, ":enabled") ?? find(this.seats, ".button");
    if (document.activeElement === document.body) offerFocus(this.element, this.name.value ? next : this.name);
  }
}
