// One table's sheet at an evening: its pad, its totals, and what each side has said of them.

import { button, field, form, h, select } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { to } from "../lib/urls.js";
import { count } from "../lib/words.js";
import { doubtAbout, doubtAboutEnding, hidesWinner, mayEnd } from "./goal.js";
import { entriesOf, lineFor, nextDeal, outcome, padLines, tallyOf, told, totals, written } from "./pad.js";
import { linkButton, makeSure, named, numbers, pair, primary, quiet, scoreline } from "./widgets.js";

/** @typedef {import("./evening-client.js").EveningClient} EveningClient */
/** @typedef {import("./evening-client.js").Place} Place */

/** Seconds within which the same deal from a second phone is more likely a repeat than the next deal. */
const A_DEAL = 60;

/** @param {string[]} names @param {Tally} tally */
function lonesOf(names, { lones }) {
  const made = names.flatMap((name, seat) => (lones[seat] ? `${count(lones[seat], "lone hand")} by ${name}` : []));
  return made.length > 0 && h("p", "help", named(made.join(" · ")));
}

/** @param {Tally} one @param {Tally} other */
function agree(one, other) {
  const sameWinners = `${one.winners}` === `${other.winners}` || !one.winners.length || !other.winners.length;
  return sameWinners && `${one.points} ${one.lones}` === `${other.points} ${other.lones}`;
}

export class Sheet {
  /** @param {EveningClient} client @param {Place} place @param {boolean} final whether this is the organiser's word */
  constructor(client, place, final) {
    this.client = client;
    this.place = place;
    this.final = final;
    this.sheet = client.sheet(place);
    this.names = place.four.map(client.name);
    this.side = final ? 0 : place.four.indexOf(client.you.player ?? 0) % 2;
    this.where = `Round ${place.round}, table ${place.table}`;
  }

  /** What the pad comes to, if it has been kept. */
  get padded() {
    const { lines, counted, winners } = this.sheet;
    return lines.length > 0 ? { ...tallyOf(lines.slice(0, counted)), winners } : undefined;
  }

  /** @param {Tally | null} score */
  send(score) {
    const { client, place, sheet, names } = this;
    const says = `${this.where}: ${score ? `${scoreline(score.points)} for ${names[0]} and ${names[2]}` : "no score"}`;
    if (this.final) client.outbox.post({ type: "correct", ...place, score, was: sheet.score }, says);
    else if (score) client.outbox.post({ type: "report", ...place, score }, says);
  }

  /** @param {number} deal @param {PadEntry | null} entry */
  write = (deal, entry) => {
    const { client, place, sheet, names } = this;
    const says = `${this.where}, deal ${deal}: ${entry ? told(names, entry) : "rubbed out"}`;
    const entries = entriesOf(sheet.lines);
    const mark = { deal, entry, was: entries[deal - 1] ?? null, after: entries.slice(0, deal - 1) };
    const post = () => client.outbox.post({ type: "mark", ...place, ...mark }, says, written(entries, deal, entry));
    // Two people may remember the maker or the tricks differently, but seldom the points.
    const alike = entry && `${lineFor(client.evening.contracts, entry)?.points}` === `${sheet.lines.at(-1)?.points}`;
    const repeat = `Deal ${deal - 1} has just been entered with the same points on another phone.`;
    if (alike && deal > entries.length && client.sinceMarked(place) < A_DEAL)
      makeSure("Another deal?", repeat, "Add it too", post, "It is the same deal");
    else post();
  };

  /** Totals that the pad bears out are never doubted. @param {Tally} tally */
  doubtAbout({ points }) {
    if (`${points}` === `${this.padded?.points}`) return;
    const { goal, called } = this.client.evening;
    const timed = Boolean(called[this.place.round - 1]?.ends);
    return doubtAbout(goal, points) ?? (timed ? undefined : doubtAboutEnding(goal, points));
  }

