// The organiser's list of people: who arrives, who leaves, and who needs something.

import { button, field, form, h, select } from "../lib/dom.js";
import { dialog, toast } from "../lib/notices.js";
import { NamesBox } from "./names.js";
import { makeSure, named, paper, primary } from "./parts.js";

/** @typedef {import("./night.js").Night} Night */

/** @param {Night} night */
const everyone = (night) =>
  night.evening.players.map((each, i) => ({ ...each, player: i + 1 })).sort((a, b) => a.name.localeCompare(b.name));

/** @param {Night} night @param {number} player */
function whereNow(night, player) {
  const place = night.placeOf(night.round, player);
  if (place) return `table ${place.table}`;
  return night.evening.called.at(-1)?.out.includes(player) ? "sitting out" : night.round > 0 ? "no table" : "";
}

/** @param {Night} night */
function addPeople(night) {
  const names = new NamesBox("Names");
  names.expectPairs(night.evening.format === "pairs");
  async function add() {
    const people = await names.read();
    if (!people?.length || !(await night.order({ type: "arrive", names: people, pairs: names.pairs }))) return;
    box.close();
    const leaver = night.evening.gone.at(-1)?.find((player) => hasEmptyChair(night, player));
    if (leaver) return fillChair(night, leaver);
    toast(night.round > 0 ? "Added, from the next round on." : "Added. The rounds have been drawn again.");
  }
  const box = dialog(
    "Someone has arrived",
    form("setup", add, names.element, h("div", "menu", h("button", "button primary", "Add to the evening"))),
  );
  names.box.focus();
}

/** @param {Night} night @param {number} player */
function hasEmptyChair(night, player) {
  const place = night.placeOf(night.round, player);
  return place && !night.evening.players[player - 1].here && !night.sheet(place).score;
}

/** @param {Night} night @param {number} player @param {boolean} counts */
const countRound = (night, player, counts) =>
  night.order({ type: "attend", player, here: night.evening.players[player - 1].here, counts });

/** Someone has left a round that is not finished. @param {Night} night @param {number} player */
function fillChair(night, player) {
  const [name, { round }] = [night.name(player), night];
  const free = everyone(night).filter((each) => each.here && !night.placeOf(round, each.player));
  const choices = (hasEmptyChair(night, player) ? free : []).map((each) =>
    button([named(each.name), h("small", {}, whereNow(night, each.player))], async () => {
      if (await night.order({ type: "exchange", round, one: player, other: each.player })) box.close();
    }),
  );
  const box = dialog(
    `Round ${round}`,
    h("p", {}, named(name), " has left before the round is scored, and so gets nothing for it."),
    choices.length > 0 && [h("p", "question", "Who takes the chair?"), h("div", "makers", choices)],
    h(
      "div",
      "menu others",
      button(choices.length > 0 ? "Nobody" : "That is right", () => box.close()),
      button("They saw it through: count it", async () => (await countRound(night, player, true)) && box.close()),
    ),
  );
}

/** @param {Night} night @param {number} player */
const partnerOf = (night, player) =>
  night.evening.pairs.find((pair) => pair.includes(player))?.find((each) => each !== player);

/** @param {Night} night @param {number} player */
function company(night, player) {
  const partner = partnerOf(night, player);
  return partner ? `with ${night.name(partner)}` : "no partner";
}

/** @param {Night} night @param {number} one */
function choosePartner(night, one) {
  const paired = (/** @type {number} */ player) => Number(Boolean(partnerOf(night, player)));
  const choices = everyone(night)
    .filter(({ player, here }) => here && player !== one)
    .sort((a, b) => paired(a.player) - paired(b.player))
    .map(({ name, player }) =>
      button([named(name), h("small", {}, named(company(night, player)))], async () => {
        if (await night.order({ type: "partner", one, other: player })) box.close();
      }),
    );
  const box = dialog(
    night.name(one),
    h("p", "question", `Who is the partner${night.round > 0 ? ", from the next round on" : ""}?`),
    h("div", "makers", choices),
    h("p", "help", "Any two who are left without partners are put together."),
  );
}

