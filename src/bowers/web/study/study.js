// "What should hands like this do?" A pattern, a seat, and whatever else is known. The address keeps the question.

import { heading } from "../coach/heading.js";
import { slowStart } from "../coach/slow-start.js";
import { api } from "../lib/api.js";
import { field, fill, form, h, pageElement, select } from "../lib/dom.js";
import { to } from "../lib/urls.js";
import { reason } from "../lib/words.js";
import { RulesForm } from "../rules/form.js";
import { presetRules, rulesInQuery, sameRules } from "../rules/presets.js";
import { chartLink } from "./charts.js";
import { findings } from "./findings.js";
import { Keypad } from "./keypad.js";

/** @typedef {import("../rules/presets.js").Rules} Rules */

const PLACES = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth"];
/** @type {[string, string][]} */
const BIDDERS = [
  ["instinct", "Soundly"],
  ["timid", "Timidly"],
  ["bold", "Boldly"],
];

class StudyPage {
  given = new URLSearchParams(location.search);
  hand = this.box("hand", "JH xH AS ? ?");
  turnUp = this.box("turn_up", "KH");
  score = this.box("score", "as in 7-9");
  moves = this.box("moves");
  drawn = this.box("drawn");
  holds = h("textarea", { rows: 2, maxlength: 1000, spellcheck: "false" }, this.given.get("holds"));
  plans = h("textarea", { rows: 2, maxlength: 1000, spellcheck: "false" }, this.given.get("plans"));
  seat = Number(this.given.get("seat")) || 0;
  others = BIDDERS.find(([name]) => name === this.given.get("others"))?.[0] ?? BIDDERS[0][0];
  keypad = new Keypad(this.hand, this.turnUp);
  turnUpField = field("Turn-up", this.turnUp);
  seatField = h("div");
  tableFields = h("div");
  chart = h("p");
  answer = h("div", { class: "answer", role: "status", hidden: true });
  outdated = h("p", { class: "hint", role: "status", hidden: true }, "The question has changed. Ask again.");
  /** The latest question, which is given up for the next. */
  asking = new AbortController();
  /** The address of the question whose findings are shown, if any are. */
  answered = "";
  /** The query that this page stands for. Back and Forward may bring another. */
  search = location.search;

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.catalogue = catalogue;
    this.games = catalogue.games.filter((game) => game.has_tricks);
    /** @type {Rules} */
    this.rules = rulesInQuery(this.gameCalled(this.given.get("game")), this.given);
    const isDetailed = [this.moves, this.drawn, this.holds, this.plans].some(({ value }) => value !== "");
    const question = form(
      "",
      () => this.ask(),
      field("Hand", this.hand, "AH/KH is either card. End with “no ?H” to rule out any more hearts."),
      h("div", "fields", this.turnUpField, this.seatField, field("Score, yours first", this.score)),
      h(
        "details",
        { open: isDetailed || this.others !== BIDDERS[0][0] },
        h("summary", {}, "Moves, plans and the other seats"),
        field("Moves so far", this.moves, "With commas between. Left empty, all before you have passed."),
        field("Cards you drew", this.drawn, "From the kitty, widow or stock, if any."),
        field("Others hold", this.holds, "One to a line, as in: partner=?H ?H"),
        field("Plans to compare", this.plans, "One to a line, as in: pass, call next. Or: order, lead a low trump."),
        field(
          "The others bid",
          select(BIDDERS, this.others, (name) => {
            this.others = name;
          }),
        ),
      ),
      h("button", "button primary", "Ask"),
    );
    // The selects have told their values by the time that their events come here.
    for (const kind of ["input", "change"]) question.addEventListener(kind, () => this.markOutdated());
    this.element = h(
      "div",
      "adviser study",
      heading("Study a kind of hand", "What should all the hands like this do?"),
      h(
        "main",
        {},
        this.keypad.element,
        h(
          "section",
          { class: "paper", "aria-label": "The question" },
          question,
          this.outdated,
          this.answer,
          this.tableFields,
          this.chart,
        ),
      ),
    );
  }

  /** @param {string} name */
  box(name, placeholder = "") {
    const manner = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
    return h("input", { type: "text", value: this.given.get(name), maxlength: 2000, placeholder, ...manner });
  }

  /** @param {string | null} name */
  gameCalled(name) {
    return this.games.find((game) => game.name === name) ?? this.games[0];
  }

  /** Other rules may mean another pack, so the server is asked what is dealt. @param {Rules} rules */
  async rule(rules) {
    this.rules = rules;
    this.asking.abort();
    this.answer.hidden = true;
    this.seat = Math.max(Math.min(this.seat, rules.players - 1), 0);
    /** @type {[number, string][]} */
    const seats = [...PLACES.slice(0, rules.players - 1), "Dealer"].map((name, seat) => [seat, name]);
    const seat = select(seats, this.seat, (seat) => {
      this.seat = seat;
    });
    fill(this.seatField, field("Your seat", seat));
    fill(this.chart, chartLink(rules.game));
    try {
      /** @type {import("./keypad.js").Dealt} */
      const dealt = await api("check", rules);
      if (rules !== this.rules) return;
      this.turnUpField.hidden = !dealt.turns_up;
      this.keypad.show(dealt);
    } catch (error) {
      if (rules === this.rules) this.say(h("p", "verdict", reason(error)));
    }
  }

  /** @param {Rules} rules */
  changeRules(rules) {
    void this.rule(rules);
    this.keepAddress();
  }

  showTable() {
    const game = this.gameCalled(this.rules.game);
    const rulesForm = new RulesForm(game, this.catalogue, this.rules, {
      changed: (chosen) => {
        if (rulesForm.element.isConnected && !sameRules(chosen, this.rules)) this.changeRules(chosen);
      },
    });
    /** @type {[string, string][]} */
    const games = this.games.map(({ name, title }) => [name, title]);
    /** @param {string} name */
    const change = (name) => {
      for (const box of [this.hand, this.turnUp, this.score, this.moves, this.drawn, this.holds, this.plans])
        box.value = "";
      this.changeRules(presetRules(this.gameCalled(name)));
      this.showTable();
    };
    fill(
      this.tableFields,
      field("Game", select(games, game.name, change, { "data-key": "game" })),
      h("details", {}, h("summary", {}, "The rules"), rulesForm.element),
    );
  }

  /** @param {...import("../lib/dom.js").Child} children */
  say(...children) {
    this.answer.hidden = false;
    fill(this.answer, ...children);
    this.answer.scrollIntoView({ block: "nearest" });
  }

  /** What the form says now, as the server takes it and as an address. */
  question() {
    const { options, ...rules } = this.rules;
    const turnUp = this.turnUpField.hidden ? "" : this.turnUp.value;
    const told = { hand: this.hand.value, turn_up: turnUp, seat: this.seat, score: this.score.value };
    const question = { ...rules, ...told, moves: this.moves.value, drawn: this.drawn.value, others: this.others };
    const lists = { holds: this.holds.value, plans: this.plans.value };
    const kept = Object.entries({ ...question, ...lists, ...options }).filter(([, value]) => value !== "");
    const [holds, plans] = Object.values(lists).map((text) => text.split("\n").filter((line) => line.trim()));
    return {
      body: { ...question, options, holds, plans },
      address: to(`/study?${new URLSearchParams(kept.map(([key, value]) => [key, `${value}`]))}`),
    };
  }

  /** Back returns to each question that was answered, and to no other. */
  keepAddress() {
    const { address } = this.question();
    if (this.answered && this.answered !== address) history.pushState(null, "", address);
    else history.replaceState(null, "", address);
    this.search = location.search;
    this.answered = "";
    this.markOutdated();
  }

  markOutdated() {
    const isOutdated = this.answered !== "" && this.answered !== this.question().address;
    this.outdated.hidden = !isOutdated;
    this.answer.classList.toggle("outdated", isOutdated);
  }

  async ask() {
    this.asking.abort();
    this.asking = new AbortController();
    const { signal } = this.asking;
    const { body, address } = this.question();
    this.keepAddress();
    this.say(h("p", "hint", "Playing the hands out… ", slowStart()));
    try {
      /** @type {Studied} */
      const found = await api("study", body, "POST", signal);
      if (signal.aborted) return;
      this.answered = address;
      this.markOutdated();
      this.say(...findings(found));
    } catch (error) {
      if (!signal.aborted) this.say(h("p", "verdict", reason(error)));
    }
  }
}

/** @param {Catalogue} catalogue */
export async function showStudy(catalogue) {
  const page = new StudyPage(catalogue);
  fill(pageElement("page"), page.element);
  addEventListener("popstate", () => location.search !== page.search && location.reload());
  page.showTable();
  await page.rule(page.rules);
  if (page.hand.value) await page.ask();
}
