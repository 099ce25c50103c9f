// The paper laid on the table after each deal, and at the end of the game.

import { button, classes, fill, find, h } from "../lib/dom.js";
import { offerFocus } from "../lib/keys.js";
import { announce } from "../lib/notices.js";
import { preferences } from "../lib/store.js";
import { BESIDE } from "../lib/urls.js";
import { list, score, signed } from "../lib/words.js";
import { aftermath } from "../room/aftermath.js";
import { wayOut } from "../room/counted-game.js";
import { showFairness } from "../room/fairness.js";
import { gain, madeForOthers, reasons } from "./history.js";
import { Narrator } from "./narration.js";
import { claimSentence } from "./positions.js";

/** @param {number[]} seats */
const named = (seats) => list(seats.map((seat) => `{${seat}}`));

export class DealResult {
  element = h("section", { class: "deal-result paper", "aria-labelledby": "deal-result", hidden: true });
  /** Takes the paper away, if one is waiting to be read. */
  dismiss = () => {};
  /** @type {HTMLElement | undefined} */
  aftermath;

  /** @param {import("./play.js").Play} play */
  constructor(play) {
    this.play = play;
  }

  /** Those who share a device read the paper together, so it calls none of them "you". */
  get narrator() {
    const { narrator, room } = this.play;
    return room.curtain?.shared ? new Narrator({ you: { seat: null }, table: narrator.room.table }) : narrator;
  }

  /** @param {View} view @param {import("../lib/dom.js").Child} title @param {import("../lib/dom.js").Child} foot */
  show(view, title, foot) {
    const [{ narrator }, { hasTricks, position, room }] = [this, this.play];
    const result = view.sheet[view.sheet.length - 1];
    const ending = view.over && (room.table.stopped ?? view.ending);
    const sentences = hasTricks
      ? [position && claimSentence(position, view), ...reasons(result), ending]
      : [result.summary, ...madeForOthers(result)];
    const teams = view.over ? [...view.teams].sort((a, b) => view.scores[b[0]] - view.scores[a[0]]) : view.teams;
    const totals = h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          ["Player", "Deal", "Total"].map((name) => h("th", { scope: "col" }, name)),
        ),
      ),
      h(
        "tbody",
        {},
        teams.map((team) =>
          h(
            "tr",
            classes("", { mine: team.some((seat) => seat === narrator.room.you.seat) }),
            h("th", { scope: "row" }, narrator.shown(named(team))),
            h("td", {}, gain(result, team[0]) ? signed(gain(result, team[0])) : "–"),
            h("td", {}, score(view.scores[team[0]])),
          ),
        ),
      ),
    );
    const fresh = this.element.hidden;
    this.element.hidden = false;
    fill(
      this.element,
      h("h2", { id: "deal-result" }, title),
      h(
        "div",
        "flourished",
        sentences.map((sentence) => sentence && h("p", {}, narrator.shown(sentence))),
      ),
      hasTricks && result.awards.length > 0 && totals,
      foot,
    );
    if (fresh) offerFocus(this.play.element, find(this.element, ".button"));
  }

  /** Alone, the player reads at leisure. Where others or a clock are waiting, the paper goes by itself. @param {View} view */
  async afterDeal(view) {
    const { room, queue, keepsOthersWaiting } = this.play;
    // A later position that starts afresh has overtaken this deal.
    if (queue.some(({ cause }) => cause === "hello" || cause === "undo")) return;
    const result = view.sheet[view.sheet.length - 1];
    const hurried =
      keepsOthersWaiting || room.table.clock > 0 || view.seat === null || room.table.seats[view.seat].stand_in;
    // A deal thrown in needs only a glance, unless a hand was shown.
    const seconds = result.awards.length === 0 && view.outcome?.kind !== "misdeal" ? 2 : hurried ? 5 : 0;
    const next = h(
      "div",
      "row",
      button("Next deal", () => this.dismiss(), { class: "button primary" }),
      !room.table.open &&
        h(
          "a",
          { class: "link", href: `/review/${room.table.code}#deal=${view.deal}`, target: BESIDE },
          "Review this deal",
        ),
    );
    this.show(view, view.outcome?.headline, next);
    let timer = 0;
    await new Promise((resolve) => {
      this.dismiss = () => resolve(undefined);
      if (seconds) timer = setTimeout(resolve, seconds * 1000 * Math.max(0.5, preferences().speed));
    });
    clearTimeout(timer);
    this.element.hidden = true;
  }

  /** @param {View} view */
  afterGame(view) {
    const [{ narrator }, { room }] = [this, this.play];
    const [{ winners, seat }, reader] = [view, narrator.room.you.seat];
    const won = winners.length === 1 && winners[0] !== reader ? "wins" : "win";
    const verb = winners.length === view.names.length ? "draw" : won;
    const title = `${named([...winners].sort((a, b) => Number(b === reader) - Number(a === reader)))} ${verb}`;
    if (this.element.hidden) announce(`The game is over. ${narrator.spoken(title)}.`);
    const { code, rematch, fairness, duplicate } = room.table;
    const onward = wayOut(room.table);
    const again =
      seat === null && !(room.pending !== null && room.table.seats[room.pending].joining)
        ? rematch && h("a", { class: "button primary", href: `/t/${rematch}` }, "Watch the rematch")
        : button(rematch && room.company ? "Join the rematch" : "Play again", () => room.rematch(), {
            class: "button primary",
            "data-key": "again",
          });
    this.element.classList.add("final");
    this.aftermath ??= aftermath(room);
    this.show(view, narrator.shown(title), [
      this.aftermath,
      h(
        "div",
        "row",
        onward ? h("a", { class: "button primary", href: onward.href }, onward.label) : again,
        h("a", { class: "button", href: `/review/${code}` }, "Review"),
        !onward && h("a", { class: "button", href: "/" }, "Another game"),
      ),
      h(
        "div",
        "row",
        !duplicate &&
          h("a", { class: "link", href: `/api/tables/${code}/record`, download: "" }, "Download the record"),
        fairness && button("Check the deals", () => showFairness(room), { class: "link" }),
      ),
    ]);
  }
}
