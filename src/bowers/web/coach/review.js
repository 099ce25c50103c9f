// Going over a game, move by move. The grades arrive while it is being read. The address keeps the place.

import { icon } from "../art/icons.js";
import { api, Refusal } from "../lib/api.js";
import { button, checkbox, fill, find, h, pageElement, refresh, select } from "../lib/dom.js";
import { complain, toast } from "../lib/notices.js";
import { pace, remember } from "../lib/store.js";
import { to } from "../lib/urls.js";
import { list, reason, score } from "../lib/words.js";
import { lastChoices } from "../pages/setup.js";
import { Narrator } from "../table/narration.js";
import { Deals } from "./deals.js";
import { diagram } from "./diagram.js";
import { dropZone } from "./dropzone.js";
import { heading } from "./heading.js";
import { judgement, moveTitle } from "./judgement.js";
import { MoveList } from "./move-list.js";
import { FAULTS } from "./moves.js";
import { costliest, fortunes, takeaways } from "./overview.js";
import { slowStart } from "./slow-start.js";

const [POLL, RETRY] = [700, 2000];
/** Refusals that mend by themselves. */
const PASSING = ["offline", "full", "too_fast"];

const COACHES = { expert: "Reviewed by the full coach.", instinct: "Reviewed by instinct, the quick coach." };
const EARLIER = { bot: "the bot", predecessor: "an earlier player" };

/** By seat, who played a whole deal before the person now named there came. @param {Step[]} steps */
function earlierPlayers(steps) {
  const last = new Map(steps.filter(({ move }) => move).map(({ view, made_by }) => [view.turn, made_by]));
  return new Map(
    [...last].flatMap(([seat, by]) => (by === "bot" || by === "predecessor" ? [[seat, EARLIER[by]]] : [])),
  );
}

/** Does not name a card that the importer placed by guess, or a person who had yet to sit down. */
class CautiousNarrator extends Narrator {
  /** @type {string[]} */
  guessed = [];
  /** @type {Map<number | null, string>} */
  earlier = new Map();

  /** @param {number} seat */
  name(seat, opening = true) {
    const other = this.earlier.get(seat);
    return other ? (opening ? other[0].toUpperCase() + other.slice(1) : other) : super.name(seat, opening);
  }

  /** @param {string} sentence */
  shown(sentence) {
    return super.shown(
      sentence.replace(/\b[A-Z\d]{2}\b/g, (word) => (this.guessed.includes(word) ? "an unknown card" : word)),
    );
  }
}

export class ReviewPage {
  /** The deal on the table, once it has come. @type {DealSteps | undefined} */
  shown;
  open = true;
  /** Counts the places asked for, so that only the latest is gone to. */
  asked = 0;
  byline = h("p", "help byline");
  progress = h("div", "grading");
  /** Made afresh whenever the grading moves on. */
  stalled = slowStart();
  cloth = h("div", "diagram");
  news = h("p", "latest");
  verdict = h("div", { class: "judgement", role: "status" });
  actions = h("div", "row");
  moves = new MoveList((number) => this.go(this.deal, number));
  /** On a phone the verdict is out of sight, so its title is repeated beside the buttons. */
  caption = h("p", { class: "caption", "aria-hidden": true });
  stepper = h("div", { class: "stepper", role: "group", "aria-label": "Step through the game" });
  fortunes = h("section", "paper");
  costliest = h("section", "paper");

  /** @param {Catalogue} catalogue @param {Review & Partial<TableReview>} review @param {string} [code] */
  constructor(catalogue, review, code) {
    this.catalogue = catalogue;
    this.review = review;
    this.code = code;
    this.deals = new Deals(review.id);
    const seats = review.names.map((name) => ({ name }));
    this.narrator = new Narrator({ you: { seat: review.seat ?? null }, table: { seats } });
    this.cautious = new CautiousNarrator(this.narrator.room);
    const given = new URLSearchParams(location.hash.slice(1));
    /** @param {string} name */
    const number = (name) => Number.parseInt(given.get(name) ?? "", 10);
    this.seat = number("seat") in review.names ? number("seat") : (review.seat ?? 0);
    // In the middle of a game, the deal just played is the one in mind.
    const firstOwn = review.deals.find(({ deal }) => deal >= (review.since ?? 0)) ?? review.deals[0];
    const usual = review.over === false ? review.deals[review.deals.length - 1] : firstOwn;
    this.deal = (review.deals.find(({ deal }) => deal === number("deal")) ?? usual).deal;
    this.at = Math.max(0, number("move") || 0);
    this.dealChoice = select(
      review.deals.map(({ deal }) => [deal, `Deal ${deal}`]),
      this.deal,
      (deal) => this.go(deal, 0),
      { "aria-label": "Deal" },
    );
  }

