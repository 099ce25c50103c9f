// The bar above the table.

import { icon } from "../art/icons.js";
import { showHint } from "../coach/hint.js";
import { button, h } from "../lib/dom.js";
import { SERVERLESS } from "../lib/urls.js";
import { wayOut } from "./counted-game.js";
import { showMenu } from "./menu.js";
import { showRules } from "./rules-dialog.js";

/** @typedef {import("./room.js").Room} Room */

/** @type {Record<string, string>} */
const BRIEFLY = { "Score sheet": "Score", "Table talk": "Talk" };

/** @param {import("../art/icons.js").IconName} name @param {string} label @param {() => unknown} action */
const tool = (name, label, action, attributes = {}) =>
  button([icon(name), h("span", "label", BRIEFLY[label] ?? label)], action, {
    class: "tool",
    "data-key": name,
    "aria-label": label,
    ...attributes,
  });

/** @param {Room} room */
export function toolbar(room) {
  const { table, play, chat } = room;
  const line = [
    play && room.you.seat === null && "Watching",
    room.curtain.shared && play?.view && `${play.view.names[play.view.seat ?? 0]}’s seat`,
    !table.fairness && (table.duplicate ? "Duplicate" : "From a record"),
    table.open && play && (table.rated ? "Rated" : "Not rated"),
    table.summary,
    table.clock > 0 && (table.clock % 60 ? `${table.clock}-second clock` : `${table.clock / 60}-minute clock`),
  ]
    .filter(Boolean)
    .join(" · ");
  const alone = !room.company && room.you.seat !== null;
  return [
    h(
      "a",
      { class: "tool", href: wayOut(table)?.href ?? "/", "data-key": "home" },
      icon("home"),
      h("span", "label", "Leave"),
    ),
    h(
      "h1",
      {},
      button([h("span", "name", table.title), " ", h("span", "terms", line)], () => showRules(room.game, room), {
        class: "",
        "data-key": "title",
      }),
    ),
    play &&
      table.hints &&
      table.status === "playing" &&
      room.you.seat !== null &&
      tool("hint", "Hint", () => showHint(play), { disabled: !play.live }),
    play &&
      alone &&
      !wayOut(table) &&
      !table.open &&
      tool("undo", "Undo", () => play.undo(), { disabled: !play.position?.can_undo }),
    play?.hasTricks && tool("trick", "Last trick", () => play.showLastTrick()),
    play?.hasTricks && tool("scores", "Score sheet", () => room.showPanel("Score sheet", room.sheet)),
    (!alone || !play || chat.unread > 0) &&
      !SERVERLESS &&
      tool("chat", "Table talk", () => room.showPanel("Table talk", chat.element), {
        "data-unread": chat.unread || null,
      }),
    tool("rules", "Rules", () => showRules(room.game, room)),
    tool("menu", "Menu", () => showMenu(room)),
  ];
}
