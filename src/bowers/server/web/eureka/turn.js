// A turn of Eureka: which taps and buttons make which of the legal moves.

import { button, h } from "../lib/dom.js";

/** @param {string} move */
export const numbers = (move) => (move.match(/\d+/g) ?? []).map(Number);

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
    return this.view.table.letters[slot - 1].toUpperCase();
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
    const owner = this.play.teller.name(seat);
    return {
      slot: (slot) =>
        this.offer(
          this.legal("call", ([, from, at]) => from === seat && at === slot),
          "callable",
          `Call ${this.letter(slot)} from ${owner}, slot ${slot}`,
        ),
      spare: (letter) =>
        this.offer(
          this.legal("call", ([slot, from, at]) => from === seat && !at && letters[slot - 1] === letter),
          "callable",
          `Call the spare ${letter.toUpperCase()} from ${owner}`,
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
      label: `${this.letter(slot)}, slot ${slot}`,
      pressed: at >= 0,
      onclick: () => this.hold([covering[(at + 1) % covering.length]]),
    };
  }

  /** @param {number} slot */
  ownSlot(slot) {
    const letter = this.letter(slot);
    const lifted = this.pending.filter((move) => move.startsWith("move"));
    const onward = this.legal("move", ([from]) => from === slot);
    if (onward.length > 0) {
      const pressed = lifted.includes(onward[0]);
      return {
        kind: "movable",
        label: `Move ${letter} from slot ${slot}`,
        pressed,
        onclick: () => this.hold(pressed ? [] : onward),
      };
    }
    if (lifted.length > 0)
      return this.offer(
        lifted.filter((move) => numbers(move)[1] === slot),
        "layable",
        `Move it to slot ${slot}`,
      );
    return this.offer(
      this.legal("lay", ([to]) => to === slot),
      "layable",
      `Lay ${letter} in slot ${slot}`,
    );
  }

  get prompt() {
    const verb = this.pending[0]?.split(" ")[0];
    if (verb === "start") return "Choose where to start: tap a lit slot, and again for a shorter run.";
    if (verb === "move") return "Tap the slot it should go to.";
    if (verb === "call") return "That letter fits both ends. Which shall it go to?";
    if (this.view.phase === "guard") return "Guard what you can, then end your turn.";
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

  /** The first that is enabled is the natural next step, and is made to look it. */
  controls() {
    const buttons = this.buttons();
    buttons.find((each) => !each.disabled)?.classList.add("primary");
    return buttons;
  }

  buttons() {
    const { view, play, pending } = this;
    if (this.starts.length > 0) {
      const [first, last] = numbers(pending[0]);
      return [
        this.key(
          `Start with ${view.table.letters
            .slice(first - 1, last)
            .join("")
            .toUpperCase()}`,
          "start",
          pending,
        ),
      ];
    }
    if (pending[0]?.startsWith("call")) {
      return [
        ...pending.map((move, i) => this.key(i ? "The right end" : "The left end", move, [move])),
        button("Neither", () => this.hold([])),
      ];
    }
    const { lay = [], guard = [] } = play.position?.shortcuts ?? {};
    const [laying, guarding] = [this.key("Lay what I can", "lay", lay), this.key("Guard what I can", "guard", guard)];
    if (view.phase === "guard") return [laying, guarding, this.key("End turn", "done", this.legal("done"))];
    const call = this.legal("call").slice(0, 1);
    const [slot, from] = numbers(call[0] ?? "");
    const calling = this.key(
      slot ? h("span", {}, `Call ${this.letter(slot)} from `, h("bdi", {}, play.teller.name(from))) : "Nothing to call",
      "call",
      call,
    );
    const draws = this.legal("draw").map((move) => {
      const [named] = numbers(move);
      return this.key(named ? `Draw for ${this.letter(named)} (${named})` : "Draw a tile", move, [move]);
    });
    return [laying, calling, ...draws, guarding];
  }
}
