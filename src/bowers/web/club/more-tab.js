// The rest of an evening: sharing it, printing it, its log, and the organiser's adjustments.

import { api } from "../lib/api.js";
import { button, checkbox, field, form, h, select } from "../lib/dom.js";
import { complain, dialog, toast } from "../lib/notices.js";
import { to } from "../lib/urls.js";
import { count } from "../lib/words.js";
import { showRules } from "../room/rules-dialog.js";
import { copyable, localOnly } from "../room/sharing.js";
import { fitRules } from "../rules/presets.js";
import { clocks, LEFTOVER, MOST_ROUNDS } from "./new-evening.js";
import { anyScore } from "./standings.js";
import { invitation } from "./tables.js";
import { gameOf, linkButton, makeSure, named, numbers, paper } from "./widgets.js";

/** @typedef {import("./evening-client.js").EveningClient} EveningClient */

/** @param {EveningClient} client */
function adjust(client) {
  const { evening } = client;
  const terms = { rounds: evening.rounds, minutes: evening.minutes, leftover: evening.leftover };
  let counts = Boolean(evening.season);
  const title = h("input", { type: "text", maxlength: 40, required: true, value: evening.title });
  const year = String(new Date(evening.began * 1000).getFullYear());
  const season = h("input", { type: "text", maxlength: 24, required: true, value: evening.season ?? year });
  const set = (/** @type {keyof typeof terms} */ key) => (/** @type {unknown} */ value) =>
    Object.assign(terms, { [key]: value });
  async function save() {
    if (!(await client.order({ type: "adjust", title: title.value, ...terms }))) return;
    if (await client.ask("season", { season: counts ? season.value.trim() : null })) box.close();
  }
  const counting = checkbox(counts, (value) => {
    counts = value;
  });
  const box = dialog(
    "Change the evening",
    form(
      "setup",
      save,
      field("Rounds", select(numbers(client.round || 1, MOST_ROUNDS), terms.rounds, set("rounds"))),
      field("Round clock", select(clocks(terms.minutes), terms.minutes, set("minutes")), "From the next round on."),
      field("Those left over", select(LEFTOVER, terms.leftover, set("leftover"))),
      field("Title", title),
      field("Season", season),
      field("Counts for the season", counting),
      h("div", "dialog-foot", h("button", "button primary", "Save")),
    ),
  );
}

/** @param {EveningClient} client */
function setClock(client) {
  /** @param {string} label @param {() => number | null} seconds */
  const item = (label, seconds) =>
    button(label, async () => {
      if (await client.order({ type: "clock", round: client.round, seconds: seconds() })) box.close();
    });
  const minutes = [...new Set([5, 10, 15, 20, client.evening.minutes || 30])];
  const box = dialog(
    `The clock in round ${client.round}`,
    h(
      "div",
      "makers",
      item("2 minutes more", () => (client.timeLeft ?? 0) + 120),
      minutes.map((n) => item(`${n} minutes from now`, () => 60 * n)),
      item("No clock", () => null),
    ),
  );
}

/** @param {EveningClient} client */
async function handOn(client) {
  const answer = await client.ask("share");
  if (!answer) return;
  const revoke = async () => {
    if (!(await client.ask("revoke"))) return;
    box.close();
    toast("Only this browser organises the club now.");
  };
  const box = dialog(
    "The organiser's link",
    h(
      "div",
      "invitation",
      h("p", {}, "Whoever opens this can run the club’s evenings. Keep a copy, in case this phone is lost."),
      h("img", { class: "qr", src: answer.qr, alt: "QR code of the organiser's link" }),
      copyable(answer.link, "The organiser's link"),
      client.you.local && localOnly(),
      button("Withdraw every link and other organiser", () =>
        makeSure("Withdraw them all?", "Only this browser will be left to organise the club.", "Withdraw", revoke),
      ),
    ),
  );
}

/** @param {EveningClient} client */
async function showLog({ evening: { code } }) {
  /** @type {EveningLog} */
  const { lines, more } = await api(`evenings/${code}/log`);
  const entries = lines
    .filter(({ kind }) => kind !== "mark")
    .map(({ at, by, says }) => {
      const time = new Date(at * 1000).toLocaleTimeString([], { timeStyle: "short" });
      return h("li", {}, h("span", "help", `${time} · `, named(by ?? "The organiser")), h("p", {}, named(says)));
    });
  dialog("The log", h("ol", "diary", entries.reverse()), more && h("p", "help", "Earlier lines are not shown."));
}

/** @param {EveningClient} client */
function remove({ evening, results }) {
  const scores = results.scores.flat().filter(Boolean).length;
  const loss = scores > 0 ? `Its ${count(scores, "score")} will be lost for good.` : "It has no scores.";
  const go = () =>
    api(`evenings/${evening.code}`, undefined, "DELETE").then(() => location.assign(to("/club")), complain);
  makeSure("Delete this evening?", `${loss} Its link will stop working.`, "Delete it", go, "Keep it");
}

/** @param {EveningClient} client @param {Game} game */
async function houseRules({ evening }, game) {
  const { summary } = await fitRules({ ...evening, players: 4 });
  dialog(
    game.title,
    h("p", "rules-line", summary),
    evening.stated.map((rule) => h("p", {}, rule)),
    button("How to play", () => showRules(game)),
  );
}

/** @param {EveningClient} client @param {Catalogue} catalogue */
export function more(client, catalogue) {
  const { evening, round, you } = client;
  const { code, club, over } = evening;
  const recall = () =>
    makeSure(`Take back round ${round}?`, "It can be called again.", "Take it back", () =>
      client.order({ type: "recall", round }),
    );
  const finish = () => client.order({ type: "finish", over: !over });
  return [
    paper(
      null,
      h(
        "div",
        "menu",
        button("Show the QR code", () => dialog(`Evening ${code}`, invitation(client))),
        button("The rules tonight", () => houseRules(client, gameOf(catalogue, evening.game)).catch(complain)),
        linkButton("Display for the wall", `/e/${code}/wall`),
        linkButton("Print the chart or tally cards", `/e/${code}/print`),
        button("The log of scores and changes", () => showLog(client).catch(complain)),
        h("a", { class: "button", href: `/api/evenings/${code}/standings.csv`, download: "" }, "Standings as CSV"),
        linkButton("The club's season", `/club/${club}`),
      ),
    ),
    you.organiser &&
      paper(
        "For the organiser",
        h(
          "div",
          "menu",
          button("Rounds, clock and title", () => adjust(client)),
          round > 0 && !over && button("Set this round's clock", () => setClock(client)),
          round > 0 && !over && button(`Take back round ${round}`, recall),
          button("Hand on the organiser's link", () => handOn(client)),
          over
            ? button("Open the evening again", finish)
            : button("Finish the evening now", () =>
                makeSure("Finish now?", "The standings become final. It can be opened again.", "Finish", finish),
              ),
          linkButton("Another evening for this club", `/club?again=${code}`),
          !(over && anyScore(client)) && button("Delete this evening", () => remove(client)),
        ),
      ),
  ];
}
