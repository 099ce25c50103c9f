// The space in front of the player: the first-game guide, what is being asked, the clock, and the buttons.

import { fill, h } from "../lib/dom.js";
import { arrowKeys } from "../lib/keys.js";
import { announce } from "../lib/notices.js";
import { Guide } from "./guide.js";

const SHORT_OF_TIME = 5;

export class Controls {
  asked = h("span");
  clock = h("span", { class: "clock", role: "timer", hidden: true });
  prompt = h("p", "prompt", this.asked, this.clock);
  actions = arrowKeys(h("div", { class: "actions", role: "group", "aria-label": "Your choices" }));
  ticking = 0;
  /** @type {{seconds: number, from: number | null, warned: boolean} | null} */
  timing = null;

  /** @param {import("./play.js").Play} play */
  constructor(play) {
    this.play = play;
    this.guide = new Guide(play);
    this.element = h("div", "controls", this.guide.element, this.prompt, this.actions);
  }

  /** @param {View} view @param {import("../lib/dom.js").Child} controls @param {import("../lib/dom.js").Child} [prompt] in place of the view's */
  show(view, controls, prompt) {
    const { live, narrator } = this.play;
    const waiting = view.decision && view.turn !== view.seat && `{${view.turn}} ${view.decision.doing}…`;
    fill(this.asked, prompt ?? narrator.shown(live ? view.prompt : waiting || ""));
    this.prompt.classList.toggle("yours", live);
    fill(this.actions, controls, this.play.claimButton());
    this.tick();
    this.guide.show(view);
  }

  /** @param {number | null} seconds @param {boolean} held it has not begun to run */
  setClock(seconds, held) {
    clearInterval(this.ticking);
    this.timing = seconds === null ? null : { seconds, from: held ? null : performance.now(), warned: false };
    if (this.timing) this.ticking = setInterval(() => this.tick(), 250);
    this.tick();
  }

  tick() {
    const { timing, play } = this;
    // The clock belongs to the newest position, and not to those still being shown.
    this.clock.hidden = !timing || play.presenting;
    if (!timing) return;
    const used = timing.from === null ? 0 : (performance.now() - timing.from) / 1000;
    const left = Math.max(0, Math.ceil(timing.seconds - used));
    this.clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    this.clock.classList.toggle("short", left <= SHORT_OF_TIME);
    if (left > SHORT_OF_TIME || timing.warned || !play.live) return;
    timing.warned = true;
    announce(`${left} seconds left.`);
  }
}
