// Games are counted and graded only while their player has a practice page open.

import { afterPress } from "../lib/after-press.js";
import { api } from "../lib/api.js";

/** Tells of each step until no game is waiting. @param {MyPlay} play @param {(play: MyPlay) => void} changed */
export async function pollGrading(play, changed) {
  let now = play;
  // Replacing a link between the press and the release would lose the tap.
  const tell = () => changed(now);
  while (now.waiting > 0) {
    now = await api("my-play", {});
    afterPress(tell);
  }
}
