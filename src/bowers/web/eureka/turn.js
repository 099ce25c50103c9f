// A turn of Eureka: which taps and buttons make which of the legal moves.

import { button, h } from "../lib/dom.js";
import { face, numbers, placeName, wordAt } from "./labels.js";

/** @param {string} start */
const length = (start) => numbers(start)[1] - numbers(start)[0];

export class EurekaTurn {
  /** The start now chosen, the side tile lifted, or the calls to choose between. @type {string[]} */
  pending = [];

  /** @param {EurekaView} view @param {import("../table/play.js").Play} play @param {() => void} changed */
  constructor(view, play, changed) {
    this.view = view;
    this.play = play;
    this.changed = changed;
    this.starts = this.legal("start").sort((a, b) => length(b) - length(a));
    this.pending = this.starts.slice(0, 1);
  }

  /** The legal moves with this verb whose numbers pass a test. @param {string} verb @param {(numbers: number[]) => boolean} [test] */
  legal(verb, test = () => true) {
    return this.view.legal.filter((move) => move.startsWith(verb) && test(numbers(move)));
  }

  /** @param {number} slot */
  letter(slot) {
    return face(this.view, this.view.table.letters[slot - 1]);
  }

  /** @param {number} slot */
  place(slot) {
    return placeName(this.view.table, slot);
  }

  /** Which end of the line a wanted slot is at. Left and right would depend on the script. @param {number} slot */
  end(slot) {
    return slot === this.view.table.rows[this.view.seat ?? 0].wanted[0] ? "front" : "back";
  }

  /** @param {string[]} moves */
  hold(moves) {
    this.pending = moves;
    this.changed();
  }

  /** Makes the move, or asks which where a letter fits in two places. @param {string[]} moves @param {string} kind @param {string} label */
  offer(moves, kind, label) {
    return moves.length > 0
      ? { kind, label, onclick: () => (moves.length > 1 ? this.hold(moves) : this.play.send(moves)) }
      : undefined;
  }

  /** @param {number} seat @returns {import("./row.js").Actions} */
  actions(seat) {
    const { letters } = this.view.table;
    if (seat === this.view.seat)
      return {
        slot: (slot) => (this.starts.length > 0 ? this.startAt(slot) : this.ownSlot(slot)),
        spare: () => undefined,
      };
    const owner = this.play.narrator.name(seat);
    return {
      slot: (slot) =>
        this.offer(
          this.legal("call", ([, from, at]) => from === seat && at === slot),
          "callable",
          `Call ${this.place(slot)} from ${owner}`,
        ),
      spare: (letter) =>
        this.offer(
          this.legal("call", ([slot, from, at]) => from === seat && !at && letters[slot - 1] === letter),
          "callable",
          `Call the spare “${letter}” from ${owner}`,
        ),
    };
  }

  /** Tapping a slot again goes through the shorter runs that cover it. @param {number} slot */
  startAt(slot) {
    const covering = this.starts.filter((move) => numbers(move)[0] <= slot && slot <= numbers(move)[1]);
    if (covering.length === 0) return undefined;
    const at = covering.indexOf(this.pending[0]);
    return {
      kind: "layable",
      label: `Start at ${this.place(slot)}`,
      pressed: at >= 0,
      onclick: () => this.hold([covering[(at + 1) % covering.length]]),
    };
  }

  /** @param {number} slot */
  ownSlot(slot) {
    const lifted = this.pending.filter((move) => move.startsWith("move"));
    const onward = this.legal("move", ([from]) => from === slot);
    if (onward.length > 0) {
      const pressed = lifted.includes(onward[0]);
      return {
        kind: "movable",
        label: `Move ${this.place(slot)}`,
        pressed,
        onclick: () => this.hold(pressed ? [] : onward),
      };
    }
    if (lifted.length > 0)
      return this.offer(
        lifted.filter((move) => numbers(move)[1] === slot),
        "layable",
        `Move it to be ${this.place(slot)}`,
      );
    return this.offer(
      this.legal("lay", ([to]) => to === slot),
      "layable",
      `Lay ${this.place(slot)}`,
    );
  }

  get prompt() {
    const verb = this.pending[0]?.split(" ")[0];
    if (verb === "start") return "Tap a green letter to start there, and again for a shorter run.";
    if (verb === "move") return "Tap the green place that it should go to.";
    if (verb === "call") return "That letter fits both ends. Which shall it go to?";
    if (this.view.phase === "guard") return "Your draw missed. Guard, then end your turn.";
    const wanted = this.view.table.rows[this.view.seat ?? 0].wanted.map((slot) => this.letter(slot));
    return `Your line wants ${[...new Set(wanted)].join(" or ")}.`;
  }

  /** @param {import("../lib/dom.js").Child} label @param {string} key @param {string[]} moves */
  key(label, key, moves) {
    return button(label, () => this.play.send(moves), {
      "data-key": key,
      "data-move": key,
      disabled: moves.length === 0,
    });
  }

  /** A button is gilt only if it is the one thing to do, so that it never reads as advice. */
  controls() {
    const buttons = this.buttons();
    const enabled = buttons.filter((each) => !each.disabled);
    if (enabled.length === 1 && this.view.legal.length === 1) enabled[0].classList.add("primary");
    return buttons;
  }

  buttons() {
    const { view, play, pending } = this;
    if (this.starts.length > 0) {
      const [first, last] = numbers(pending[0]);
      const run = view.table.letters.slice(first - 1, last).map((letter) => face(view, letter));
      return [this.key(`Start with ${run.join("")}`, "start", pending)];
    }
    if (pending[0]?.startsWith("call")) {
      return [
        ...pending.map((move) => {
          const [slot] = numbers(move);
          return this.key(`The ${this.end(slot)}, in ${wordAt(view.table, slot)}`, move, [move]);
        }),
        button("Neither", () => this.hold([])),
      ];
    }
    const { lay = [], guard = [] } = play.position?.shortcuts ?? {};
    const [laying, guarding] = [this.key("Lay what I can", "lay", lay), this.key("Guard what I can", "guard", guard)];
    if (view.phase === "guard") return [laying, guarding, this.key("End turn", "done", this.legal("done"))];
    const call = this.legal("call").slice(0, 1);
    const [slot, from] = numbers(call[0] ?? "");
    const calling = this.key(
      slot
        ? h("span", {}, `Call ${this.letter(slot)} from `, h("bdi", {}, play.narrator.name(from)))
        : "Nothing to call",
      "call",
      call,
    );
    const draws = this.legal("draw").map((move) => {
      const [named] = numbers(move);
      if (!named) return this.key("Draw a tile", move, [move]);
      const alike = this.legal("draw", ([other]) => this.letter(other) === this.letter(named)).length > 1;
      return this.key(`Draw for ${alike ? `${this.end(named)} ` : ""}${this.letter(named)}`, move, [move]);
    });
    return [laying, calling, ...draws, guarding];
  }
}
