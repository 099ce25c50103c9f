// Learn this game: set deals, with a line on each move to be made.

import { api, Refusal } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { unlockSound } from "../lib/sound.js";
import { to } from "../lib/urls.js";
import { openTable } from "../pages/setup.js";
import { presetRules } from "../rules/presets.js";
import { chartLink } from "../study/charts.js";
import { reasons } from "../table/history.js";
import { Drill } from "./drill.js";

/** @param {Game} game @param {Course} course @param {number} number */
async function teach(game, course, number) {
  const { title, opening } = course.lessons[number - 1];
  /** @type {string[]} */
  const made = [];
  /** @param {string[]} moves @returns {Promise<LessonTurn>} */
  const ask = (moves) => api(`lessons/${game.name}/${number}`, { made, moves });
  let turn = await ask([]);
  history.replaceState(null, "", to(`/learn/${game.name}/${number}`));

  /** @type {Drill} */
  const drill = new Drill(game, `Learn ${game.title}`, "/", {
    async moves(moves) {
      try {
        turn = await ask(moves);
      } catch (error) {
        if (error instanceof Refusal && error.code === "illegal") drill.indicate(turn.answer, "");
        throw error;
      }
      made.push(...moves);
      void goOn();
    },
    stuck: () => drill.note.write([drill.indicate(turn.answer, ". "), "."], ""),
  });
  drill.terms.textContent = `${number} of ${course.lessons.length}: ${title}`;

  async function goOn() {
    drill.closed = turn.done;
    await drill.unfold(turn.positions);
    if (turn.done) conclude();
    else drill.say(turn.say);
  }

  /** @param {string} label @param {number} lesson @param {string} look */
  const toLesson = (label, lesson, look) =>
    button(label, () => teach(game, course, lesson).catch(complain), { class: look });

  function conclude() {
    const { outcome, sheet } = /** @type {View} */ (drill.view);
    const result = outcome && sheet.at(-1);
    const told = result ? (game.has_tricks ? reasons(result) : [result.summary]) : [];
    const rules = presetRules(game, turn.positions[0].view.preset);
    const play = () => openTable({ ...rules, bots: "book", partner: null, clock: 0, hints: true }, true);
    drill.paper.lay(
      (game.has_tricks && outcome?.headline) || "Well done",
      [
        turn.played_out && h("i", {}, "The rest was played out for you."),
        told.length > 0 && told.flatMap((sentence) => [...drill.narrator.shown(sentence), " "]),
        h("b", {}, drill.narrator.shown(turn.say)),
      ],
      [
        number < course.lessons.length
          ? toLesson("Next lesson", number + 1, "button primary")
          : button("Play a game", () => play().catch(complain), { class: "button primary" }),
        toLesson("This one again", number, "link"),
        number === course.lessons.length && chartLink(game.name),
      ],
    );
  }

  // Its names are needed before the cards are dealt.
  drill.view = turn.positions[0].view;
  function deal() {
    drill.paper.element.hidden = true;
    void goOn();
  }
  drill.paper.lay(
    title,
    [drill.narrator.shown(opening)],
    [
      button("Begin", deal, { class: "button primary" }),
      number < course.lessons.length && toLesson("Skip this one", number + 1, "link"),
    ],
  );
}

/** @param {Catalogue} catalogue @param {string} name @param {string} [number] */
export async function showLessons(catalogue, name, number) {
  /** @type {Course} */
  const course = await api(`lessons/${name}`);
  const game = /** @type {Game} */ (catalogue.games.find((each) => each.name === course.game));
  unlockSound();
  await teach(game, course, course.lessons[Number(number) - 1] ? Number(number) : 1);
}
