// A table before the deal: who sits where, the invitation, and the rules.

import { tallyLine } from "../circle/tally.js";
import { quiet, together } from "../club/widgets.js";
import { api } from "../lib/api.js";
import { botName, botParts, hasCalls, temperamentChoices, temperamentsOf } from "../lib/bots.js";
import { button, classes, fill, find, form, h, select } from "../lib/dom.js";
import { offerFocus } from "../lib/keys.js";
import { clearToast, dialog } from "../lib/notices.js";
import { SERVERLESS } from "../lib/urls.js";
import { capital, count, list } from "../lib/words.js";
import { botLevels } from "../pages/setup.js";
import { addCompanion, lobbyTools } from "./between-games.js";
import { claimButton, NameBox, partnersOf } from "./joining.js";
import { rulesLine, tableRules } from "./rules-dialog.js";
import { invitation } from "./sharing.js";

export class Lobby {
  seats = h("ol", "lobby-seats");
  actions = h("div", "row lobby-actions");
  tools = h("div", "row lobby-tools");
  heading = h("h2", {}, "Take a seat");
  tally = h("p", "help running-tally");
  line = h("div");
  rules = h("div");
  rulesLook = "";
  sharing = h("div");
  shared = "";
  renaming = false;

  /** @param {import("./room.js").Room} room */
  constructor(room) {
    this.room = room;
    this.name = new NameBox(room.catalogue);
    // A seat that has come from another device brings its name.
    if (room.ownSeat !== null) this.name.input.value = room.table.seats[room.ownSeat].name;
    this.name.input.addEventListener("change", () => room.ownSeat !== null && this.sit());
    this.bots = h(
      "p",
      "help",
      "Bots take the seats that are still free at the deal.",
      hasCalls(room.game) && !room.table.open && " The better ones can bid cautiously or boldly.",
    );
    if (room.table.open) fill(this.heading, "An open table");
    if (room.table.circle) void this.showCircle(room.table.circle);
    // On a phone the invitation lies below the seats, out of sight.
    const invite = button("Send the link", () => dialog("Invite friends", invitation(room)));
    this.element = h(
      "div",
      "lobby",
      h(
        "section",
        "paper",
        h("div", "lobby-head", this.heading, !SERVERLESS && !room.table.open && invite),
        this.tally,
        this.line,
        form("", () => this.sit(), this.name.element),
        this.seats,
        this.tools,
        this.bots,
        this.actions,
      ),
      h("section", "paper", h("h2", {}, "Invite friends"), this.sharing, this.rules),
    );
  }

  /** @param {string} code */
  async showCircle(code) {
    /** @type {Circle | undefined} */
    const circle = await api(`circles/${code}`).catch(() => undefined);
    if (!circle) return;
    fill(this.heading, h("bdi", {}, circle.title));
    if (circle.tallies.length > 0) fill(this.tally, tallyLine(circle));
  }

  /** A circle's players keep their names from week to week, and a phone needs the room for its seats. */
  renameButton() {
    const { room, name } = this;
    const isSettled = Boolean(room.table.circle) && room.ownSeat !== null && !this.renaming;
    name.element.hidden = room.table.open || isSettled;
    const rename = () => {
      this.renaming = true;
      this.render();
      name.input.focus();
    };
    return isSettled && quiet("Change my name", rename);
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
    if ((room.ownSeat === null && !roomLeft) || (await this.sit())) await room.ask("start");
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
    const mine = room.held.includes(number);
    const label = `seat ${number + 1}`;
    const about = seat.person
      ? mine
        ? seat.companion
          ? "On this device"
          : "You"
        : seat.present
          ? seat.program
            ? "Guest bot"
            : "Ready"
          : seat.program
            ? "Guest bot, away"
            : "Away"
      : seat.expected
        ? "On the way"
        : you.host || table.open
          ? "Free seat"
          : `${capital(seat.bot.replace("-", " "))} bot`;
    const partners = partnersOf(table, number).map((other) => {
      const { person, name, expected } = table.seats[other];
      return expected ?? (person ? name : String(other + 1));
    });
    const free = !seat.person && !seat.expected;
    const mayClaim = you.seat === null && room.pending === null && !free && !(seat.person && seat.present);
    const maySit = table.open ? free && you.seat === null : free || (number === room.pending && room.kept);
    // With no server, the only company is at this device.
    const isForCompanion = SERVERLESS && free && room.ownSeat !== null;
    return h(
      "li",
      classes("lobby-seat", { taken: seat.person, mine }),
      h("span", { class: "medallion", "aria-hidden": true }, number + 1),
      h(
        "div",
        "who",
        h("bdi", {}, seat.expected ?? seat.name),
        h("p", "help", about),
        partners.length > 0 && h("p", "help", "Partner of ", together(partners)),
      ),
      free && you.host && this.botChoice(number, label),
      mayClaim && !table.open && !you.host && claimButton(room, number),
      isForCompanion &&
        button("Add a player", () => addCompanion(room, number), { "aria-label": `Add a player: ${label}` }),
      maySit &&
        !isForCompanion &&
        room.unseated?.error !== "removed" &&
        button("Sit here", () => (table.open ? room.sitAmongStrangers() : this.sit(number)), {
          "aria-label": `Sit here: ${label}`,
          "data-key": label,
        }),
      !free &&
        (mine || you.host) &&
        button(mine ? "Stand up" : "Free the seat", () => room.ask("leave", { seat: number }), {
          class: "link",
          "data-key": label,
        }),
    );
  }

  get hasFreeSeat() {
    return this.room.table.seats.some(({ person, expected }) => !person && !expected);
  }

  /** For whoever cannot deal. */
  advice() {
    const { table, you } = this.room;
    if (you.seat === null && this.room.pending !== null && !this.room.kept) return "You can watch meanwhile.";
    if (you.seat === null)
      return this.hasFreeSeat ? "Pick a seat, or stay and watch." : "No seat is free. You can watch.";
    if (table.open) return "Looking for people. The cards are dealt in a few seconds.";
    if (table.awaited) return "The host has stepped away. If that lasts five minutes, you can deal.";
    return "The host will deal when all are seated.";
  }

  render() {
    const { room } = this;
    const { table, you } = room;
    fill(
      this.seats,
      table.seats.map((seat, number) => this.place(seat, number)),
    );
    fill(this.tools, lobbyTools(room), this.renameButton());
    this.bots.hidden = !this.hasFreeSeat;
    if (this.rulesLook !== JSON.stringify([table.players, table.options])) {
      this.rulesLook = JSON.stringify([table.players, table.options]);
      fill(this.line, rulesLine(table));
      fill(this.rules, tableRules(room));
    }
    // A seat that has been given back brings its name.
    if (room.ownSeat !== null) this.name.input.value ||= table.seats[room.ownSeat].name;
    const awaited = table.seats.flatMap(({ expected }) => expected ?? []);
    const seated = table.seats.filter((seat) => seat.person).length;
    const waiting = awaited.length > 0 && ["Waiting for ", h("bdi", {}, list(awaited)), ". "];
    const away = table.seats.flatMap(({ person, present, name }) => (person && !present ? name : []));
    const hosting = [
      button("Deal the cards", () => this.deal(), { class: "button primary", disabled: awaited.length > 0 }),
      waiting && h("p", "help", waiting, "To deal sooner, free the seat."),
      !waiting && away.length > 0 && h("p", "help", "Not here just now: ", together(away), "."),
      you.seat === null &&
        !waiting &&
        seated > 0 &&
        seated < table.seats.length &&
        button("Deal, and only watch", () => room.ask("start"), { class: "link" }),
    ];
    const advice = this.advice();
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