  /** Totals that were typed are queried if they look like a slip. @param {Tally} tally @param {() => void} done */
  check(tally, done) {
    const { goal } = this.client.evening;
    const doubt = this.doubtAbout(tally);
    const send = (/** @type {number[]} */ winners) => {
      done();
      this.send({ ...tally, winners });
    };
    const next = () => (hidesWinner(goal, tally.points) ? this.askWinners(tally, send) : send([]));
    if (doubt) makeSure(`${this.fromHere(tally)}?`, doubt, "Yes, that was the score", next, "Change it");
    else next();
  }

  /** @param {Tally} tally @param {(winners: number[]) => void} chosen */
  askWinners({ points }, chosen) {
    /** @param {import("./widgets.js").Child} label @param {number[]} winners */
    const answer = (label, winners) =>
      button(label, () => {
        box.close();
        chosen(winners);
      });
    const sides = [this.side, 1 - this.side].map((side) => answer(pair(this.names, side), [side]));
    const why = `Both sides have reached ${this.client.evening.goal.target}. The winners went out on their own bid.`;
    const box = dialog(
      "Who won?",
      h("p", {}, why, " If play stopped before that, choose the side with more."),
      h("div", "menu", sides, points[0] === points[1] && answer("A draw", [0, 1])),
    );
  }

  /** The form for the totals. @param {Tally} [start] */
  totalsForm(start, done = () => {}) {
    const { names, client, side } = this;
    const rows = client.evening.contracts.flatMap(({ rows }) => rows);
    // A phone's number pad has no minus sign.
    const inputmode = rows.every(({ points }) => Math.min(...points) >= 0) && "numeric";
    const boxes = [0, 1].map((each) =>
      h("input", { type: "number", required: true, inputmode, min: inputmode && 0, value: start?.points[each] }),
    );
    /** @type {Tally["lones"]} */
    const lones = [...(start?.lones ?? [0, 0, 0, 0])];
    const made = names.map((name, seat) =>
      field(
        name,
        select(numbers(0, Math.max(9, lones[seat])), lones[seat], (n) => lones.splice(seat, 1, n)),
      ),
    );
    const submit = () =>
      this.check({ points: [boxes[0].valueAsNumber, boxes[1].valueAsNumber], lones, winners: [] }, done);
    return form(
      "setup",
      submit,
      [side, 1 - side].map((each) => field(`${names[each]} and ${names[each + 2]}`, boxes[each])),
      rows.some(({ lone }) => lone) &&
        h("details", { class: "fold", open: lones.some(Boolean) }, h("summary", {}, "Lone hands made"), made),
      h("div", "menu", h("button", "button primary", this.final ? "Save the score" : "Send the score")),
    );
  }

  /** @param {Tally} [start] */
  askTotals(start) {
    const box = dialog(
      this.where,
      this.totalsForm(start, () => box.close()),
    );
  }

  /** @param {Tally} tally */
  shown(tally) {
    const { names, client } = this;
    const { goal, duplicate } = client.evening;
    const winners = !duplicate && hidesWinner(goal, tally.points) && outcome(goal, names, tally);
    return h(
      "div",
      {},
      totals(names, tally.points, this.side),
      lonesOf(names, tally),
      winners && h("p", "winners-named", winners),
    );
  }

  /** A side's word, with anything odd about it. @param {Tally} tally */
  claimed(tally) {
    const doubt = this.doubtAbout(tally);
    return h("div", {}, this.shown(tally), doubt && h("p", "verdict", doubt));
  }

