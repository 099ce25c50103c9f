// The table for Eureka: the other players' rows above, the player's own below.

import { classes, fill, find, findAll, h, refresh } from "../lib/dom.js";
import { offerFocus, oneTabStop, tabStop } from "../lib/keys.js";
import { arrive } from "../lib/motion.js";
import { flick } from "../lib/sound.js";
import { along, remark } from "../table/seats.js";
import { numbers } from "./labels.js";
import { legend } from "./legend.js";
import { rowTiles } from "./row.js";
import { EurekaTurn } from "./turn.js";

/** @type {import("./row.js").Actions} */
const NOTHING = { slot: () => undefined, spare: () => undefined };

export class EurekaBoard {
  /** The least time between other players' moves. A turn has many. */
  gap = 260;
  /** @type {EurekaView | undefined} */
  view;
  /** @type {EurekaTurn | undefined} */
  turn;
  /** Once for each choice, so that the rows stay where the player then scrolls them. @type {EurekaTurn | undefined} */
  scrolledFor;
  pile = h("p", "plaque dark");
  rivals = oneTabStop(h("div", { class: "rivals", tabindex: 0, role: "group", "aria-label": "The other players" }));
  news = h("p", "news");
  own = oneTabStop(h("div", { class: "own", tabindex: 0, role: "group", "aria-label": "Your tiles" }));

  /** @param {import("../table/play.js").Play} play */
  constructor(play) {
    this.play = play;
    this.element = h(
      "div",
      "board eureka",
      h("div", "plaques", this.pile, legend()),
      this.rivals,
      this.news,
      this.own,
      play.controls.element,
    );
  }

  /** @param {EurekaView} view @param {boolean} moved */
  async advance(view, moved) {
    const before = this.view;
    const last = view.log.at(-1);
    const source = moved && last && this.source(last)?.getBoundingClientRect();
    if (moved || !this.turn || String(view.legal) !== String(before?.legal)) {
      this.turn = new EurekaTurn(view, this.play, () => {
        this.render();
        if (this.turn?.pending[0]?.startsWith("call") || document.activeElement === document.body)
          offerFocus(this.element, this.firstChoice());
      });
    }
    this.view = view;
    this.render();
    if (!source || !before) return;
    const [was, now] = [before.table.rows[last.seat], view.table.rows[last.seat]];
    const arrivals = now.laid.filter((slot) => !was.laid.includes(slot)).map((slot) => `[data-slot="${slot}"]`);
    if (last.act === "miss") arrivals.push(`[data-spare="${CSS.escape(last.cards[0] ?? "")}"]`);
    if (arrivals.length === 0) return;
    const row = this.row(last.seat, "");
    const tiles = findAll(row ?? this.element, arrivals.join());
    if (last.seat !== view.seat) tiles[0]?.scrollIntoView({ block: "nearest" });
    flick();
    for (const [i, tile] of tiles.entries()) void arrive(tile, source, i * 40, 1.2);
  }

  /** @param {number} seat @param {string} part */
  row(seat, part) {
    return find(this.element, `.player[data-seat="${seat}"] ${part}`);
  }

  /** Where the tile of an event came from. @param {Happening} event */
  source({ act, move, seat }) {
    const [slot, from, at] = numbers(move ?? "");
    if (act === "call") return this.row(from, at ? `[data-slot="${at}"]` : ".spares");
    if (act === "move") return this.row(seat, `[data-slot="${slot}"]`);
    return act === "fit" || act === "miss" ? this.pile : this.row(seat, ".spares");
  }

  /** @param {EurekaView} view @param {number} seat @param {EurekaTurn} [turn] */
  player(view, seat, turn) {
    const { room, narrator } = this.play;
    const [laid, all] = [view.table.rows[seat].laid.length, view.table.letters.length];
    return h(
      "div",
      { class: classes("player", { turn: seat === view.turn }), "data-seat": seat },
      h(
        "div",
        "heading",
        h("h2", {}, h("bdi", {}, narrator.name(seat))),
        remark(room.table.seats[seat], seat === view.seat),
        h("span", { class: "progress", vars: { part: laid / all } }),
        h("span", "laid", laid, h("span", {}, ` of ${all}`)),
      ),
      rowTiles(view, seat, turn?.actions(seat) ?? NOTHING),
    );
  }

  render() {
    const { view, play } = this;
    if (!view) return;
    const turn = play.live ? this.turn : undefined;
    const others = view.scores
      .map((_, seat) => seat)
      .filter((seat) => seat !== view.seat)
      .sort((a, b) => along(view, a) - along(view, b));
    this.element.dataset.rivals = String(others.length);
    fill(this.pile, "Pile ", h("b", {}, view.table.pile));
    refresh(
      this.rivals,
      others.map((seat) => this.player(view, seat, turn)),
    );
    refresh(this.own, view.seat !== null && this.player(view, view.seat, turn));
    fill(this.news, play.narrator.shown(view.log.findLast(({ act }) => act !== "done")?.says ?? ""));
    for (const group of [this.rivals, this.own]) tabStop(group);
    play.controls.show(view, turn?.controls(), turn?.prompt);
    this.own.hidden = view.seat === null;
    if (turn && turn !== this.scrolledFor) {
      this.scrolledFor = turn;
      find(this.own, '[aria-pressed="true"], .wanted')?.scrollIntoView({ block: "nearest" });
      find(this.rivals, ".callable")?.scrollIntoView({ block: "nearest" });
    }
  }

  firstChoice() {
    return find(this.play.controls.actions, "button:enabled");
  }
}
