// What can be looked back on: the story of the play, the score sheet and the last trick.

import { card } from "../lib/cards.js";
import { classes, fill, h } from "../lib/dom.js";
import { announce, dialog } from "../lib/notices.js";
import { score } from "../lib/words.js";

/** @typedef {import("./narration.js").Narrator} Narrator */
/** @typedef {[sentence: string, kind: string, event?: Happening]} Line */

const KEPT = 300;
const WEIGHTY = ["order", "make", "bid", "trick", "king", "revoke", "defend", "alone"];

export class Story {
  deal = 0;
  told = -1;
  ended = false;
  /** The lines of this deal that name a card, by event. @type {Map<number, Element>} */
  naming = new Map();

  /** @param {HTMLElement} element @param {Narrator} narrator */
  constructor(element, narrator) {
    this.element = element;
    this.narrator = narrator;
    new ResizeObserver(() => element.scrollTo(0, element.scrollHeight)).observe(element);
  }

  forget() {
    this.deal = 0;
    fill(this.element);
  }

  /** Adds whatever is new in the view. @param {View} view @param {boolean} aloud */
  tell(view, aloud) {
    /** @type {Line[]} */
    const lines = [];
    if (view.deal !== this.deal) {
      [this.deal, this.told, this.ended] = [view.deal, -1, false];
      this.naming.clear();
      lines.push([`Deal ${view.deal}: {${view.dealer}} dealt.`, "heading"]);
    }
    // At écarté a card that is discarded may not be looked at again, even in the line that told of drawing it.
    for (const { n, says, cards } of view.log) {
      const line = this.naming.get(n);
      if (line && cards.includes(null) && this.naming.delete(n)) fill(line, this.narrator.shown(says));
    }
    for (const event of view.log.filter(({ n }) => n > this.told)) {
      lines.push([event.says, WEIGHTY.includes(event.act) ? "weighty" : "", event]);
      this.told = event.n;
    }
    const result = view.sheet.at(-1);
    if (result?.deal === view.deal && !this.ended) {
      this.ended = true;
      for (const sentence of reasons(result)) lines.push([sentence, "weighty"]);
    }
    this.add(lines, aloud);
  }

  /** @param {Line[]} lines @param {boolean} aloud */
  add(lines, aloud) {
    const { element, narrator } = this;
    const following = element.scrollHeight - element.scrollTop - element.clientHeight < 40;
    for (const [sentence, kind, event] of lines) {
      const line = element.appendChild(h("p", kind, narrator.shown(sentence)));
      if (event?.cards[0]) this.naming.set(event.n, line);
    }
    while (element.children.length > KEPT) element.children[0].remove();
    if (following) element.scrollTop = element.scrollHeight;
    if (aloud && lines.length > 0) announce(lines.map(([sentence]) => narrator.spoken(sentence)).join(" "));
  }
}

/** What was played for people in a deal, by a stand-in, the clock or a bot. @param {Result} result */
export const madeForOthers = (result) => result.remarks ?? [];

/** What happened in a deal, then who scored what and why. @param {Result} result */
export const reasons = (result) => [
  result.summary,
  ...result.awards.map((award) => award.says),
  ...madeForOthers(result),
];

/** @param {Result} result @param {number} seat */
export const gain = (result, seat) =>
  result.awards.filter((award) => award.seats.includes(seat)).reduce((sum, award) => sum + award.points, 0);

/** @param {HTMLElement} element @param {View} view @param {Narrator} narrator */
export function showSheet(element, view, narrator) {
  const { teams, sheet, scores, seat } = view;
  const state = JSON.stringify([sheet.length, scores, seat, view.names]);
  if (element.dataset.state === state) return;
  element.dataset.state = state;
  /** @param {number[]} team */
  const mine = (team) => classes("", { mine: team.some((each) => each === seat) });
  element.classList.toggle("crowded", teams.length > 4);
  fill(
    element,
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("th", { scope: "col" }, "Deal"),
          teams.map((team) =>
            h(
              "th",
              { scope: "col", class: mine(team) },
              team.map((each) => [h("bdi", {}, narrator.name(each)), " "]),
            ),
          ),
        ),
      ),
      sheet.map((result) =>
        h(
          "tbody",
          {},
          h(
            "tr",
            {},
            h("th", { scope: "row" }, result.deal),
            teams.map((team) => h("td", mine(team), gain(result, team[0]) ? score(gain(result, team[0])) : "–")),
          ),
          h(
            "tr",
            "why",
            h(
              "td",
              { colspan: teams.length + 1 },
              narrator.shown([result.summary, ...madeForOthers(result)].join(" ")),
            ),
          ),
        ),
      ),
      h(
        "tfoot",
        {},
        h(
          "tr",
          {},
          h("th", { scope: "row" }, "Total"),
          teams.map((team) => h("td", mine(team), score(scores[team[0]]))),
        ),
      ),
    ),
  );
  element.scrollTop = element.scrollHeight;
}

/** @param {(CardView | null | undefined)[]} deals the present one first @param {Narrator} narrator */
export function showLastTrick(deals, narrator) {
  const trick = deals.find((view) => view?.table.tricks.length)?.table.tricks.at(-1);
  if (!trick) {
    dialog("The last trick", h("p", {}, "No trick has been taken yet."));
    return;
  }
  dialog(
    "The last trick",
    h("p", {}, narrator.shown(`{${trick.plays[0].seat}} led, and {${trick.winner}} took it.`)),
    h(
      "ol",
      "past-trick",
      trick.plays.map((play) =>
        h("li", play.seat === trick.winner ? "winning" : "", card(play.card), h("bdi", {}, narrator.name(play.seat))),
      ),
    ),
  );
}
