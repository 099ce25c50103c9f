// The people at a table, and what can be done about one of them.

import { makeSure, named, quiet } from "../club/widgets.js";
import { fill, h } from "../lib/dom.js";
import { complain, dialog } from "../lib/notices.js";
import { blockOf, me, setBlock } from "../people/person.js";
import { wayOut } from "./counted-game.js";

/** @param {import("./room.js").Room} room */
export function showCompany(room) {
  const list = h("ul", "items");

  /** @param {string} id @param {string} name @param {string} about @param {boolean} seated */
  function entry(id, name, about, seated) {
    const kind = blockOf(id);
    /** @param {string} label @param {Block["kind"] | null} wanted */
    const set = (label, wanted) =>
      quiet(label, () => setBlock(id, name, wanted).then(show, complain), { "aria-label": `${label} ${name}` });
    const verb = seated && room.table.status === "playing" ? "Give the seat to a bot" : "Remove";
    const remove = () =>
      makeSure(`${verb}?`, [named(name), " can no longer play, watch or talk at this table."], verb, () =>
        room.ask("remove", { who: id }).then(show),
      );
    return h(
      "li",
      {},
      h("div", {}, h("strong", {}, named(name)), h("p", "help", about)),
      kind ? set(kind === "mute" ? "Unmute" : "Unblock", null) : set("Mute", "mute"),
      kind !== "block" && set("Block", "block"),
      room.you.host && !wayOut(room.table) && quiet(verb, remove, { "aria-label": `${verb}: ${name}` }),
    );
  }

  function show() {
    const { seats, watchers } = room.table;
    const rows = [
      ...seats.map(({ id, name, rating, companion }) => {
        const about = rating === null ? "Playing" : `Playing, rated ${rating}`;
        return id && id !== me.id && !companion && entry(id, name, about, true);
      }),
      ...watchers.map(({ id, name }) => id !== me.id && entry(id, name, "Watching", false)),
    ].filter(Boolean);
    fill(list, rows.length > 0 ? rows : h("li", {}, "Nobody else is here."));
    room.chat.render();
    room.renderTools();
  }

  show();
  dialog(
    "People here",
    list,
    h(
      "p",
      "help",
      "Muting hides what someone says. Blocking also keeps him from your tables, and you from his open ones. He is not told.",
    ),
  );
}
