// Every move of a deal as a button, with the faults marked.

import { button, classes, fill, find, h } from "../lib/dom.js";
import { oneTabStop, tabStop } from "../lib/keys.js";
import { madeBy, madeMove } from "./judgement.js";
import { FAULTS } from "./moves.js";

export class MoveList {
  element = oneTabStop(h("div", { class: "moves", role: "group", "aria-label": "The moves of this deal" }));

  /** @param {(number: number) => unknown} open */
  constructor(open) {
    this.open = open;
  }

  /** @param {Step[]} steps @param {Map<number, Decision>} grades @param {import("./diagram.js").Scene} scene */
  show(steps, grades, scene) {
    const { element } = this;
    const chips = steps.map((step, number) => {
      const { turn, decision: asked } = step.view;
      const grade = !step.made_by && grades.get(number)?.grade;
      const name = !step.move
        ? ["End"]
        : asked?.kind === "play"
          ? scene.narrator.shown(step.move)
          : madeMove(step, scene);
      return button(
        [
          step.move && turn !== null && h("span", "unseen", `${scene.narrator.name(turn)}${madeBy(step)}: `),
          h("span", {}, name),
          grade &&
            FAULTS[grade] &&
            h("b", { class: `grade ${grade}`, role: "img", "aria-label": grade }, FAULTS[grade]),
          grade === "unsure" && h("span", "unseen", ", not sure"),
        ],
        () => this.open(number),
        {
          class: classes("chip", { mine: turn === scene.view.seat && !step.made_by, doubted: grade === "unsure" }),
          "data-key": `move ${number}`,
          "aria-current": step === scene.step ? "step" : null,
        },
      );
    });
    const scrolled = element.scrollTop;
    fill(element, chips);
    const current = find(element, "[aria-current]");
    tabStop(element, current);
    // Not scrollIntoView, which would move the whole page.
    const top = current?.offsetTop ?? 0;
    element.scrollTop = Math.max(top + 40 - element.clientHeight, Math.min(scrolled, top - 5));
  }
}
