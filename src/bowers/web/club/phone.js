// An evening on a phone: a few tabs, and above them whatever has not reached the server.

import { button, fill, fixture, h } from "../lib/dom.js";
import { announce } from "../lib/notices.js";
import { count } from "../lib/words.js";
import { MemberList } from "./members.js";
import { more } from "./more.js";
import { myTable, whereabouts } from "./my-table.js";
import { keepTime, Night } from "./night.js";
import { clashes, clashNotice } from "./pad-clash.js";
import { named } from "./parts.js";
import { people } from "./people.js";
import { standings } from "./standings.js";
import { tables } from "./tables.js";

/** @param {Night} night */
function troubles(night) {
  const [{ state, outbox, line }, pads] = [night, clashes(night)];
  const compared = new Set(pads.flat().map(({ once }) => once));
  const { length } = outbox.waiting;
  const kept = length > 0 ? `${count(length, "score")} will be sent` : "Scores are kept here, and sent";
  return [
    state === "lost" && h("p", {}, `Out of reach. ${kept} when the connection is back.`),
    state === "open" && length > 0 && outbox.delay && h("p", {}, `${outbox.delay} ${kept} when that is mended.`),
    state === "displaced" &&
      h(
        "p",
        {},
        "This window no longer follows the evening.",
        button("Reconnect", () => line.connect()),
      ),
    ...pads.map((letters) => clashNotice(night, letters)),
    ...outbox.letters.map(
      ({ once, says, refused }) =>
        refused &&
        !compared.has(once) &&
        h(
          "p",
          {},
          h("span", {}, h("b", {}, "Not taken. "), named(says), `. ${refused}`),
          button("OK", () => outbox.discard(once)),
        ),
    ),
  ];
}

/** @param {Catalogue} catalogue @param {Evening} evening */
export function showPhone(catalogue, evening) {
  const key = new URLSearchParams(location.hash.slice(1)).get("key") ?? undefined;
  history.replaceState(null, "", `/e/${evening.code}`);
  // An organiser's link differs from this address only after the #.
  addEventListener("hashchange", () => location.reload());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  const night = new Night(evening, render, key);
  const [title, stage, main] = [h("h1"), h("p"), h("main", {}, h("p", "aside", "Joining the evening…"))];
  const [notices, nav] = [h("div", { class: "troubles", role: "status" }), h("nav", { "aria-label": "The evening" })];
  /** What is being looked at. Whatever is unset follows the evening. @type {{tab?: string, round?: number}} */
  let sight = {};
  let [seat, round, turnout] = ["", night.round, ""];
  const members = new MemberList(evening.club, render);

  /** Any new name may be a member's, spelt another way. */
  function followNames() {
    const names = night.evening.players.map(({ name }) => name).join("\n");
    if (!night.you.organiser || names === turnout) return;
    turnout = names;
    // The club's page asks too, should this fail.
    members.load().then(
      () => members.known.doubts.length > 0 && night.changed(),
      () => {},
    );
  }

  /** @param {typeof sight} next */
  function look(next) {
    if (next.tab !== sight.tab) scrollTo(0, 0);
    sight = next;
    render();
  }

  /** A player who is given a new place is shown it, whatever he was looking at. */
  function followSeat() {
    const { player, organiser } = night.you;
    const { title = "", spoken = "" } = player && night.round > 0 ? whereabouts(night, night.round, player) : {};
    if (round !== night.round) sight = { tab: sight.tab };
    round = night.round;
    if (seat === `${player} ${title} ${spoken}`) return;
    seat = `${player} ${title} ${spoken}`;
    if (title) announce(`${title} ${spoken}`);
    if (organiser) return;
    sight = {};
    scrollTo(0, 0);
  }

  function render() {
    followSeat();
    followNames();
    const { you, evening } = night;
    const tabs = {
      ...((you.player || !you.organiser) && { "My table": () => myTable(night) }),
      Tables: () => tables(night, sight.round, (round) => look({ tab: "Tables", round })),
      ...(you.organiser && { People: () => people(night) }),
      Standings: () => standings(night),
      More: () => more(night, catalogue),
    };
    const usual = you.organiser ? "Tables" : evening.over && !you.player ? "Standings" : "My table";
    const tab = /** @type {keyof typeof tabs} */ (sight.tab && sight.tab in tabs ? sight.tab : usual);
    const now = evening.over ? "Finished" : round ? `Round ${round} of ${evening.rounds}` : "Not yet begun";
    document.title = `${evening.title} · Bowers`;
    fill(title, named(evening.title));
    fill(stage, you.player ? [named(night.name(you.player)), " · "] : you.organiser && "Organiser · ", now);
    fill(notices, troubles(night));
    fill(main, you.organiser && ["Tables", "People"].includes(tab) && members.questions(evening.code), tabs[tab]?.());
    fill(
      nav,
      Object.keys(tabs).map((name) =>
        button(name, () => look({ tab: name }), { class: "", "aria-current": name === tab ? "page" : null }),
      ),
    );
  }

  const clock = keepTime(night, h("p", { class: "round-clock", role: "timer" }));
  const home = h("a", { class: "link", href: "/" }, "Bowers");
  fill(title, named(evening.title));
  fill(
    fixture("page"),
    h("div", "club evening", h("header", {}, home, h("div", {}, title, stage), clock), notices, main, nav),
  );
}