  enter() {
    const { review, narrator } = this;
    const standing = review.teams.map(
      (team) => `${list(team.map((seat) => `{${seat}}`))}: ${score(review.scores[team[0]])}`,
    );
    const seats = review.names.map((_, seat) => /** @type {[number, string]} */ ([seat, narrator.name(seat)]));
    const settings = h(
      "div",
      "row settings",
      this.dealChoice,
      select(seats, this.seat, (seat) => this.change({ seat }), { "aria-label": "From the seat of" }),
      !review.table &&
        h(
          "label",
          {},
          checkbox(this.open, (open) => this.change({ open })),
          "Hands face up",
        ),
    );
    const remarks =
      review.remarks.length > 0 &&
      h(
        "section",
        "paper remarks",
        h("h2", {}, "About this record"),
        review.remarks.map((remark) => h("p", {}, remark)),
      );
    fill(
      pageElement("page"),
      h(
        "div",
        "adviser review",
        heading(
          `${review.title} ${review.coach === "instinct" ? "in instinct’s review" : "in review"}`,
          narrator.shown(standing.join(" · ")),
        ),
        h(
          "main",
          {},
          remarks,
          h("section", { class: "baize", "aria-label": "The table" }, settings, this.cloth, this.news, this.stepper),
          h(
            "section",
            { class: "paper decision", "aria-label": "The decision" },
            this.byline,
            this.progress,
            this.verdict,
            this.actions,
            h("h3", {}, "The moves"),
            this.moves.element,
          ),
          h("div", "overview", this.fortunes, this.costliest),
        ),
        h("footer", {}, takeaways(review, this.code)),
      ),
    );
    /** @param {import("../art/icons.js").IconName} name @param {string} label @param {() => unknown} action */
    const arrow = (name, label, action) => button(icon(name), action, { "aria-label": label, title: label });
    fill(
      this.stepper,
      this.caption,
      arrow("first", "Start of the deal", () => this.go(this.deal, 0)),
      arrow("home", "Previous move", () => this.step(-1)),
      arrow("next", "Next move", () => this.step(1)),
      arrow("last", "End of the deal", () => this.go(this.deal, Number.POSITIVE_INFINITY)),
      button("Next fault", () => this.nextFault().catch(complain)),
    );
    addEventListener("keydown", (event) => {
      const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const busy = event.target instanceof Element && event.target.closest("select, dialog, .moves");
      if (way && !busy && !event.altKey && !event.ctrlKey && !event.metaKey) void this.step(way);
    });
    addEventListener("hashchange", () => location.reload());
    this.showProgress();
    void this.go(this.deal, this.at).then(() => this.follow());
  }

  /** @param {{seat?: number, open?: boolean}} changes */
  change(changes) {
    Object.assign(this, changes);
    this.showOverview();
    this.showStep();
  }

