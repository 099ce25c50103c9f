// The Hint button's paper.

import { api } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { reason } from "../lib/words.js";
import { adviceList } from "./moves.js";

/** @param {import("../table/play.js").Play} play */
export async function showHint(play) {
  const { position, room, teller } = play;
  if (!position || !play.live) return;
  const answer = h("div", { class: "hint-paper", role: "status" }, h("p", "musing", "Trying each move…"));
  const sheet = dialog("A hint", answer);
  try {
    /** @type {{advice: Advice[], choices: number}} */
    const hint = await api(`tables/${room.table.code}/hint`, { version: position.version });
    function follow() {
      sheet.close();
      if (play.position?.version === position?.version) void play.send([hint.advice[0].move]);
    }
    fill(
      answer,
      adviceList(hint, position.view, room.table.game, teller),
      h("p", "help", "From what you have seen, and no more.", room.company && " The table is told that you asked."),
      h("div", "row", button("Make that move", follow, { class: "button primary" })),
    );
  } catch (error) {
    fill(answer, h("p", "verdict", reason(error)));
  }
}
