// "Should I have ordered this up?" A hand, a turn-up, a seat, a score and the moves so far. The address keeps them.

import { api } from "../lib/api.js";
import { button, field, fill, find, h, pageElement, select } from "../lib/dom.js";
import { inOrderOf, Picker, stillToPick } from "../lib/picker.js";
import { to } from "../lib/urls.js";
import { RANKS, reason } from "../lib/words.js";
import { RulesForm } from "../rules/form.js";
import { presetRules, rulesInQuery, sameRules, wishesIn } from "../rules/presets.js";
import { Narrator } from "../table/narration.js";
import { heading } from "./heading.js";
import { moveEntry } from "./move-entry.js";
import { figures, otherChoices, planName } from "./moves.js";
import { clearRings, pointOut } from "./rings.js";

/** @typedef {import("../rules/presets.js").Rules} Rules */
/** The seat and the score are null until they are given, since either may change the answer.
 * @typedef {import("../lib/picker.js").Picked & {seat: number | null, score: string | null, moves: string, drawn: string}} Facts */

const PLACES = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth"];
const SHOWN = 6;

/** @param {number} players */
const seatNames = (players) => [...PLACES.slice(0, players - 1), "Dealer"];

class AdvicePage {
  picker = new Picker((changes) => this.tell(changes));
  situation = h("div", "situation");
  answer = h("div", { class: "answer", role: "status", tabindex: -1 });
  next = h("div", "tapping");
  others = h("div", "others");
  fields = h("div");
  element = h(
    "div",
    "adviser advice",
    heading("What should I have done?", "Pick the hand as it was dealt."),
    h(
      "main",
      {},
      this.picker.element,
      h(
        "section",
        { class: "paper", "aria-label": "The advice" },
        this.situation,
        this.answer,
        this.next,
        this.others,
        this.fields,
      ),
    ),
  );
  /** @type {import("../lib/picker.js").Dealing | undefined} */
  dealing;
  /** Counts questions, so that only the latest is answered. */
  asked = 0;
  rulesOpen = false;

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.catalogue = catalogue;
    this.games = catalogue.games.filter((game) => game.has_tricks);
    const given = new URLSearchParams(location.search);
    /** @param {string} name */
    const text = (name) => given.get(name) ?? "";
    this.rules = rulesInQuery(this.gameCalled(text("game")), given);
    /** @type {Facts} */
    this.facts = {
      hand: text("hand").toUpperCase().split(" "),
      turnUp: text("turn_up").toUpperCase(),
      seat: /^\d+$/.test(text("seat")) ? Number(text("seat")) : null,
      score: given.get("score"),
      moves: text("moves"),
      drawn: text("drawn"),
    };
  }

  /** @param {string} name */
  gameCalled(name) {
    return this.games.find((game) => game.name === name) ?? this.games[0];
  }

  /** Other rules may mean another pack, so the server is asked what is dealt. @param {Partial<Rules>} changes */
  async rule(changes) {
    const rules = { ...this.rules, ...changes };
    [this.rules, this.dealing] = [rules, undefined];
    this.asked++;
    this.facts.seat &&= Math.min(this.facts.seat, rules.players - 1);
    if (!("options" in changes) || "players" in changes) this.showFields();
    try {
      /** @type {{pack: string[], hand_size: number, turns_up: boolean}} */
      const { pack, hand_size: size, turns_up: turnsUp } = await api("check", rules);
      if (rules !== this.rules) return;
      const order = "SHCDK";
      pack.sort((a, b) => order.indexOf(a[1]) - order.indexOf(b[1]) || RANKS.indexOf(a[0]) - RANKS.indexOf(b[0]));
      this.dealing = { pack, size, turnsUp };
      const hand = inOrderOf(pack, this.facts.hand).slice(0, size);
      const { turnUp } = this.facts;
      this.tell({ hand, turnUp: turnsUp && pack.includes(turnUp) && !hand.includes(turnUp) ? turnUp : "" });
    } catch (error) {
      if (rules === this.rules) this.say(h("p", "verdict", reason(error)));
    }
  }

  /** A rule that did not apply to the old number of players may to the new. @param {number} players */
  async seat(players) {
    const { rules } = this;
    await this.rule({ players, options: await wishesIn(rules).catch(() => rules.options) });
  }

  /** @param {Partial<Facts>} changes */
  tell(changes, byTap = false) {
    this.facts = { ...this.facts, ...changes };
    if (!this.dealing) return;
    this.picker.show(this.facts, this.dealing);
    const { hand, turnUp, ...rest } = this.facts;
    const { options, ...rules } = this.rules;
    const question = { ...rules, hand: hand.join(" "), turn_up: turnUp, ...rest };
    // An empty score is kept: it says that nothing has been scored.
    const parts = Object.entries({ ...question, ...options })
      .filter(([name, value]) => value !== null && (value !== "" || name === "score"))
      .map(([name, value]) => [name, String(value)]);
    history.replaceState(null, "", to(`/advice?${new URLSearchParams(parts)}`));
    this.asked++;
    clearRings(this.element);
    const toPick = stillToPick(this.facts, this.dealing);
    const wanted = toPick ? [h("p", "hint", toPick)] : this.stillToGive();
    const focused = document.activeElement;
    if (!toPick && !this.element.matches(".picked")) scrollTo(0, 0);
    this.element.classList.toggle("picked", !toPick);
    if (wanted) {
      this.say(...wanted);
      fill(this.next);
    } else void this.ask({ ...question, options }, byTap);
    // What was pressed may have gone, or been put away with the pack.
    if (
      focused instanceof HTMLElement &&
      focused.matches("button") &&
      (!focused.offsetParent || focused.closest(".answer"))
    )
      (find(this.answer, "button") ?? this.answer).focus({ preventScroll: true });
  }

  /** The next question about the seat and the score, if there is one. */
  stillToGive() {
    const { seat, score } = this.facts;
    if (seat === null) {
      const seats = seatNames(this.rules.players).map((name, seat) => button(name, () => this.tapped({ seat })));
      return [h("p", "hint", "Where did you sit, counting from the dealer's left?"), h("div", "row", seats)];
    }
    if (score !== null) return null;
    return [
      h("p", "hint", "What was the score? Type it above: yours first, then round to the left."),
      h(
        "div",
        "row",
        button("Nothing scored yet", () => this.tapped({ score: "" })),
      ),
    ];
  }

  /** @param {...import("../lib/dom.js").Child} children */
  say(...children) {
    this.answer.removeAttribute("aria-busy");
    fill(this.answer, ...children);
    fill(this.others);
  }

  /** A tap changes what is written, so that either way of telling the deal can follow the other. @param {Partial<Facts>} changes */
  tapped(changes) {
    this.tell(changes, true);
    if ("seat" in changes || "score" in changes) this.showSituation();
    for (const [name, value] of Object.entries(changes)) {
      const input = find(this.fields, `input[data-key="${name}"]`);
      if (input instanceof HTMLInputElement) input.value = String(value);
    }
  }

  /** @param {object} question */
  async ask(question, byTap = false) {
    const { asked, facts } = this;
    const seats = seatNames(this.rules.players).map((name) => ({ name }));
    const narrator = new Narrator({ you: { seat: facts.seat }, table: { seats } });
    // A second tap must wait for the choices that follow the first.
    /** @param {Partial<Facts>} changes */
    const tap = (changes) => asked === this.asked && this.tapped(changes);
    /** @param {Pick<View, "log">} view */
    const soFar = (view) =>
      h(
        "p",
        "help so-far",
        view.log.map(({ says }) => [...narrator.shown(says), " "]),
      );
    this.answer.setAttribute("aria-busy", "true");
    /** @type {NextMoves | undefined} */
    let next;
    try {
      try {
        next = /** @type {NextMoves} */ (await api("advice/next", question));
      } finally {
        if (asked === this.asked) fill(this.next, ...moveEntry(facts, next, narrator, tap));
      }
      if (asked !== this.asked) return;
      // A move that is taken back takes with it the cards that it drew.
      if (next.spare > 0 && byTap)
        return this.tapped({ drawn: facts.drawn.split(" ").slice(0, -next.spare).join(" ") });
      // Until a move is told, everyone before the player is taken to have passed.
      if (next.cards.length > 0 || (next.view.turn !== facts.seat && facts.moves.trim()))
        return this.say(soFar(next.view));
      if (!this.answer.querySelector("h2")) fill(this.answer, h("p", "hint", "Playing the hand out…"));
      /** @type {{view: View, advice: Advice[], note: string}} */
      const { view, advice, note } = await api("advice", question);
      if (asked !== this.asked) return;
      this.say(
        h("h2", {}, planName(advice[0], narrator, view)),
        h("div", "recommended", h("p", {}, advice[0].why), figures(advice[0])),
        note !== "" &&
          h(
            "p",
            "help",
            note,
            " ",
            button("Ask again", () => this.tell({}), { class: "link" }),
          ),
      );
      const shown = { advice: advice.filter(({ listed }) => listed).slice(0, SHOWN), choices: advice.length };
      fill(
        this.others,
        soFar(view),
        shown.advice.length > 1 && [h("h3", {}, "The other choices"), ...otherChoices(shown, view, narrator)],
      );
      // The buttons may still be those of a player who is taken to have passed.
      pointOut(next.view.log.length === view.log.length ? this.element : this.picker.element, advice[0].plan, view);
      if (!this.fields.querySelector("details:focus-within")) this.answer.scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (asked === this.asked)
        this.say(
          h("p", "verdict", reason(error)),
          button("Ask again", () => this.tell({}), { class: "link" }),
        );
    }
  }

  /** @param {"score" | "moves" | "drawn"} name */
  textBox(name) {
    const input = h("input", {
      type: "text",
      value: this.facts[name],
      maxlength: 2000,
      autocomplete: "off",
      spellcheck: "false",
      "data-key": name,
    });
    input.addEventListener("change", () => this.tell({ [name]: input.value }));
    return input;
  }

  showSituation() {
    const { seat, score } = this.facts;
    /** @type {[number | null, string][]} */
    const seats = seatNames(this.rules.players).map((name, each) => [each, name]);
    if (seat === null) seats.unshift([null, "Choose…"]);
    const scoreBox = this.textBox("score");
    scoreBox.placeholder = score === null ? "as in 7-9" : "None yet";
    fill(
      this.situation,
      field(
        "Your seat",
        select(seats, seat, (seat) => this.tapped({ seat }), { "data-key": "seat" }),
      ),
      field("Score, yours first", scoreBox),
    );
  }

  showFields() {
    this.showSituation();
    const { rules } = this;
    const game = this.gameCalled(rules.game);
    /** @template T @param {string} label @param {[T, string][]} choices @param {T} chosen @param {(value: T) => unknown} change */
    const choice = (label, choices, chosen, change) =>
      choices.length > 1 && field(label, select(choices, chosen, change, { "data-key": label }));
    const form = new RulesForm(game, this.catalogue, rules, {
      players: rules.players,
      changed: (chosen) => {
        if (form.element.isConnected && !sameRules(chosen, this.rules))
          void this.rule({ preset: chosen.preset, options: chosen.options });
      },
    });
    const more = h("details", { open: this.rulesOpen }, h("summary", {}, "The rules"), form.element);
    more.addEventListener("toggle", () => {
      this.rulesOpen = more.open;
    });
    fill(
      this.fields,
      choice(
        "Game",
        this.games.map(({ name, title }) => [name, title]),
        rules.game,
        (name) => {
          Object.assign(this.facts, { score: null, moves: "", drawn: "" });
          void this.rule(presetRules(this.gameCalled(name)));
        },
      ),
      choice(
        "Players",
        game.players.map((n) => [n, String(n)]),
        rules.players,
        (players) => this.seat(players),
      ),
      field(
        "Moves so far",
        this.textBox("moves"),
        "Tap them above, or type them with commas between. Leave out others' discards.",
      ),
      field("Cards you drew", this.textBox("drawn"), "From the kitty, widow or stock, if any."),
      more,
    );
  }
}

/** @param {Catalogue} catalogue */
export function showAdvice(catalogue) {
  const page = new AdvicePage(catalogue);
  fill(pageElement("page"), page.element);
  void page.rule({});
}
