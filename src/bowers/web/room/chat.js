// Table talk.

import { button, classes, fill, form, h } from "../lib/dom.js";
import { announce, toast } from "../lib/notices.js";
import { recall, remember } from "../lib/store.js";
import { blockOf, me } from "../people/person.js";

const [KEPT, MARKS] = [200, 100];
const AMONG_FRIENDS = ["Well played", "Thank you", "Good game"];

/** The times of lines up to which some table's talk has been read. A rematch carries them along. @returns {number[]} */
const marks = () => Object.values(recall("read", []));

export class Chat {
  lines = h("div", { class: "lines", tabindex: 0, role: "group", "aria-label": "What has been said" });
  terms = h("div", "talk-terms");
  /** @type {ChatLine[]} */
  said = [];
  /** @type {ChatLine[]} */
  unseen = [];
  /** The first line that he had not read when he came. @type {ChatLine | undefined} */
  news;

  /** @param {import("./room.js").Room} room */
  constructor(room) {
    this.room = room;
    const input = h("input", {
      "aria-label": "Say something",
      placeholder: "Say something",
      maxlength: room.catalogue.limits.chat,
      autocomplete: "off",
    });
    /** @param {string} text */
    const say = (text) =>
      room.ask("chat", room.you.seat === null ? { text, name: recall("name", "") || undefined } : { text });
    async function send() {
      const text = input.value.trim();
      if (!text) return;
      input.value = "";
      if (!(await say(text))) input.value ||= text;
    }
    const phrases = room.table.open ? room.catalogue.phrases : AMONG_FRIENDS;
    this.typing = form("row", send, input, h("button", "button", "Send"));
    this.element = h(
      "div",
      "chat",
      this.lines,
      h(
        "div",
        "row phrases",
        phrases.map((text) => button(text, () => say(text), { class: "link" })),
      ),
      this.typing,
      this.terms,
    );
  }

  /** Muting someone takes his lines out of the count. */
  get unread() {
    return this.unseen.filter(({ by }) => !blockOf(by)).length;
  }

  /** @param {ChatUpdate} update */
  hear({ lines, history }) {
    this.said = [...(history ? [] : this.said), ...lines].slice(-KEPT);
    const heard = lines.filter(({ by }) => !blockOf(by));
    if (history) {
      const read = marks();
      const unread = heard.slice(heard.findLastIndex(({ at, by }) => read.includes(at) || by === me.id) + 1);
      [this.news, this.unseen] = [unread[0], unread];
    } else
      for (const line of heard)
        if (this.element.offsetParent) announce(`${line.name} says: ${line.text}`);
        else {
          this.unseen.push(line);
          toast(`${line.name}${line.seat === null ? " (watching)" : ""}: ${line.text}`);
        }
    if (this.element.offsetParent && !document.hidden) this.markRead();
    this.render();
  }

  markRead() {
    this.unseen = [];
    const last = this.said.findLast(({ by }) => !blockOf(by));
    const others = marks().filter((mark) => !this.said.some(({ at }) => at === mark));
    if (last) remember("read", [...others, last.at].slice(-MARKS));
  }

  render() {
    const shown = this.said.filter(({ by }) => !blockOf(by));
    fill(
      this.lines,
      shown.map((line) =>
        h(
          "p",
          classes("", { "first-unread": line === this.news }),
          h("b", {}, h("bdi", {}, line.name), line.seat === null && " (watching)"),
          " ",
          h("bdi", {}, line.text),
        ),
      ),
    );
    this.lines.scrollTop = this.lines.scrollHeight;
  }

  /** Among strangers, typing waits for everyone's agreement. */
  renderTerms() {
    const { room } = this;
    const { table, you } = room;
    if (!table.open) return;
    this.typing.hidden = table.phrases_only || you.seat === null;
    if (you.seat === null) return fill(this.terms);
    const agreed = table.seats[you.seat].talks;
    const asked = table.seats.some(({ talks }) => talks);
    const waiting = agreed ? "Waiting for the others to agree." : asked ? "Someone would like to talk freely." : "";
    fill(
      this.terms,
      table.phrases_only && h("span", "help", waiting || "Set phrases, unless all agree to more."),
      button(agreed ? "Set phrases only" : "Agree to free talk", () => room.ask("talk", { freely: !agreed }), {
        class: "link",
        "data-key": "talk",
      }),
    );
  }
}
