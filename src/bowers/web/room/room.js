// One table as this browser sees it: the socket to the server, the toolbar, and the lobby or the game.

import { afterPress } from "../lib/after-press.js";
import { fill, h, pageElement } from "../lib/dom.js";
import { complain, dialog, toast } from "../lib/notices.js";
import { ReconnectingSocket } from "../lib/socket.js";
import { pace, recall, remember } from "../lib/store.js";
import { SERVERLESS, to } from "../lib/urls.js";
import { playWithPeople } from "../people/open-tables.js";
import { Play } from "../table/play.js";
import { Banner } from "./banner.js";
import { Chat } from "./chat.js";
import { comingsAndGoings } from "./comings.js";
import { Curtain } from "./curtain.js";
import { entropyFor } from "./fairness.js";
import { Lobby } from "./lobby.js";
import { toolbar } from "./toolbar.js";
import { TurnClock } from "./turn-clock.js";

const UNSEATED = ["removed", "freed", "declined", "moved", "replaced", "given", "banned", "left"];

export class Room {
  /** @type {TableUpdate["you"]} */
  you = { seat: null, host: false };
  /** The seat that is kept for this browser, or that it has asked for. @type {number | null} */
  pending = null;
  kept = false;
  /** Whether leaving would count as his loss. */
  atStake = false;
  /** All the seats of those who share this device. @type {number[]} */
  held = [];
  /** Why it has no seat. @type {Notice | undefined} */
  unseated;
  link = "";
  local = false;
  /** @type {import("../lib/socket.js").SocketState} */
  state = "open";
  /** @type {Lobby | undefined} */
  lobby;
  /** @type {Play | undefined} */
  play;
  tools = h("div", "toolbar");
  toolsLook = "";
  banner = new Banner(this);
  curtain = new Curtain(this);
  turnClock = new TurnClock(this);
  main = h("main");
  sheet = h("div", { class: "sheet", tabindex: 0, role: "group", "aria-label": "Scores by deal" });
  log = h("div", { class: "lines log", tabindex: 0, role: "group", "aria-label": "What has happened" });

  /** @param {Catalogue} catalogue @param {Table} table */
  constructor(catalogue, table) {
    this.catalogue = catalogue;
    this.table = table;
    this.game = /** @type {Game} */ (catalogue.games.find((game) => game.name === table.game));
    this.chat = new Chat(this);
    const key = new URLSearchParams(location.hash.slice(1)).get("key") ?? undefined;
    history.replaceState(null, "", to(this.path));
    this.socket = new ReconnectingSocket(table.code, key, {
      message: (update) => this.receive(update),
      state: (state) => this.socketChanged(state),
      refused: (error) => {
        this.banner.refusal = error.message;
        complain(error);
      },
    });
    /** @type {{code?: string, alone?: boolean, seat?: number, name?: string, tries?: number}} */
    const arriving = recall("arriving", {});
    /** How this browser meant to sit down, if it made the table itself. */
    this.arriving = arriving.code === table.code ? arriving : undefined;
    if (this.arriving) remember("arriving", null);
  }

  /** A circle's address is the one to bookmark. A finished game keeps its own. */
  get path() {
    const { circle, status, code } = this.table;
    return circle && status !== "over" ? `/c/${circle}` : `/t/${code}`;
  }

  enter() {
    /** @param {string} name @param {string} title @param {HTMLElement} content */
    const panel = (name, title, content) => h("section", `paper panel ${name}`, h("h2", {}, title), content);
    const aside = h(
      "aside",
      {},
      this.game.has_tricks && panel("scores", "Score sheet", this.sheet),
      panel("story", "The play", this.log),
      !SERVERLESS && panel("talk", "Table talk", this.chat.element),
    );
    const room = h("div", "room", h("header", {}, this.tools, this.banner.element), this.main, aside);
    fill(pageElement("page"), room, this.curtain.element);
    document.title = `${this.table.title} · Bowers`;
    // A link that moves a seat differs from this address only after the #.
    addEventListener("hashchange", () => location.reload());
    this.socket.connect();
    this.banner.followEvening();
  }

  /** Sends a message. A refusal is shown to the player and gives undefined. @param {string} type */
  ask(type, fields = {}) {
    return this.socket.send(type, fields).catch((error) => void complain(error));
  }

  /** @param {string} name @param {number} [seat] */
  sit(name, seat) {
    return this.ask("sit", { name, seat, entropy: entropyFor(this.table) });
  }

  /** That of this device's own person, and not of someone who shares it. */
  get ownSeat() {
    return this.held.find((seat) => !this.table.seats[seat].companion) ?? null;
  }

  /** Whether anyone else is playing. */
  get company() {
    return this.table.seats.some((seat, number) => seat.person && number !== this.you.seat);
  }

