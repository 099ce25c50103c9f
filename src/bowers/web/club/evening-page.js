// An evening on a phone: a few tabs, and above them whatever has not reached the server.

import { button, fill, h, pageElement } from "../lib/dom.js";
import { announce } from "../lib/notices.js";
import { count } from "../lib/words.js";
import { EveningClient, keepTime } from "./evening-client.js";
import { MemberList } from "./members.js";
import { more } from "./more-tab.js";
import { myTable, whereabouts } from "./my-table.js";
import { conflictNotice, conflicts } from "./pad-conflict.js";
import { people } from "./people.js";
import { standings } from "./standings.js";
import { tables } from "./tables.js";
import { named } from "./widgets.js";

/** @param {EveningClient} client */
function troubles(client) {
  const [{ state, outbox, socket }, pads] = [client, conflicts(client)];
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
        button("Reconnect", () => socket.connect()),
      ),
    ...pads.map((items) => conflictNotice(client, items)),
    ...outbox.items.map(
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
export function showEvening(catalogue, evening) {
  const key = new URLSearchParams(location.hash.slice(1)).get("key") ?? undefined;
  history.replaceState(null, "", `/e/${evening.code}`);
  // An organiser's link differs from this address only after the #.
  addEventListener("hashchange", () => location.reload());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  const client = new EveningClient(evening, render, key);
  const [title, stage, main] = [h("h1"), h("p"), h("main", {}, h("p", "aside", "Joining the evening…"))];
  const [notices, nav] = [h("div", { class: "troubles", role: "status" }), h("nav", { "aria-label": "The evening" })];
  /** What is being looked at. Whatever is unset follows the evening. @type {{tab?: string, round?: number}} */
  let sight = {};
  let [seat, round, turnout] = ["", client.round, ""];
  const members = new MemberList(evening.club, render);

  /** Any new name may be a member's, spelt another way. */
  function followNames() {
    const names = client.evening.players.map(({ name }) => name).join("\n");
    if (!client.you.organiser || names === turnout) return;
    turnout = names;
    // The club's page asks too, should this fail.
    members.load().then(
      () => members.known.doubts.length > 0 && client.changed(),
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
    const { player, organiser } = client.you;
    const { title = "", spoken = "" } = player && client.round > 0 ? whereabouts(client, client.round, player) : {};
    if (round !== client.round) sight = { tab: sight.tab };
    round = client.round;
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
    const { you, evening } = client;
    const tabs = {
      ...((you.player || !you.organiser) && { "My table": () => myTable(client) }),
      Tables: () => tables(client, sight.round, (round) => look({ tab: "Tables", round })),
      ...(you.organiser && { People: () => people(client) }),
      Standings: () => standings(client),
      More: () => more(client, catalogue),
    };
    const usual = you.organiser ? "Tables" : evening.over && !you.player ? "Standings" : "My table";
    const tab = /** @type {keyof typeof tabs} */ (sight.tab && sight.tab in tabs ? sight.tab : usual);
    const now = evening.over ? "Finished" : round ? `Round ${round} of ${evening.rounds}` : "Not yet begun";
    document.title = `${evening.title} · Bowers`;
    fill(title, named(evening.title));
    fill(stage, you.player ? [named(client.name(you.player)), " · "] : you.organiser && "Organiser · ", now);
    fill(notices, troubles(client));
    fill(main, you.organiser && ["Tables", "People"].includes(tab) && members.questions(evening.code), tabs[tab]?.());
    fill(
      nav,
      Object.keys(tabs).map((name) =>
        button(name, () => look({ tab: name }), { class: "", "aria-current": name === tab ? "page" : null }),
      ),
    );
  }

  const clock = keepTime(client, h("p", { class: "round-clock", role: "timer" }));
  const home = h("a", { class: "link", href: "/" }, "Bowers");
  fill(title, named(evening.title));
  fill(
    pageElement("page"),
    h("div", "club evening", h("header", {}, home, h("div", {}, title, stage), clock), notices, main, nav),
  );
}
