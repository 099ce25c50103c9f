// Scores that have yet to reach the server. They outlast the page, and each has a name by which it counts once.

import { Refusal } from "../lib/api.js";
import { randomHex, recall, remember } from "../lib/store.js";

/** Refusals that time may mend. */
const PASSING = ["offline", "too_fast", "storage", "full"];
const RETRY = 3000;

/** `refused` is the server's reason, kept until the player has read it. `pad` is this phone's, with the change made.
 * @typedef {object} Letter
 * @property {string} once
 * @property {Mark | Rewrite | ReportScore | Correct} command
 * @property {string} says
 * @property {PadEntry[]} [pad]
 * @property {string} [refused]
 * @property {boolean} [stale] whether another phone had changed the same thing
 */

export class Outbox {
  sending = false;
  /** Why the server will not take them for now, if it can be reached. */
  delay = "";

  /** @param {string} code the evening's @param {import("../lib/socket.js").Line} line @param {() => void} changed */
  constructor(code, line, changed) {
    this.key = `outbox.${code}`;
    this.line = line;
    this.changed = changed;
  }

  /** Read afresh each time, since another tab may share them. @returns {Letter[]} */
  get letters() {
    return Object.values(recall(this.key, []));
  }

  get waiting() {
    return this.letters.filter(({ refused }) => !refused);
  }

  /** @param {Letter[]} letters */
  keep(letters) {
    remember(this.key, letters);
    this.changed();
  }

  /** @param {Letter["command"]} command @param {string} says what it was, should it be refused
   * @param {PadEntry[]} [pad] */
  post(command, says, pad) {
    this.keep([...this.letters, { once: randomHex(8), command, says, pad }]);
    void this.send();
  }

  /** @param {string} once */
  discard(once) {
    this.keep(this.letters.filter((each) => each.once !== once));
  }

  /** One at a time, in the order written. */
  async send() {
    if (this.sending) return;
    this.sending = true;
    while (this.waiting.length > 0) {
      const [{ once, command }] = this.waiting;
      try {
        await this.line.send("order", { once, command });
        this.delay = "";
        this.discard(once);
      } catch (error) {
        if (!(error instanceof Refusal) || PASSING.includes(error.code)) {
          if (error instanceof Refusal && error.code !== "offline") this.delay = error.message;
          this.changed();
          setTimeout(() => this.send(), RETRY);
          break;
        }
        const refusal = { refused: error.message, stale: error.code === "stale" };
        this.keep(this.letters.map((each) => (each.once === once ? { ...each, ...refusal } : each)));
      }
    }
    this.sending = false;
  }
}