  /** Asks after the grading until it is done, through any loss of the network. The server grades only while asked. */
  async follow() {
    for (let wait = POLL; !this.review.done || !this.shown; ) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      try {
        /** @type {Review} */
        const news = await api(`reviews/${this.review.id}`);
        if (!this.shown) await this.go(this.deal, this.at);
        if (await this.deals.pollGrading(this.deal)) this.showStep();
        const more = news.graded > this.review.graded || news.done;
        [this.review, wait] = [{ ...this.review, ...news }, POLL];
        if (more) {
          this.stalled = slowStart();
          this.showOverview();
        }
        this.showProgress();
      } catch (error) {
        const code = error instanceof Refusal ? error.code : "";
        const passing = PASSING.includes(code);
        this.progress.hidden = false;
        refresh(
          this.progress,
          h(
            "p",
            { class: "verdict", role: "alert" },
            passing ? "Out of touch with the coach. Trying again…" : reason(error),
          ),
          !passing && button("Try again", () => (code === "not_found" ? location.reload() : this.follow())),
        );
        if (!passing) return;
        wait = RETRY;
      }
    }
  }

  /**
   * The place changes only once its deal has come, so the buttons always act on what is shown.
   * @param {number} deal @param {number} at @param {boolean} [bring] whether to scroll the table into sight
   */
  async go(deal, at, bring = false) {
    const [other, asked] = [deal !== this.shown?.deal, ++this.asked];
    try {
      const [steps] = await Promise.all([this.deals.steps(deal), other && this.deals.pollGrading(deal)]);
      if (asked !== this.asked) return;
      [this.shown, this.deal, this.at] = [steps, deal, Math.min(at, steps.steps.length - 1)];
    } catch (error) {
      complain(error);
      return;
    } finally {
      if (asked === this.asked) this.dealChoice.value = String(this.deal);
    }
    if (other) this.showOverview();
    this.showStep();
    if (!bring) return;
    find(this.actions, "button")?.focus({ preventScroll: true });
    this.cloth.parentElement?.scrollIntoView({ block: "start" });
  }

  /** One move on or back, into the next deal if need be. @param {number} way */
  step(way) {
    if (!this.shown) return;
    if (this.at + way in this.shown.steps) return this.go(this.deal, this.at + way);
    if (this.review.deals.some(({ deal }) => deal === this.deal + way))
      return this.go(this.deal + way, way > 0 ? 0 : Number.POSITIVE_INFINITY);
  }

  /** Goes on to the end of the game, and then round from its start. */
  async nextFault() {
    const { seat, narrator, at } = this;
    const deals = this.review.deals.map(({ deal }) => deal);
    const here = deals.indexOf(this.deal);
    let waiting = 0;
    for (const [i, deal] of [...deals.slice(here), ...deals.slice(0, here + 1)].entries()) {
      await this.deals.pollGrading(deal);
      const { decisions, more } = this.deals.grades(deal);
      const own = decisions.filter((each) => each.seat === seat && !each.made_by);
      const fault = own.find((each) => each.grade in FAULTS && (i > 0 || each.number > at));
      if (fault) {
        if (i === deals.length && fault.number === at) toast(`This is the only fault${waiting ? " so far" : ""}.`);
        return this.go(deal, fault.number);
      }
      if (more) waiting ||= deal;
    }
    toast(
      waiting
        ? `None so far. Deal ${waiting} is still being graded.`
        : narrator.shown(`{${seat}} made no fault that the coach is sure of.`),
    );
  }

  /** Sits down in the place of the player to move, against bots. @param {number} seat */
  async playAgain(seat) {
    const { catalogue, review } = this;
    const { bots, partner } = lastChoices(
      /** @type {Game} */ (catalogue.games.find(({ name }) => name === review.game)),
      catalogue,
    );
    // Offline the answer may wait for a grade, and a second tap would set a second table.
    this.actions.inert = true;
    const wish = { number: this.at, bots, partner, pace: pace() };
    /** @type {Table} */
    const table = await api(`reviews/${review.id}/deals/${this.deal}/tables`, wish).finally(() => {
      this.actions.inert = false;
    });
    remember("arriving", { code: table.code, alone: true, seat });
    location.assign(to(`/t/${table.code}`));
  }

  showProgress() {
    const { graded, decisions, done, coach, note } = this.review;
    fill(this.byline, h("b", {}, COACHES[coach]), " ", note);
    this.progress.hidden = done;
    const words = graded ? `${graded} of ${decisions} decisions graded` : "Waiting for the coach…";
    fill(
      this.progress,
      h("progress", { max: decisions, value: graded || null, "aria-label": "Grading" }),
      h("span", "help", words),
      this.stalled,
    );
  }

  showOverview() {
    fill(this.fortunes, fortunes(this));
    fill(this.costliest, costliest(this));
  }

  showStep() {
    const { shown, at, seat, review, cautious: narrator } = this;
    if (!shown) return;
    const { steps, guessed, deal } = shown;
    const { decisions, more } = this.deals.grades(deal);
    const [step, grades] = [steps[at], new Map(decisions.map((each) => [each.number, each]))];
    narrator.guessed = guessed;
    narrator.earlier = earlierPlayers(steps);
    /** @param {number} whose */
    const faceUp = (whose) => this.open || whose === seat;
    const log = steps.slice(0, at + 1).flatMap(({ events }) => events);
    const view = /** @type {View} */ ({ ...step.view, seat, log });
    const longest = Math.max(...steps[0].hands.map((hand) => hand.length));
    const scene = { longest, step, view, decision: grades.get(at), guessed, faceUp, narrator };
    const result = review.deals.find((each) => each.deal === deal)?.result ?? null;
    history.replaceState(null, "", `#${new URLSearchParams({ deal: `${deal}`, move: `${at}`, seat: `${seat}` })}`);

    fill(this.cloth, diagram(scene));
    fill(
      this.news,
      step.events.map(({ says, secret }) => [...narrator.shown(secret?.seats.some(faceUp) ? secret.says : says), " "]),
    );
    fill(this.caption, moveTitle(scene, result));
    refresh(this.verdict, judgement(scene, result, more && at > (decisions.at(-1)?.number ?? -1)));
    const { turn } = view;
    fill(
      this.actions,
      turn !== null &&
        button("Play it again from here", () => this.playAgain(turn).catch(complain), { class: "button primary" }),
      turn !== null && guessed.length > 0 && h("p", "help", "The unknown cards will lie where the importer guessed."),
    );
    this.moves.show(steps, grades, scene);
  }
}

/** @param {Catalogue} catalogue @param {string | undefined} name a table's code, or the id of a file's review */
export async function showReview(catalogue, name) {
  /** @param {...import("../lib/dom.js").Child} children */
  const interim = (...children) =>
    fill(
      pageElement("page"),
      h(
        "div",
        "adviser",
        heading("Review a game", "Every decision graded on what the player could know"),
        h("main", "paper lone", ...children),
      ),
    );
  if (!name) return interim(dropZone(catalogue));
  interim(h("p", { class: "musing", role: "status" }, "Laying out the game…"));
  const code = name.length < 32 ? name : undefined;
  try {
    new ReviewPage(catalogue, await (code ? api(`tables/${code}/review`, {}) : api(`reviews/${name}`)), code).enter();
  } catch (error) {
    if (code) throw error;
    interim(h("p", { class: "verdict", role: "alert" }, reason(error)), dropZone(catalogue));
  }
}