  /** As a player sees it. */
  render() {
    const { client, sheet, side } = this;
    const [ours, theirs] = [sheet.claims[side], sheet.claims[1 - side]];
    const change = (/** @type {string} */ label, /** @type {Tally} */ tally) =>
      button(label, () => this.askTotals(tally));
    if (sheet.on_screen) return this.onScreen();
    if (sheet.score)
      return [
        this.shown(sheet.score),
        h("p", "outcome", "The score is in."),
        ours
          ? h("p", "help", `The organiser can see that you say ${this.fromHere(ours.score)}.`)
          : quiet("That is wrong", () => this.askTotals(sheet.score ?? undefined)),
      ];
    if (theirs && !(ours && agree(theirs.score, ours.score)))
      return [
        h("p", "question", named(client.name(theirs.by)), " says that the score was"),
        this.claimed(theirs.score),
        ours && h("p", "verdict", `Your side says ${this.fromHere(ours.score)}. Agree, or ask the organiser.`),
        h(
          "div",
          "makers",
          primary("That is right", () => this.send(theirs.score)),
          change("No, it was…", ours?.score ?? theirs.score),
        ),
      ];
    if (ours)
      return [
        this.shown(ours.score),
        h("p", "outcome", this.awaited(Boolean(theirs))),
        h("div", "menu", change("Change the score", ours.score)),
      ];
    return this.pad();
  }

  /** @param {boolean} agreed */
  awaited(agreed) {
    if (this.sheet.sending) return "Sending… It has not reached the organiser yet.";
    if (this.client.evening.over) return "The evening is over, so only the organiser can add it.";
    return agreed ? "Agreed." : [pair(this.names, 1 - this.side), ", or the organiser, must confirm it."];
  }

  /** @param {Tally} tally */
  fromHere({ points }) {
    return scoreline(this.side ? points.toReversed() : points);
  }

  pad() {
    const { client, place, sheet, names, side, write } = this;
    const [{ lines, winners, counted, unsent }, { contracts, goal }] = [sheet, client.evening];
    const [pad, tally] = [{ contracts, goal, names, lines, counted, write }, this.padded];
    const finish = button(tally ? "Finish, and enter the totals" : "Just enter the totals", () =>
      this.askTotals(tally),
    );
    const playing = h("div", "menu", nextDeal(pad, side), !this.final && finish);
    // Out of range, the pad can tell only that the game may be over.
    const perhaps = tally && unsent && mayEnd(goal, tally.points, lines.length);
    /** @type {HTMLElement} */
    const ending = h(
      "div",
      "menu",
      h("p", "outcome", perhaps ? "That looks like game." : "That is game."),
      primary(this.final ? "Save the score" : "Send the score", () => tally && this.send(tally)),
      perhaps && goal.proviso && button([goal.proviso, " Play on"], () => ending.replaceWith(playing)),
    );
    return [
      tally && this.shown(tally),
      winners.length > 0 || perhaps ? ending : playing,
      padLines(pad, side),
      lines.length === 0 &&
        !this.final &&
        quiet("No cards? Play on your phones", () =>
          makeSure("Play on your phones?", "All four of you need one, and the table scores itself.", "Yes", () =>
            client.order({ type: "screen", ...place, on: true }),
          ),
        ),
    ];
  }

  onScreen() {
    const { client, place, sheet } = this;
    const { code, duplicate } = client.evening;
    async function enter() {
      const answer = await client.ask("enter", { round: place.round });
      if (answer) location.assign(to(`/t/${answer.code}`));
    }
    if (sheet.late) return [this.shown(sheet.late), h("p", "outcome", this.awaited(true))];
    if (!sheet.score && !sheet.stopped) return [h("div", "menu", primary("Go to your table", enter))];
    if (!sheet.score) return [h("p", "outcome", "You have finished. The scores come when every table has.")];
    const points = client.points(place) ?? sheet.score.points;
    return [
      this.shown({ ...sheet.score, points }),
      h("p", "outcome", duplicate ? "Your percentages of the matchpoints." : "The score is in."),
      h(
        "div",
        "menu",
        duplicate
          ? linkButton("What every table did", `/e/${code}/deals?round=${place.round}&side=${this.side}`)
          : sheet.room && linkButton("Review the game", `/review/${sheet.room}`),
      ),
    ];
  }
}
