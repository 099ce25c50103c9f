// A club's members: the question about a name like another's, and merging and parting them.

import { api } from "../lib/api.js";
import { button, checkbox, field, fill, h } from "../lib/dom.js";
import { complain, dialog } from "../lib/notices.js";
import { count } from "../lib/words.js";
import { dated, makeSure, named, paper, primary } from "./widgets.js";

/** So many questions are shown at once. */
const ASKED = 3;

export class MemberList {
  /** @type {Members} */
  known = { members: [], doubts: [] };

  /** @param {string} club @param {() => unknown} changed */
  constructor(club, changed) {
    this.path = `clubs/${club}/members`;
    this.changed = changed;
  }

  async load() {
    this.known = await api(this.path);
  }

  /** @param {MemberChange["change"]} change */
  async change(change) {
    await api(this.path, { change }).catch(complain);
    await this.load().catch(complain);
    this.changed();
  }

  /** @param {string} id */
  member = (id) => /** @type {KnownMember} */ (this.known.members.find((each) => each.id === id));

  /** @param {string} [evening] asks only about those who are at this one */
  questions(evening) {
    const doubts = this.known.doubts
      .map((ids) => ids.map(this.member))
      .filter((both) => !evening || both.some(({ evenings }) => evenings.includes(evening)));
    const asked = doubts.slice(0, ASKED).map(([later, earlier]) => this.question(later, earlier));
    const rest = doubts.length > ASKED && h("p", "help", `And ${doubts.length - ASKED} more.`);
    return doubts.length > 0 && paper("The same person?", asked, rest);
  }

  /** @param {KnownMember} later @param {KnownMember} earlier */
  question(later, earlier) {
    /** @param {KnownMember} member @param {KnownMember} into */
    const yes = (member, into) =>
      button(h("span", {}, "Yes: ", named(into.name)), () =>
        this.change({ type: "merge", member: member.id, into: into.id }),
      );
    const before = count(earlier.evenings.length, "evening");
    return h(
      "div",
      "menu offer",
      h("p", "question", "Is ", named(later.name), " the ", named(earlier.name), ` who has been to ${before}?`),
      h("div", "makers", yes(later, earlier), later.name !== earlier.name && yes(earlier, later)),
      button("No, someone else", () => this.change({ type: "tell_apart", member: later.id, other: earlier.id })),
    );
  }

  /** @param {EveningSummary[]} evenings */
  list(evenings) {
    const rows = this.inOrder.map((member) =>
      h(
        "li",
        {},
        button([h("b", {}, named(member.name)), h("span", "help", about(member))], () => this.open(member, evenings), {
          class: "",
        }),
      ),
    );
    return paper(
      null,
      h(
        "details",
        "fold",
        h("summary", {}, `Members (${rows.length})`),
        h("p", "help", "Tap someone who is here twice, or whose name two people share."),
        h("ul", "listing", rows),
      ),
    );
  }

  get inOrder() {
    return this.known.members.toSorted((a, b) => a.name.localeCompare(b.name));
  }

  /** @param {KnownMember} member @param {EveningSummary[]} evenings */
  open(member, evenings) {
    const body = h("div");
    /** @param {MemberChange["change"]} change */
    const send = (change) => {
      box.close();
      void this.change(change);
    };
    const merging = () => {
      const others = this.inOrder.filter((each) => !each.evenings.some((code) => member.evenings.includes(code)));
      const choices = others.map((into) =>
        button([named(into.name), h("small", {}, about(into))], () =>
          makeSure("One person?", ["They will be one member, called ", named(into.name), "."], "Merge them", () =>
            send({ type: "merge", member: member.id, into: into.id }),
          ),
        ),
      );
      const none = "Everyone else has played on the same evening, so each is another person.";
      fill(body, choices.length > 0 ? h("div", "makers", choices) : h("p", {}, none));
    };
    const parting = () => {
      /** @type {Set<string>} */
      const chosen = new Set();
      const ticks = member.evenings.map((code, i) => {
        const { began = 0, title = code } = evenings.find((each) => each.code === code) ?? {};
        const tick = checkbox(false, (on) => (on ? chosen.add(code) : chosen.delete(code)));
        return field(`${title}, ${dated(began)}, as ${member.names[i]}`, tick);
      });
      const part = () => send({ type: "part", member: member.id, evenings: [...chosen] });
      const question = h("p", "question", "On which evenings was it someone else?");
      fill(body, question, h("div", "setup", ticks), h("div", "menu", primary("Part them", part)));
    };
    const two = member.evenings.length > 1 && button("Is really two people", parting);
    fill(body, h("div", "menu", button("Is the same person as…", merging), two));
    const box = dialog(member.name, body);
  }
}

/** @param {KnownMember} member */
function about({ name, names, evenings }) {
  const others = [...new Set(names)].filter((each) => each !== name);
  return [count(evenings.length, "evening"), ...(others.length > 0 ? [`also ${others.join(", ")}`] : [])].join(" · ");
}
