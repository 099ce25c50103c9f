// A table before the deal: who sits where, the invitation, and the rules.

import { botName, botParts, hasCalls, temperamentChoices, temperamentsOf } from "../lib/bots.js";
import { button, classes, fill, find, form, h, select } from "../lib/dom.js";
import { offerFocus } from "../lib/keys.js";
import { clearToast, dialog } from "../lib/notices.js";
import { capital, count, list } from "../lib/words.js";
import { botLevels } from "../pages/setup.js";
import { NameBox, partnersOf } from "./joining.js";
import { rulesLine, tableRules } from "./rules-dialog.js";
import { invitation } from "./sharing.js";

export class Lobby {
  seats = h("ol", "lobby-seats");
  actions = h("div", "row lobby-actions");
  sharing = h("div");
  shared = "";

  /** @param {import("./room.js").Room} room */
  constructor(room) {
    this.room = room;
    this.name = new NameBox(room.catalogue);
    // A seat that has come from another device brings its name.
    if (room.you.seat !== null) this.name.input.value = room.table.seats[room.you.seat].name;
    this.name.input.addEventListener("change", () => room.you.seat !== null && this.sit());
    // On a phone the invitation lies below the seats, out of sight.
    const invite = button("Send the link", () => dialog("Invite friends", invitation(room)));
    this.element = h(
      "div",
      "lobby",
      h(
        "section",
        "paper",
        h("div", "lobby-head", h("h2", {}, "Take a seat"), invite),
        rulesLine(room.table),
        form("", () => this.sit(), this.name.element),
        this.seats,
        h(
          "p",
          "help",
          "Bots take the seats that are still free at the deal.",
          hasCalls(room.game) && " The better ones can bid cautiously or boldly.",
        ),
        this.actions,
      ),
      h("section", "paper", h("h2", {}, "Invite friends"), this.sharing, tableRules(room)),
    );
  }

  /** @param {number} [seat] */
  async sit(seat) {
    const name = this.name.read();
    // The last name may have been refused.
    clearToast();
    return name && this.room.sit(name, seat);
  }

  /** A host who presses Deal means to play, under the name that he has typed. */
  async deal() {
    const { room } = this;
    const roomLeft = room.table.seats.some((seat) => !seat.person);
    if ((room.you.seat === null && !roomLeft) || (await this.sit())) await room.ask("start");
  }

  /** @param {number} number @param {string} label */
  botChoice(number, label) {
    const { room } = this;
    const { catalogue, table } = room;
    const { level, temperament } = botParts(table.seats[number].bot);
    const temperaments = hasCalls(room.game) ? temperamentsOf(level, catalogue) : [];
    /** @param {string} name */
    const setBot = (name) =>
      room.ask("configure", { bots: table.seats.map(({ bot }, each) => (each === number ? name : bot)) });
    return h(
      "div",
      "bot-choice",
      select(botLevels(catalogue), level, (chosen) => setBot(botName(chosen, temperament, catalogue)), {
        "aria-label": `Bot in ${label}`,
        "data-key": `bot ${number}`,
      }),
      temperaments.length > 0 &&
        select(temperamentChoices(temperaments), temperament, (chosen) => setBot(botName(level, chosen, catalogue)), {
          "aria-label": `Bidding in ${label}`,
          "data-key": `bidding ${number}`,
        }),
    );
  }

  /** @param {Seat} seat @param {number} number */
  place(seat, number) {
    const { room } = this;
    const { you, table } = room;
    const mine = number === you.seat;
    const label = `seat ${number + 1}`;
    const about = seat.person
      ? mine
        ? "You"
        : seat.present
          ? seat.program
            ? "Guest bot"
            : "Ready"
          : seat.program
            ? "Guest bot, away"
            : "Away"
      : seat.expected
        ? "On the way"
        : you.host
          ? "Free seat"
          : `${capital(seat.bot.replace("-", " "))} bot`;
    const partners = partnersOf(table, number).map((other) => String(other + 1));
    const free = !seat.person && !seat.expected;
    return h(
      "li",
      classes("lobby-seat", { taken: seat.person, mine }),
      h("span", { class: "medallion", "aria-hidden": true }, number + 1),
      h(
        "div",
        "who",
        h("bdi", {}, seat.expected ?? seat.name),
        h("p", "help", about),
        partners.length > 0 && h("p", "help", `Partner of ${list(partners)}`),
      ),
      free && you.host && this.botChoice(number, label),
      (free || number === room.pending) &&
        room.unseated?.error !== "removed" &&
        button("Sit here", () => this.sit(number), { "aria-label": `Sit here: ${label}`, "data-key": label }),
      !free &&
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
    const awaited = table.seats.flatMap(({ expected }) => expected ?? []);
    const seated = table.seats.filter((seat) => seat.person).length;
    const waiting = awaited.length > 0 && ["Waiting for ", h("bdi", {}, list(awaited)), ". "];
    const hosting = [
      button("Deal the cards", () => this.deal(), { class: "button primary", disabled: awaited.length > 0 }),
      waiting && h("p", "help", waiting, "To deal sooner, free the seat."),
      you.seat === null &&
        !waiting &&
        seated > 0 &&
        seated < table.seats.length &&
        button("Deal, and only watch", () => room.ask("start"), { class: "link" }),
      table.removed.map((name) =>
        button(["Let ", h("bdi", {}, name), " sit again"], () => room.ask("readmit", { name }), { class: "link" }),
      ),
    ];
    const advice = you.seat === null ? "Pick a seat, or stay and watch." : "The host will deal when all are seated.";
    const visitors = table.spectators - Number(you.seat === null);
    fill(
      this.actions,
      you.host ? hosting : room.unseated?.error !== "removed" && h("p", {}, waiting, advice),
      visitors > 0 && h("p", "help", `${count(visitors, "visitor")} not seated`),
    );
    if (this.shared !== room.link) fill(this.sharing, invitation(room));
    this.shared = room.link;
    const next = find(this.actions, ":enabled") ?? find(this.seats, ".button");
    if (document.activeElement === document.body)
      offerFocus(this.element, this.name.input.value ? next : this.name.input);
  }
}
