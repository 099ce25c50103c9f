// Downloading and erasing all that is a person's.

import { makeSure, paper, quiet } from "../club/widgets.js";
import { api, arrive, Refusal } from "../lib/api.js";
import { setAwaiting } from "../lib/badge.js";
import { button, fill, h } from "../lib/dom.js";
import { saveJson } from "../lib/files.js";
import { complain } from "../lib/notices.js";
import { forgetAll, randomHex, remember } from "../lib/store.js";
import { count } from "../lib/words.js";

const [PATIENCE, MOST_WAITS] = [10_000, 12];

/** Years of games are more than the server will write out at once. @param {number} offset @returns {Promise<Belongings>} */
async function part(offset, waits = 0) {
  try {
    return await api(`me/file?offset=${offset}`);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "too_fast" && waits < MOST_WAITS)) throw error;
    await new Promise((resolve) => setTimeout(resolve, PATIENCE));
    return part(offset, waits + 1);
  }
}

/** @param {HTMLElement} progress */
async function download(progress) {
  let { next, games = [], ...rest } = await part(0);
  while (next) {
    fill(progress, `${count(games.length, "game")} so far…`);
    const later = await part(next);
    games.push(...(later.games ?? []));
    next = later.next;
  }
  fill(progress);
  saveJson({ ...rest, games }, "bowers-everything.json");
}

async function erase() {
  // His other devices would take the loss for the server's own, and send back his name and rules.
  /** @type {Account} */
  const { devices } = await api("me");
  for (const { id } of devices.filter((device) => !device.this)) await api(`me/devices/${id}`, undefined, "DELETE");
  await api("me/erase", { sure: true });
  setAwaiting([]);
  forgetAll();
  // Or the cookie would bring the old token back.
  remember("token", randomHex(32));
  await arrive();
  location.assign("/");
}

export function belongings() {
  const progress = h("p", { class: "help", role: "status" });
  const ask = () =>
    makeSure(
      "Erase everything?",
      "Your seats, ratings, rules, chat and My play go for good, on every device, and you stop organising any club. Games that you shared stay for the others, without your name.",
      "Erase it all",
      () => erase().catch(complain),
      "Keep it",
    );
  return paper(
    "It is yours",
    h(
      "div",
      "row",
      button("Download everything", () => download(progress).catch(complain)),
      quiet("Erase everything", ask),
    ),
    progress,
  );
}
