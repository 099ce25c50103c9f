// The Hint button's paper. It lies where the controls do, clear of the table, and points to the pieces that it means.

import { api } from "../lib/api.js";
import { button, fill, find, h, setVars } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { SERVERLESS } from "../lib/urls.js";
import { reason } from "../lib/words.js";
import { adviceItem, alternatives, figures, inChances, moveName, planName } from "./moves.js";

/** The controls make room, and the paper follows them if the phone is turned. @param {HTMLDialogElement} sheet @param {HTMLElement} controls */
function layOn(sheet, controls) {
  function follow() {
    const { x, y, width, height } = controls.getBoundingClientRect();
    setVars(sheet, { x, y, width, height });
  }
  const watcher = new ResizeObserver(follow);
  controls.classList.add("hinting");
  follow();
  for (const each of [controls, controls.parentElement ?? controls]) watcher.observe(each);
  sheet.addEventListener("close", () => {
    watcher.disconnect();
    controls.classList.remove("hinting");
  });
}

/** @param {import("../table/play.js").Play} play */
export async function showHint(play) {
  const { position, room, narrator } = play;
  if (!position || !play.live) return;
  const { view, version } = position;
  const answer = h("div", { role: "status" }, h("p", "musing", "Trying each move…"));
  const sheet = dialog(SERVERLESS ? "Instinct’s hint" : "A hint", answer);
  sheet.classList.add("hint");
  layOn(sheet, play.controls.element);
  // The rings stay until he moves, since on a phone the paper hides the bids.
  sheet.addEventListener("close", () =>
    find(play.controls.element, "[data-advised]")?.scrollIntoView({ block: "nearest" }),
  );
  try {
    /** @type {{advice: Advice[], note: string}} */
    const { advice, note } = await api(`tables/${room.table.code}/hint`, { version });
    const [best] = advice;
    const turn = inChances(view) && best.plan.length > 1;
    const current = () => play.position?.version === version;
    function follow() {
      sheet.close();
      if (current()) void play.send(best.plan);
    }
    const others = alternatives(advice).map((choice) => adviceItem(choice, {}, view, narrator));
    fill(
      answer,
      note !== "" && h("p", "help", note),
      h(
        "div",
        "recommended",
        h("p", {}, !turn && h("b", {}, planName(best, narrator, view), ". "), best.why),
        turn &&
          h(
            "ol",
            "steps",
            best.plan.map((move) => h("li", {}, moveName(move, narrator, view))),
          ),
        figures(best),
      ),
      others.length > 0 && h("ol", "choices", others),
      h("p", "help", "From what you have seen, and no more.", room.company && " The table is told that you asked."),
    );
    find(sheet, "h2")?.after(button(turn ? "Play that turn" : "Make that move", follow, { class: "button primary" }));
    if (!sheet.open || !current()) return;
    play.pointOut(best.plan);
    for (const rows of [".rivals", ".own"])
      find(play.element, `${rows} [data-advised]`)?.scrollIntoView({ block: "nearest" });
  } catch (error) {
    fill(answer, h("p", "verdict", reason(error)));
  }
}
