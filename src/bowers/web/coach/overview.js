// The whole game for one seat: its graph, its costliest decisions, and ways to take the game away.

import { tileMoveName } from "../eureka/labels.js";
import { button, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { copyable, localOnly } from "../room/sharing.js";
import { graph } from "./graph.js";
import { amount, FAULTS, gradeName, gradeTag, moveName } from "./moves.js";

/** @typedef {import("./review.js").ReviewPage} ReviewPage */

/** @param {ReviewPage} page */
export function fortunes(page) {
  const { review, seat, narrator } = page;
  const team = review.teams.findIndex((seats) => seats.includes(seat));
  const side = review.teams[team].map((each) => `{${each}}`).join(" and ");
  return [
    h("h2", {}, "Luck and skill"),
    h(
      "p",
      "help",
      narrator.shown(
        `${side}, against the rest. Skill is what the others lost by faults, less this side's own. Luck is everything else.`,
      ),
    ),
    graph(review, team, page.deal, (deal) => page.go(deal, 0)),
  ];
}

/** @param {ReviewPage} page */
export function costliest(page) {
  const { review, seat, narrator } = page;
  const { grades, costliest: faults } = review.seats[seat];
  const tally = /** @type {Grade[]} */ ([
    "best",
    "sound",
    ...(review.coach === "instinct" ? ["unsure"] : []),
    ...Object.keys(FAULTS),
  ]).map((grade) => h("li", {}, h("b", {}, grades[grade] ?? 0), " ", gradeName(grade)));
  /** @param {string} move */
  const named = (move) => (review.table ? narrator.shown(tileMoveName(review.table, move)) : moveName(move, narrator));
  /** @param {Fault} fault */
  const entry = ({ deal, number, move, best, grade, loss }) =>
    h(
      "li",
      {},
      button(
        [
          h("b", {}, `Deal ${deal}: `, named(move)),
          gradeTag(grade),
          h(
            "span",
            "help",
            loss >= 0.005 ? `Cost ${amount(loss, Boolean(review.table))}. Better: ` : "Wrong at the score. Better: ",
            named(best),
          ),
        ],
        () => page.go(deal, number, true),
        { class: "fault", "data-key": `fault ${deal} ${number}` },
      ),
    );
  return [
    h("h2", {}, "The costliest decisions"),
    h("ul", "tally-of-grades", tally),
    faults.length > 0
      ? h("ol", "faults", faults.map(entry))
      : h(
          "p",
          "musing",
          narrator.shown(review.done ? `{${seat}} made no fault that the coach is sure of.` : "None so far."),
        ),
  ];
}

/** @param {Partial<TableReview> & Review} review @param {string | undefined} code the table's, if the game was played here */
export function takeaways({ id, egn, link, local, duplicate }, code) {
  const share = () =>
    dialog(
      "Share this review",
      h(
        "div",
        "invitation",
        h("p", {}, "Whoever opens this link can go over the game, starting at this move."),
        copyable(`${link}${location.hash}`, "The review's link"),
        local && localOnly(),
      ),
    );
  return h(
    "div",
    "row takeaways",
    link && button("Share", share),
    code && h("a", { class: "button", href: `/t/${code}` }, "Back to the table"),
    code &&
      !duplicate &&
      h("a", { class: "link", href: `/api/tables/${code}/record`, download: "" }, "Download the record"),
    egn && h("a", { class: "link", href: `/api/reviews/${id}/egn`, download: "" }, "Download as EGN"),
    h("a", { class: "link", href: "/review" }, "Review a file"),
  );
}
