// Scores that have yet to reach the server. They outlast the page, and each has a name by which it counts once.

import { Refusal } from "../lib/api.js";
import { randomHex, recall, remember } from "../lib/store.js";

/** Refusals that time may mend. */
const PASSING = ["offline", "too_fast", "storage", "full"];
const RETRY = 3000;

/** `refused` is the server's reason, kept until the player has read it. `pad` is this phone's, with the change made.
 * @typedef {object} OutboxItem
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

  /** @param {string} code the evening's @param {import("../lib/socket.js").ReconnectingSocket} socket @param {() => void} changed */
  constructor(code, socket, changed) {
    this.key = `outbox.${code}`;
    this.socket = socket;
    this.changed = changed;
  }

  /** Read afresh each time, since another tab may share them. @returns {OutboxItem[]} */
  get items() {
    return Object.values(recall(this.key, []));
  }

  get waiting() {
    return this.items.filter(({ refused }) => !refused);
  }

  /** @param {OutboxItem[]} items */
  keep(items) {
    remember(this.key, items);
    this.changed();
  }

  /** @param {OutboxItem["command"]} command @param {string} says what it was, should it be refused
   * @param {PadEntry[]} [pad] */
  post(command, says, pad) {
    this.keep([...this.items, { once: randomHex(8), command, says, pad }]);
    void this.send();
  }

  /** @param {string} once */
  discard(once) {
    this.keep(this.items.filter((each) => each.once !== once));
  }

  /** One at a time, in the order written. */
  async send() {
    if (this.sending) return;
    this.sending = true;
    while (this.waiting.length > 0) {
      const [{ once, command }] = this.waiting;
      try {
        await this.socket.send("order", { once, command });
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
        this.keep(this.items.map((each) => (each.once === once ? { ...each, ...refusal } : each)));
      }
    }
    this.sending = false;
  }
}
