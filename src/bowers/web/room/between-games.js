// In the lobby: changing partners, changing the rules, and seating someone who shares this device.

import { gameOf, gameTitles, named, quiet } from "../club/widgets.js";
import { field, fill, form, h, select } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { randomHex } from "../lib/store.js";
import { SERVERLESS } from "../lib/urls.js";
import { lastChoices } from "../pages/setup.js";
import { RulesForm } from "../rules/form.js";
import { rulesOf } from "../rules/presets.js";

/** @typedef {import("./room.js").Room} Room */

/** @param {Room} room */
function changeRules(room) {
  const { catalogue, table } = room;
  const place = h("div");
  /** @param {string} name */
  function open(name) {
    const game = gameOf(catalogue, name);
    const opened = new RulesForm(game, catalogue, name === table.game ? rulesOf(table) : lastChoices(game, catalogue));
    fill(place, opened.element);
    return opened;
  }
  let chosen = open(table.game);
  async function save() {
    const rules = await chosen.read();
    if (rules && (await room.ask("configure", { rules }))) sheet.close();
  }
  const games = select(gameTitles(catalogue.games), table.game, (name) => (chosen = open(name)));
  const body = form(
    "setup",
    save,
    field("Game", games),
    place,
    h("div", "dialog-foot", h("button", "button primary", "Play by these rules")),
  );
  body.noValidate = true;
  const sheet = dialog("Change the rules", body);
}

/** @param {Room} room @param {number} [seat] */
export function addCompanion(room, seat) {
  const name = h("input", { type: "text", required: true, maxlength: room.catalogue.limits.name, autocomplete: "off" });
  async function sit() {
    if (await room.ask("sit", { name: name.value, seat, entropy: randomHex(16), beside: true })) sheet.close();
  }
  const sheet = dialog(
    "Share this device",
    h("p", {}, "You pass it between you, and each hand is hidden until its player asks for it."),
    form(
      "setup",
      sit,
      field("The other player’s name", name),
      h("div", "menu", h("button", "button primary", "Add the player")),
    ),
  );
  name.focus();
}

/** @param {Room} room */
export function lobbyTools(room) {
  const { table, you } = room;
  if (table.open) return [];
  const [first, second, third, ...rest] = table.seats.keys();
  const hasPartners = you.host && table.teams.some((team) => team.length > 1);
  const peopled = table.seats.filter((seat) => seat.person || seat.expected).length;
  const arrange = (/** @type {number[]} */ order) => () => room.ask("arrange", { order });
  return [
    hasPartners && peopled > 1 && quiet("Swap partners", arrange([first, third, second, ...rest])),
    hasPartners && peopled > 2 && quiet("Rotate partners", arrange([first, third, ...rest, second])),
    table.circle && h("a", { class: "link", href: `/c/${table.circle}/games` }, "Tally and past games"),
    you.host && Boolean(table.fairness) && quiet("Change the rules", () => changeRules(room)),
    !SERVERLESS &&
      you.seat !== null &&
      peopled < table.seats.length &&
      quiet("Add a player on this device", () => addCompanion(room)),
    you.host &&
      table.removed.map((name) =>
        quiet(h("span", {}, "Let ", named(name), " sit again"), () => room.ask("readmit", { name })),
      ),
  ];
}
