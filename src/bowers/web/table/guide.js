// The few lines that explain each new kind of decision.

import { button, fill, h } from "../lib/dom.js";
import { offerFocus } from "../lib/keys.js";
import { announce } from "../lib/notices.js";
import { preferences, recall, remember } from "../lib/store.js";

export class Guide {
  element = h("div", { class: "guide paper", hidden: true });
  /** The guide on show, and the position it came with. @type {{key: string, version?: number} | null} */
  guiding = null;
  /** The position whose guide was put away unread. @type {number | undefined} */
  postponed;

  /** @param {import("./play.js").Play} play */
  constructor(play) {
    this.play = play;
  }

  /** Each different guide comes with the first real choice that it fits, and goes once that is made. @param {View} view */
  show(view) {
    const { room, live, position } = this.play;
    if (this.guiding && this.guiding.version !== position?.version) {
      // One who let the clock run out may not have been looking.
      if (position?.by?.agent !== "clock") this.guided();
      this.guiding = null;
    }
    const text = view.guide;
    const key = text === room.game.guide[view.phase ?? ""] ? `${room.game.name} ${view.phase}` : text;
    const choosing = live && view.legal.length > 1 && !room.table.seats[view.seat ?? 0].stand_in;
    const wanted =
      choosing &&
      this.postponed !== position?.version &&
      Boolean(text) &&
      preferences().guide &&
      !(key in recall("guided", {}));
    this.element.hidden = !wanted;
    if (!wanted || this.guiding) return;
    this.guiding = { key, version: position?.version };
    const dismiss = () => {
      this.guided();
      offerFocus(this.play.element, this.play.board.firstChoice());
    };
    fill(this.element, h("p", {}, text), button("Got it", dismiss));
    announce(text);
  }

  /** On a small screen the choices may wait until the guide has been read, or it may need scrolling. */
  get hidesChoices() {
    const { actions } = this.play.controls;
    const clipped = [this.element, ...this.element.children].some((each) => each.scrollHeight > each.clientHeight + 2);
    return !this.element.hidden && (clipped || (actions.hasChildNodes() && !actions.offsetParent));
  }

  /** Puts it away until the next decision of its kind. */
  postpone() {
    this.postponed = this.guiding?.version;
    this.guiding = null;
    this.element.hidden = true;
    offerFocus(this.play.element, this.play.board.firstChoice());
  }

  guided() {
    if (this.guiding) remember("guided", { ...recall("guided", {}), [this.guiding.key]: true });
    this.guiding = null;
    this.element.hidden = true;
  }
}
