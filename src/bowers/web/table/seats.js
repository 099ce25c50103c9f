// The players round the card table: where each sits, and what his plate, markers and speech show.

import { botParts } from "../lib/bots.js";
import { backs, suit } from "../lib/cards.js";
import { classes, h } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { capital, count, SUITS, score } from "../lib/words.js";
import { cardWord } from "./narration.js";

/** How many places to the player's left a seat is. A spectator looks over seat 0's shoulder. @param {View} view @param {number} seat */
export const along = (view, seat) => (seat - (view.seat ?? 0) + view.players) % view.players;

/** Whether a seat is known to be on the player's side. Of three pairs, two that defend are still rivals. @param {View} view @param {number} seat */
export const allied = ({ seat: own, teams, sides }, seat) =>
  own !== null &&
  (teams.some((team) => team.includes(seat) && team.includes(own)) ||
    (teams.length === sides.length && sides[own] !== null && sides[own] === sides[seat]));

/** A bid in brief, as 7♥. @param {string} move */
export function bidSign(move) {
  const [, number, trump, alone] = move.match(/^bid (\d*)([A-Z]+)( alone)?$/) ?? [];
  if (!trump) return [capital(move.replace("bid ", "").replace("misere", "misère"))];
  return alone ? [suit(trump), alone] : [trump === "LO" ? `${number}\u00a0` : number, suit(trump)];
}

const NUMBERS = ["None", "One", "Two", "Three", "Four", "Five"];

/** What a player says aloud for each act. @type {Record<string, (words: string[], event: Happening, view: CardView) => (string | Node)[]>} */
const SPEECHES = {
  pass: () => ["Pass"],
  order: (words, { seat }, view) => [
    words.includes("alone") ? "Alone!" : seat === view.dealer ? "I take it" : "Order it up",
  ],
  make: ([trump, alone]) => (alone ? [suit(trump), " alone!"] : [capital(SUITS[trump])]),
  bid: (_, { move }) => bidSign(move ?? ""),
  call: ([called]) => (called in SUITS ? ["Best of ", suit(called)] : ["I call ", cardWord(called)]),
  alone: () => ["Alone!"],
  defend: () => ["Alone too!"],
  go: () => ["Going under"],
  name: ([trump]) => [suit(trump), ", blind"],
  stand: () => ["I play these"],
  propose: () => ["Cards, if you please"],
  accept: () => ["How many?"],
  refuse: () => ["No: play"],
  drew: (_, { cards }) => [`${NUMBERS[cards.length]} for me`],
  "drew none": () => ["None for me"],
};

/** The last thing a seat said, until the first card is led. @param {CardView} view @param {number} seat */
function speech(view, seat) {
  if (view.log.some(({ act }) => act === "play")) return null;
  const round = view.log.findLastIndex(({ act }) => ["turn down", "order", "make"].includes(act));
  const said = view.log.slice(Math.max(0, round)).findLast((event) => event.seat === seat && event.act in SPEECHES);
  if (!said || (said.act === "pass" && view.decision?.kind === "play")) return null;
  const words = said.move?.split(" ").slice(1) ?? [];
  return h(
    "span",
    { class: classes("speech", { passing: said.act === "pass" }), "data-said": said.n },
    SPEECHES[said.act](words, said, view),
  );
}

/** @param {string} kind @param {import("../lib/dom.js").Child} text */
const mark = (kind, text) => h("span", `mark ${kind}`, text);

/** A marker that says more when tapped, since a phone has no hover. @param {string} title @param {import("../lib/dom.js").Child} text */
const explained = (title, text) =>
  h("span", { class: "mark quiet", role: "img", "aria-label": title, title, onclick: () => toast(title) }, text);

/** @param {CardView} view @param {number} seat @param {boolean} speaking */
function role(view, seat, speaking) {
  const { maker, trump, bid, out, alone, lone_defender, king, king_marked } = view.table;
  if (king && king_marked === seat) return mark("maker", ["Marked ", cardWord(king)]);
  if (view.contract?.mutual) return null;
  if (out.includes(seat)) return mark("quiet", "Sits out");
  if (seat === maker && trump)
    return (
      !speaking &&
      mark("maker", bid ? [bid.tricks > 0 && "Bid ", bidSign(bid.move)] : [alone ? "Alone " : "Maker ", suit(trump)])
    );
  if (seat === lone_defender) return !speaking && mark("defender", "Lone defence");
  if (view.teams.length < view.players || view.sides[seat] !== "maker") return null;
  return mark("partner", seat === view.seat || allied(view, seat) ? "Partner" : "With maker");
}

/** A marker for whatever is unusual about who plays a seat. @param {Seat} holder @param {boolean} own */
export function remark({ person, program, bot, present, stand_in, hints, joining, hurried }, own) {
  if (person && (stand_in || !present)) return mark("quiet", stand_in ? "Bot stands in" : "Away");
  if (person && program) return explained("A bot plays this seat, from a guest’s own computer", "Guest bot");
  if (joining) return explained(`${joining} takes this seat at the next deal`, [h("bdi", {}, joining), " next"]);
  if (hurried) return explained("This bot was short of time, so a simpler one made its last move", "Hurried");
  const temperament = !person && botParts(bot).temperament;
  if (temperament) return explained(`This bot is a ${temperament} bidder`, capital(temperament));
  return hints > 0 && !own && mark("quiet", count(hints, "hint"));
}

/**
 * @param {CardView} view @param {number} seat @param {{room?: {table: Table}, narrator: import("./narration.js").Narrator}} play
 * @param {{pressed: boolean, onclick: () => void}} [choice] given while the seat may be chosen as a partner
 */
export function seatElement(view, seat, { room, narrator }, choice) {
  const { out, won, trump } = view.table;
  const own = along(view, seat) === 0;
  const ally = seat !== view.seat && allied(view, seat);
  const partner = ally && view.teams.length < view.players;
  const said = speech(view, seat);
  const marker = role(view, seat, Boolean(said));
  const points = view.scores[seat];
  const face = [
    h(
      "span",
      "who",
      h("bdi", "name", narrator.name(seat)),
      seat === view.dealer && h("span", { class: "dealer", role: "img", "aria-label": "dealer", title: "Dealer" }, "D"),
    ),
    ally && !partner && h("span", "unseen", ", on your side"),
    h(
      "span",
      "tally",
      partner
        ? h("b", "bond", "Partner")
        : h("span", "points", h("b", {}, score(points)), h("small", {}, points === 1 ? " pt" : " pts")),
      trump &&
        !out.includes(seat) &&
        h(
          "span",
          { class: "won", role: "img", "aria-label": count(won[seat], "trick"), title: "Tricks taken" },
          won[seat],
        ),
    ),
  ];
  const flags = { turn: seat === view.turn, out: out.includes(seat), choosable: choice, ally };
  // Only with two at the table is there room for a marker and a speech together.
  const speaks = !marker || (view.players === 2 && view.decision?.kind !== "play");
  const note = room && remark(room.table.seats[seat], seat === view.seat);
  return h(
    "div",
    { class: classes("seat", flags), "data-seat": seat },
    !own && h("div", "backs", backs(out.includes(seat) ? 0 : view.hand_sizes[seat])),
    note && h("div", "remark", note),
    choice
      ? h(
          "button",
          {
            type: "button",
            class: "plate",
            "data-key": `seat ${seat}`,
            "aria-pressed": choice.pressed,
            onclick: choice.onclick,
          },
          face,
        )
      : h("div", "plate", face),
    h("div", "marks", marker, speaks && said),
  );
}
