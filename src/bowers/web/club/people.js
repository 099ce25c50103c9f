// The organiser's list of people: who arrives, who leaves, and who needs something.

import { button, field, form, h, select } from "../lib/dom.js";
import { dialog, toast } from "../lib/notices.js";
import { NamesBox } from "./names.js";
import { makeSure, named, paper, primary } from "./widgets.js";

/** @typedef {import("./evening-client.js").EveningClient} EveningClient */

/** @param {EveningClient} client */
const everyone = (client) =>
  client.evening.players.map((each, i) => ({ ...each, player: i + 1 })).sort((a, b) => a.name.localeCompare(b.name));

/** @param {EveningClient} client @param {number} player */
function whereNow(client, player) {
  const place = client.placeOf(client.round, player);
  if (place) return `table ${place.table}`;
  return client.evening.called.at(-1)?.out.includes(player) ? "sitting out" : client.round > 0 ? "no table" : "";
}

/**
 * A button for each of the others, which has them change places with `one` in this round.
 * @param {EveningClient} client @param {number} one @param {{name: string, player: number}[]} others
 * @param {() => void} done
 */
function exchanges(client, one, others, done) {
  const { round } = client;
  return others.map(({ name, player }) =>
    button([named(name), h("small", {}, whereNow(client, player))], async () => {
      if (await client.order({ type: "exchange", round, one, other: player })) done();
    }),
  );
}

/** @param {EveningClient} client */
function addPeople(client) {
  const names = new NamesBox("Names");
  names.expectPairs(client.evening.format === "pairs");
  async function add() {
    const people = await names.read();
    if (!people?.length || !(await client.order({ type: "arrive", names: people, pairs: names.pairs }))) return;
    box.close();
    const leaver = client.evening.gone.at(-1)?.find((player) => hasEmptyChair(client, player));
    if (leaver) return fillChair(client, leaver);
    toast(client.round > 0 ? "Added, from the next round on." : "Added. The rounds have been drawn again.");
  }
  const box = dialog(
    "Someone has arrived",
    form("setup", add, names.element, h("div", "menu", h("button", "button primary", "Add to the evening"))),
  );
  names.box.focus();
}

/** @param {EveningClient} client @param {number} player */
function hasEmptyChair(client, player) {
  const place = client.placeOf(client.round, player);
  return place && !client.evening.players[player - 1].here && !client.sheet(place).score;
}

/** @param {EveningClient} client @param {number} player @param {boolean} counts */
const countRound = (client, player, counts) =>
  client.order({ type: "attend", player, here: client.evening.players[player - 1].here, counts });

/** Someone has left a round that is not finished. @param {EveningClient} client @param {number} player */
function fillChair(client, player) {
  const [name, { round }] = [client.name(player), client];
  const free = everyone(client).filter((each) => each.here && !client.placeOf(round, each.player));
  const choices = exchanges(client, player, hasEmptyChair(client, player) ? free : [], () => box.close());
  const box = dialog(
    `Round ${round}`,
    h("p", {}, named(name), " has left before the round is scored, and so gets nothing for it."),
    choices.length > 0 && [h("p", "question", "Who takes the chair?"), h("div", "makers", choices)],
    h(
      "div",
      "menu others",
      button(choices.length > 0 ? "Nobody" : "That is right", () => box.close()),
      button("They saw it through: count it", async () => (await countRound(client, player, true)) && box.close()),
    ),
  );
}

/** @param {EveningClient} client @param {number} player */
const partnerOf = (client, player) =>
  client.evening.pairs.find((pair) => pair.includes(player))?.find((each) => each !== player);

/** @param {EveningClient} client @param {number} player */
function company(client, player) {
  const partner = partnerOf(client, player);
  return partner ? `with ${client.name(partner)}` : "no partner";
}

/** @param {EveningClient} client @param {number} one */
function choosePartner(client, one) {
  const paired = (/** @type {number} */ player) => Number(Boolean(partnerOf(client, player)));
  const choices = everyone(client)
    .filter(({ player, here }) => here && player !== one)
    .sort((a, b) => paired(a.player) - paired(b.player))
    .map(({ name, player }) =>
      button([named(name), h("small", {}, named(company(client, player)))], async () => {
        if (await client.order({ type: "partner", one, other: player })) box.close();
      }),
    );
  const box = dialog(
    client.name(one),
    h("p", "question", `Who is the partner${client.round > 0 ? ", from the next round on" : ""}?`),
    h("div", "makers", choices),
    h("p", "help", "Any two who are left without partners are put together."),
  );
}