/** @param {Night} night @param {number} one */
function changePlaces(night, one) {
  const { round } = night;
  const seated = (/** @type {number} */ player) => Number(Boolean(night.placeOf(round, player)));
  const choices = everyone(night)
    .filter(({ player, here }) => here && player !== one && seated(player) + seated(one) > 0)
    .sort((a, b) => seated(a.player) - seated(b.player))
    .map(({ name, player }) =>
      button([named(name), h("small", {}, whereNow(night, player))], async () => {
        if (await night.order({ type: "exchange", round, one, other: player })) box.close();
      }),
    );
  const box = dialog(
    `Round ${round}`,
    h("p", {}, "Who changes places with ", named(night.name(one)), "?"),
    h("div", "makers", choices),
    h(
      "div",
      "menu others",
      button("Nobody", () => box.close()),
    ),
  );
}

/** @param {Night} night @param {number} player */
function freeName(night, player) {
  const place = night.placeOf(night.round, player);
  const sheet = place && night.sheet(place);
  const free = () => night.ask("release", { player });
  if (!sheet?.room || sheet.score) return free();
  const where = night.evening.duplicate ? "Every table has the same deals in this round" : "That game goes on";
  const warning = `That phone loses its seat at table ${sheet.table}, but may have seen the cards there. ${where}.`;
  makeSure("Free the name?", warning, "Free it", free);
}

/** @param {Night} night @param {number} player */
function openPerson(night, player) {
  const { evening, you, round } = night;
  const { name, here, table } = evening.players[player - 1];
  /** @param {string} label @param {() => unknown} action */
  const item = (label, action) =>
    button(label, () => {
      box.close();
      action();
    });
  async function attend() {
    if ((await night.order({ type: "attend", player, here: !here })) && here && night.isGone(round, player))
      fillChair(night, player);
  }
  const inRound = night.placeOf(round, player) || evening.called.at(-1)?.out.includes(player);
  const gone = night.isGone(round, player);
  const tables = Math.floor(evening.players.filter((each) => each.here).length / 4);
  /** @type {[number, string][]} */
  const stays = Array.from({ length: Math.max(tables, table ?? 0) + 1 }, (_, n) => [n, n ? `Table ${n}` : "No"]);
  const spelling = h("input", { type: "text", maxlength: 40, required: true, value: name, "aria-label": "Name" });
  const rename = async () => (await night.order({ type: "rename", player, name: spelling.value })) && box.close();
  const box = dialog(
    name,
    h(
      "div",
      "menu",
      item(here ? "Has left" : "Has come back", attend),
      inRound &&
        (gone || !here) &&
        item(`${gone ? "Count" : "Do not count"} round ${round} for them`, () => countRound(night, player, gone)),
      here && evening.format === "pairs" && item("Choose a partner", () => choosePartner(night, player)),
      round > 0 && item("Change places in this round", () => changePlaces(night, player)),
      night.phones.includes(player)
        ? item("Free the name for another phone", () => freeName(night, player))
        : !you.player && item("This is me", () => night.ask("pick", { player })),
    ),
    field(
      "Keeps one table",
      select(stays, table ?? 0, (n) => night.order({ type: "stay", player, table: n || null })),
      "For someone who cannot move about, from the next round on.",
    ),
    form("row copyable others", rename, spelling, h("button", "button", "Rename")),
    h("p", "help", "A renamed player keeps their season. If someone else has come instead, add them as an arrival."),
  );
}

/** @param {Night} night */
export function people(night) {
  const rows = everyone(night).map(({ name, here, table, player }) => {
    const notes = [
      here ? whereNow(night, player) : "left",
      here && night.evening.format === "pairs" && company(night, player),
      table && `keeps table ${table}`,
      night.phones.includes(player) && (player === night.you.player ? "you" : "has a phone"),
    ];
    const label = [h("b", {}, named(name)), h("span", "help", notes.filter(Boolean).join(" · "))];
    return h(
      "li",
      {},
      button(label, () => openPerson(night, player), { class: "", "data-key": `person ${player}` }),
    );
  });
  return [
    paper(
      null,
      h(
        "div",
        "menu",
        primary("Someone has arrived", () => addPeople(night)),
      ),
      h("p", "help", "Tap a name when someone leaves or cannot move about, and your own if you are playing."),
      h("ul", "listing", rows),
    ),
  ];
}
