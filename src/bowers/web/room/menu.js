// The menu behind the toolbar.

import { offerCircle } from "../circle/founding.js";
import { callsTitle, showCalls } from "../coach/calls.js";
import { button, checkbox, field, h, select } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { pace } from "../lib/store.js";
import { BESIDE, SERVERLESS } from "../lib/urls.js";
import { CLOCKS } from "../pages/setup.js";
import { showDeviceLink } from "../people/linking.js";
import { showCompany } from "./company.js";
import { wayOut } from "./counted-game.js";
import { showFairness } from "./fairness.js";
import { askToLeave } from "./leave-guard.js";
import { showSettings } from "./preferences.js";
import { showRules } from "./rules-dialog.js";
import { invitation } from "./sharing.js";

/** @typedef {import("./room.js").Room} Room */

/** @param {Room} room */
function settings(room) {
  const { table, you } = room;
  const mayConfigure = you.host && table.status !== "over";
  const clock = field(
    "Turn clock",
    select(CLOCKS, table.clock, (seconds) => room.ask("configure", { clock: seconds })),
    "For everyone at this table. Turning it on starts it at once. A new length applies from the next move.",
  );
  const hints = field(
    "Hints",
    checkbox(table.hints, (hints) => room.ask("configure", { hints })),
    "For everyone at this table, who can see when one is taken.",
  );
  showSettings(
    (changes) => {
      if (mayConfigure && "speed" in changes) void room.ask("configure", { pace: pace() });
      room.play?.render();
    },
    mayConfigure && !table.challenge && [clock, !table.evening && hints],
  );
}

/** @param {Room} room */
export function showMenu(room) {
  const { table, you } = room;
  const started = table.status !== "waiting";
  const playing = table.status === "playing" && you.seat !== null;
  /** @param {import("../lib/dom.js").Child} label @param {() => unknown} action */
  const item = (label, action) =>
    button(label, () => {
      sheet.close();
      action();
    });
  const standIns = table.seats.map(
    (seat, number) =>
      playing &&
      !table.challenge &&
      !table.open &&
      seat.person &&
      !seat.stand_in &&
      (number === you.seat || !seat.present || number === room.play?.position?.view.turn) &&
      item(
        number === you.seat ? "Let a bot play for me" : h("span", {}, "Let a bot play for ", h("bdi", {}, seat.name)),
        () => room.ask("stand_in", { seat: number }),
      ),
  );
  const mayFound = !SERVERLESS && !table.circle && !table.open && table.fairness && !wayOut(table) && you.seat !== null;
  const sheet = dialog(
    table.circle ? `Circle ${table.circle}` : `Table ${table.code}`,
    h(
      "div",
      "menu",
      item("Settings", () => settings(room)),
      item("Rules", () => showRules(room.game, room)),
      room.play?.hasTricks && item("Score sheet", () => room.showPanel("Score sheet", room.sheet)),
      started && item("The play so far", () => room.showPanel("The play", room.log)),
      room.play?.hasCalls && item(callsTitle(table), () => room.play && showCalls(room.play)),
      !SERVERLESS && item("Table talk", () => room.showPanel("Table talk", room.chat.element)),
      started &&
        !SERVERLESS &&
        !wayOut(table) &&
        item("Invite a friend", () => dialog("Invite a friend", invitation(room))),
      you.host &&
        table.status === "playing" &&
        table.removed.map((name) =>
          item(h("span", {}, "Let ", h("bdi", {}, name), " ask for a seat"), () => room.ask("readmit", { name })),
        ),
      !SERVERLESS && (room.company || table.spectators > 0) && item("People here", () => showCompany(room)),
      table.circle && h("a", { class: "button", href: `/c/${table.circle}/games` }, "Tally and past games"),
      mayFound && item("Make this a circle", () => offerCircle(table)),
      you.seat !== null && !SERVERLESS && item("Add a device", () => showDeviceLink(table.code)),
      standIns,
      item("Fair deals", () => showFairness(room)),
      room.play?.hasRecord &&
        h(
          "a",
          { class: "button", href: `/review/${table.code}`, target: table.status === "playing" && BESIDE },
          table.status === "over" ? "Review the game" : "Review the finished deals",
        ),
      room.play?.hasRecord &&
        !table.duplicate &&
        h("a", { class: "button", href: `/api/tables/${table.code}/record`, download: "" }, "Download the record"),
      table.evening && h("a", { class: "button", href: `/e/${table.evening}` }, "Back to the evening"),
      playing && table.open
        ? item("Leave this game", () => askToLeave(room))
        : h("a", { class: "button", href: "/" }, "The front page"),
    ),
  );
}