/** @param {EveningClient} client @param {number} one */
function changePlaces(client, one) {
  const { round } = client;
  const seated = (/** @type {number} */ player) => Number(Boolean(client.placeOf(round, player)));
  const others = everyone(client)
    .filter(({ player, here }) => here && player !== one && seated(player) + seated(one) > 0)
    .sort((a, b) => seated(a.player) - seated(b.player));
  const choices = exchanges(client, one, others, () => box.close());
  const box = dialog(
    `Round ${round}`,
    h("p", {}, "Who changes places with ", named(client.name(one)), "?"),
    h("div", "makers", choices),
    h(
      "div",
      "menu others",
      button("Nobody", () => box.close()),
    ),
  );
}

/** @param {EveningClient} client @param {number} player */
function freeName(client, player) {
  const place = client.placeOf(client.round, player);
  const sheet = place && client.sheet(place);
  const free = () => client.ask("release", { player });
  if (!sheet?.room || sheet.score) return free();
  const where = client.evening.duplicate ? "Every table has the same deals in this round" : "That game goes on";
  const warning = `That phone loses its seat at table ${sheet.table}, but may have seen the cards there. ${where}.`;
  makeSure("Free the name?", warning, "Free it", free);
}

/** @param {EveningClient} client @param {number} player */
function openPerson(client, player) {
  const { evening, you, round } = client;
  const { name, here, table } = evening.players[player - 1];
  /** @param {string} label @param {() => unknown} action */
  const item = (label, action) =>
    button(label, () => {
      box.close();
      action();
    });
  async function attend() {
    if ((await client.order({ type: "attend", player, here: !here })) && here && client.isGone(round, player))
      fillChair(client, player);
  }
  const inRound = client.placeOf(round, player) || evening.called.at(-1)?.out.includes(player);
  const gone = client.isGone(round, player);
  const tables = Math.floor(evening.players.filter((each) => each.here).length / 4);
  /** @type {[number, string][]} */
  const stays = Array.from({ length: Math.max(tables, table ?? 0) + 1 }, (_, n) => [n, n ? `Table ${n}` : "No"]);
  const spelling = h("input", { type: "text", maxlength: 40, required: true, value: name, "aria-label": "Name" });
  const rename = async () => (await client.order({ type: "rename", player, name: spelling.value })) && box.close();
  const box = dialog(
    name,
    h(
      "div",
      "menu",
      item(here ? "Has left" : "Has come back", attend),
      inRound &&
        (gone || !here) &&
        item(`${gone ? "Count" : "Do not count"} round ${round} for them`, () => countRound(client, player, gone)),
      here && evening.format === "pairs" && item("Choose a partner", () => choosePartner(client, player)),
      round > 0 && item("Change places in this round", () => changePlaces(client, player)),
      client.phones.includes(player)
        ? item("Free the name for another phone", () => freeName(client, player))
        : !you.player && item("This is me", () => client.ask("pick", { player })),
    ),
    field(
      "Keeps one table",
      select(stays, table ?? 0, (n) => client.order({ type: "stay", player, table: n || null })),
      "For someone who cannot move about, from the next round on.",
    ),
    form("row copyable others", rename, spelling, h("button", "button", "Rename")),
    h("p", "help", "A renamed player keeps their season. If someone else has come instead, add them as an arrival."),
  );
}

/** @param {EveningClient} client */
export function people(client) {
  const rows = everyone(client).map(({ name, here, table, player }) => {
    const notes = [
      here ? whereNow(client, player) : "left",
      here && client.evening.format === "pairs" && company(client, player),
      table && `keeps table ${table}`,
      client.phones.includes(player) && (player === client.you.player ? "you" : "has a phone"),
    ];
    const label = [h("b", {}, named(name)), h("span", "help", notes.filter(Boolean).join(" · "))];
    return h(
      "li",
      {},
      button(label, () => openPerson(client, player), { class: "", "data-key": `person ${player}` }),
    );
  });
  return [
    paper(
      null,
      h(
        "div",
        "menu",
        primary("Someone has arrived", () => addPeople(client)),
      ),
      h("p", "help", "Tap a name when someone leaves or cannot move about, and your own if you are playing."),
      h("ul", "listing", rows),
    ),
  ];
}
