// The écarté adviser: pick a hand, a turn-up, a seat and a score, and be told what to do. The address keeps them.

import { heading } from "../coach/heading.js";
import { slowStart } from "../coach/slow-start.js";
import { api } from "../lib/api.js";
import { button, checkbox, field, fill, h, pageElement, select } from "../lib/dom.js";
import { Picker, stillToPick } from "../lib/picker.js";
import { to } from "../lib/urls.js";
import { reason } from "../lib/words.js";
import { verdict } from "./verdict.js";

/** @typedef {{hand: string[], turnUp: string, dealer: boolean, score: string, aceHigh: boolean}} Question */

/** @param {boolean} aceHigh */
const pack = (aceHigh) => [..."SHCD"].flatMap((suit) => [...(aceHigh ? "AKQJT987" : "KQJAT987")].map((r) => r + suit));

/** @returns {Question} */
function fromAddress() {
  const given = new URLSearchParams(location.search);
  /** @param {string} name */
  const cards = (name) =>
    (given.get(name) ?? "")
      .toUpperCase()
      .split(" ")
      .filter((each) => pack(false).includes(each));
  const hand = [...new Set(cards("hand"))].slice(0, 5);
  return {
    hand,
    turnUp: cards("turn_up").find((each) => !hand.includes(each)) ?? "",
    dealer: given.get("dealer") === "true",
    score: given.get("score")?.match(/^[0-4]-[0-4]$/)?.[0] ?? "",
    aceHigh: given.get("ace_high") === "true",
  };
}

/** @param {Question} question */
function query({ hand, turnUp, dealer, score, aceHigh }) {
  const parts = Object.entries({ hand: hand.join(" "), turn_up: turnUp, dealer, score, ace_high: aceHigh });
  return String(new URLSearchParams(parts.flatMap(([name, value]) => (value ? [[name, String(value)]] : []))));
}

/** @param {Question} question @param {(changes: Partial<Question>) => void} change */
function circumstances({ dealer, score, aceHigh }, change) {
  const [mine, his] = (score || "0-0").split("-");
  /** @param {string} name @param {string} chosen @param {(points: string) => string} scored */
  const points = (name, chosen, scored) =>
    field(
      name,
      select(
        [..."01234"].map((each) => [each, each]),
        chosen,
        (each) => change({ score: scored(each) }),
        { "data-key": name },
      ),
    );
  /** @type {[boolean, string][]} */
  const seats = [
    [false, "The elder"],
    [true, "The dealer"],
  ];
  return [
    field(
      "You are",
      select(seats, dealer, (dealer) => change({ dealer }), { "data-key": "seat" }),
    ),
    field(
      "Play to the score",
      checkbox(Boolean(score), (on) => change({ score: on ? "0-0" : "" }), { "data-key": "score" }),
      score ? "As it stood before this deal. Game is 5." : "Otherwise every point counts the same.",
    ),
    Boolean(score) && points("Your points", mine, (each) => `${each}-${his}`),
    Boolean(score) && points("His points", his, (each) => `${mine}-${each}`),
    field(
      "Aces high",
      checkbox(aceHigh, (aceHigh) => change({ aceHigh }), { "data-key": "aces" }),
    ),
  ];
}

export function showAdviser() {
  let question = fromAddress();
  const [picker, fields] = [new Picker(change), h("div")];
  const answer = h("div", { class: "answer", role: "status" });

  /** @param {Question} asked */
  async function ask(asked) {
    answer.setAttribute("aria-busy", "true");
    if (!answer.querySelector("table")) fill(answer, h("p", "hint", "Playing the hand out… ", slowStart()));
    const shown = await api(`ecarte/advice?${query(asked)}`).then(verdict, (error) => [
      h("p", "verdict", reason(error)),
      error.code !== "bad_request" && button("Try again", () => change({})),
    ]);
    if (asked !== question) return;
    answer.removeAttribute("aria-busy");
    fill(answer, shown);
  }

  /** @param {Partial<Question>} changes */
  function change(changes) {
    question = { ...question, ...changes };
    history.replaceState(null, "", to(`/ecarte?${query(question)}`.replace(/\?$/, "")));
    const dealing = { pack: pack(question.aceHigh), size: 5, turnsUp: true };
    picker.show(question, dealing);
    fill(fields, circumstances(question, change));
    const wanted = stillToPick(question, dealing);
    if (!wanted) return void ask(question);
    answer.removeAttribute("aria-busy");
    fill(answer, h("p", "hint", wanted));
  }

  fill(
    pageElement("page"),
    h(
      "div",
      "adviser",
      heading("Stand or propose?", "The answer for any hand at écarté"),
      h("main", {}, picker.element, h("section", { class: "paper", "aria-label": "The verdict" }, answer, fields)),
    ),
  );
  change({});
}