  async rematch() {
    if (this.table.open) return playWithPeople(this.table.game);
    const answer = await this.ask("rematch");
    if (!answer) return;
    const alone = !this.company && !this.table.circle && !this.table.seats.some(({ joining }) => joining);
    remember("arriving", { code: answer.code, alone });
    location.assign(to(`/t/${answer.code}`));
  }

  /** Where there is no room for the side panels, one is lent to a dialog. @param {string} title @param {HTMLElement} content */
  showPanel(title, content) {
    const home = content.parentElement;
    dialog(title, content).addEventListener("close", () => home?.append(content));
    for (const lines of [this.log, this.chat.lines]) lines.scrollTop = lines.scrollHeight;
    if (content === this.chat.element) this.chat.markRead();
    this.renderTools();
  }

  /** @param {import("../lib/socket.js").SocketState} state */
  async socketChanged(state) {
    this.state = state;
    this.banner.render();
    // Someone who has been turned out would otherwise go on seeing himself in his seat.
    this.lobby?.element.toggleAttribute("hidden", state === "displaced");
    if (state !== "open") return;
    const { arriving, pending, table, you } = this;
    this.banner.refusal = "";
    if (table.open && arriving && you.seat === null) await this.sitAmongStrangers(arriving.tries);
    const kept = pending === null || !this.kept ? null : table.seats[pending].expected;
    const name = kept || (arriving && (arriving.name || recall("name", "") || (arriving.alone && "Guest")));
    if (name && table.status === "waiting" && !table.open && (await this.sit(name, arriving?.seat)) && arriving?.alone)
      await this.ask("start");
    // The speed may have been changed on the front page since this table was last open.
    if (you.host && table.status === "playing" && table.seats.every((seat) => seat.present) && table.pace !== pace())
      void this.ask("configure", { pace: pace() });
    this.arriving = undefined;
    this.render();
  }

  /** If the table has filled meanwhile, he is sent to another. */
  async sitAmongStrangers(tries = 0) {
    const wish = { name: recall("name", "") || "Guest", entropy: entropyFor(this.table) };
    await this.socket
      .send("sit", wish)
      .catch((error) =>
        error.code === "conflict" && tries > 0 ? playWithPeople(this.table.game, tries - 1) : complain(error),
      );
  }

  /** @param {Update} update */
  receive(update) {
    if (update.type === "table") {
      const { removed, game } = this.table;
      // Much of the page is built for one game.
      if (update.table.game !== game) return location.reload();
      const news = comingsAndGoings({ table: this.table, at_stake: this.atStake }, update);
      if (news.length > 0) toast(news);
      ({ held: this.held, kept: this.kept, at_stake: this.atStake } = update);
      ({ table: this.table, you: this.you, pending: this.pending, link: this.link, local: this.local } = update);
      const readmitted = this.unseated?.error === "removed" && removed.length > this.table.removed.length;
      if (readmitted || (this.you.seat ?? this.pending) !== null) this.unseated = undefined;
      afterPress(this.render);
    } else if (update.type === "position") {
      if (!this.play) {
        this.play = new Play(this);
        fill(this.main, this.play.element);
      }
      this.curtain.expect(update);
      if (update.by?.agent === "player" && update.by.seat === this.banner.missed?.seat) this.banner.missed = undefined;
      this.turnClock.hear(update);
      this.play.receive(update);
      this.banner.render();
    } else if (update.type === "chat") {
      this.chat.hear(update);
      this.renderTools();
    } else if (update.type === "missed") {
      this.banner.missed = { ...update, seat: this.you.seat };
      this.banner.render();
    } else if (update.type === "notice" && UNSEATED.includes(update.error)) {
      this.unseated = update;
      afterPress(this.render);
    } else if (update.type === "notice" && update.error === "forbidden") this.banner.refusal = update.message;
    else if (update.type === "notice") toast(update.message);
    else if (update.type === "hint" && update.seat !== this.you.seat)
      toast(this.play?.narrator.shown(`{${update.seat}} took a hint.`));
  }

  render = () => {
    pageElement("page").dataset.status = this.table.status;
    this.renderTools();
    this.banner.render();
    this.chat.renderTerms();
    this.play?.render();
    if (this.table.status !== "waiting" || this.arriving) return;
    if (!this.lobby) {
      this.lobby = new Lobby(this);
      fill(this.main, this.lobby.element);
    }
    this.lobby.render();
  };

  renderTools() {
    // Replacing a button between the press and the release would lose the tap.
    const tools = h("div", {}, toolbar(this));
    const look = tools.innerHTML;
    if (look !== this.toolsLook) fill(this.tools, [...tools.children]);
    this.toolsLook = look;
  }
}
