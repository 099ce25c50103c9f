// The deal of the day, and challenges: the same deals against the same bots, compared afterwards.

import { api } from "../lib/api.js";
import { field, fill, form, h, select } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { pace, recall, remember } from "../lib/store.js";
import { to } from "../lib/urls.js";
import { capital, count, reason } from "../lib/words.js";
import { copyable, localOnly } from "../room/sharing.js";
import { fitRules } from "../rules/presets.js";
import { compared } from "./comparison.js";
import { GameChoice, pairGames } from "./game-choice.js";
import { gameOf, linkButton, named, numbers, paper, showPage } from "./widgets.js";

const [USUAL_DEALS, MOST_DEALS] = [5, 12];

/** By this browser's calendar. */
function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((n) => String(n).padStart(2, "0")).join("-");
}

/** @param {Pick<Challenge, "day" | "by">} challenge */
const titleOf = ({ day, by }) =>
  day ? `The deal of ${new Date(`${day}T12:00`).toLocaleDateString([], { dateStyle: "long" })}` : `${by}’s challenge`;

/** @param {Catalogue} catalogue */
function nameBox({ limits }) {
  const box = h("input", { value: recall("name", ""), maxlength: limits.name, placeholder: "Guest" });
  box.addEventListener("input", () => remember("name", box.value.trim()));
  return { element: field("Your name", box), read: () => box.value.trim() || box.placeholder };
}

/** @param {Catalogue} catalogue */
export async function showChallenges(catalogue) {
  /** @type {[Game[], MyChallenges]} */
  const [games, { challenges }] = await Promise.all([pairGames(catalogue), api("challenges")]);
  const [name, verdict] = [nameBox(catalogue), h("p", { class: "verdict", role: "alert" })];
  let deals = USUAL_DEALS;
  const game = new GameChoice(catalogue, games);
  game.lastFor(deals);
  game.element.querySelector("select")?.addEventListener("change", () => game.lastFor(deals));
  const length = select(numbers(1, MOST_DEALS), deals, (n) => {
    deals = n;
    game.lastFor(n);
  });
  async function make() {
    const rules = await game.read();
    if (!rules) return;
    /** @type {Challenge} */
    const { code } = await api("challenges", { ...rules, deals, name: name.read() });
    location.assign(to(`/d/${code}`));
  }
  const sheet = form(
    "setup",
    () => make().catch((error) => fill(verdict, reason(error))),
    name.element,
    game.element,
    field("Deals", length),
    h("div", "menu others", verdict, h("button", "button primary", "Make the challenge")),
  );
  sheet.noValidate = true;
  const played = challenges.map((each) => {
    const state = each.done ? `${each.finished} finished` : "you have yet to finish";
    const about = h("span", "help", `${gameOf(catalogue, each.game).title} · ${state}`);
    return h("li", {}, h("a", { href: `/d/${each.code}` }, h("b", {}, named(titleOf(each))), about));
  });
  showPage(
    "Duplicate",
    "Everyone gets the same cards, so only the play differs",
    paper(
      "The deal of the day",
      h(
        "div",
        "menu",
        games.map(({ name, title }) => linkButton(title, `/d/${name}-${today()}`)),
      ),
    ),
    paper("Challenge a friend", sheet),
    played.length > 0 && paper("Yours so far", h("ul", "listing", played)),
  );
}

/** @param {Catalogue} catalogue @param {string} code */
export async function showChallenge(catalogue, code) {
  /** @type {Challenge} */
  const challenge = await api(`challenges/${code}`);
  const { summary } = await fitRules({ ...challenge, players: 4 });
  const { table, comparison, finished, link, local, bots, deals } = challenge;
  const name = nameBox(catalogue);
  async function play() {
    /** @type {Challenge} */
    const taken = await api(`challenges/${code}/tables`, { name: name.read(), pace: pace() });
    location.assign(to(`/t/${taken.table}`));
  }
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  const others = finished - Number(Boolean(comparison));
  const company = others
    ? `${count(others, "other")} ${others > 1 ? "have" : "has"} finished.`
    : "Nobody else has finished yet.";
  showPage(
    titleOf(challenge),
    `${gameOf(catalogue, challenge.game).title} · ${summary}`,
    comparison
      ? compared(comparison, true)
      : paper(
          null,
          form(
            "setup",
            () => play().catch(complain),
            h(
              "p",
              {},
              `You play ${count(deals, "deal")} with three ${capital(bots)} bots, from the same seat as everyone.`,
            ),
            h("p", "help", `You get one try, with no hints and no undo. ${company}`),
            !table && name.element,
            h("div", "menu others", h("button", "button primary", table ? "Back to your game" : "Play")),
          ),
        ),
    paper(
      "Send it to a friend",
      comparison && h("p", "help", company),
      copyable(link, "The challenge's link"),
      local && localOnly(),
      h("a", { class: "link", href: "/d" }, "More deals and challenges"),
    ),
  );
}
