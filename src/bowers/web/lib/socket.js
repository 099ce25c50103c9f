// The WebSocket to one table or evening. It reconnects after a dropped connection, a restart or a sleeping phone.

import { offline, Refusal, token } from "./api.js";

const [REFUSED, DISPLACED] = [4400, 4409];
const [HEARTBEAT, PATIENCE, LONGEST_PAUSE] = [20_000, 8_000, 5_000];

/** @typedef {"open" | "lost" | "displaced"} SocketState */
/** @typedef {Required<Accepted>} Answer each kind of message fills in only its own fields */

export class ReconnectingSocket {
  /** @type {WebSocket | import("../offline/transport.js").WorkerSocket | null} */
  #socket = null;
  /** @type {Map<Accepted["id"], {resolve: (answer: Answer) => void, reject: (error: Refusal) => void}>} */
  #waiting = new Map();
  #sent = 0;
  #failures = 0;
  #retry = 0;
  #stopped = false;

  /**
   * @param {string} code
   * @param {string | undefined} key moves a seat from another device
   * @param {{message: (message: Update) => void, state: (state: SocketState) => void, refused: (error: Refusal) => void}} on
   * @param {"tables" | "evenings"} place what the code is of
   */
  constructor(code, key, on, place = "tables") {
    this.place = place;
    this.code = code;
    this.key = key;
    this.on = on;
    const check = () => this.#check();
    document.addEventListener("visibilitychange", check);
    addEventListener("online", check);
    addEventListener("pageshow", check);
    setInterval(check, HEARTBEAT);
  }

  connect() {
    clearTimeout(this.#retry);
    this.#stopped = false;
    const socket = offline
      ? new offline.WorkerSocket(this.code)
      : new WebSocket(`${location.origin.replace("http", "ws")}/api/${this.place}/${this.code}/socket`);
    this.#socket = socket;
    socket.onopen = () => this.#greet();
    socket.onmessage = (/** @type {{data: string}} */ event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (/** @type {{code: number}} */ event) => this.#drop(event.code);
  }

  /** Resolves with the answer, or rejects with the refusal. @param {string} type @returns {Promise<Answer>} */
  send(type, fields = {}) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) {
        reject(new Refusal("offline", "The server cannot be reached just now. Nothing is lost."));
        return;
      }
      const id = ++this.#sent;
      this.#waiting.set(id, { resolve, reject });
      this.#socket.send(JSON.stringify({ type, id, ...fields }));
    });
  }

  async #greet() {
    const key = this.key;
    try {
      await this.send("hello", { token: await token(), key, brief: true, paced: true });
      // A key works once, but is kept until it is known to have arrived.
      this.key = undefined;
      this.#failures = 0;
      this.on.state("open");
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "offline") return;
      this.key = undefined;
      this.on.refused(error);
      // With a lapsed key one may still watch.
      if (key) this.#drop(0);
    }
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type !== "ok" && message.type !== "error") {
      this.on.message(message);
      return;
    }
    const asker = this.#waiting.get(message.id);
    this.#waiting.delete(message.id);
    if (message.type === "ok") asker?.resolve(/** @type {Answer} */ (message));
    else if (asker) asker.reject(new Refusal(message.error, message.message));
    else this.on.message({ ...message, type: "notice" });
  }

  /** A socket can look open long after it has died, so ask it. */
  #check() {
    const socket = this.#socket;
    if (this.#stopped || document.hidden) return;
    if (!socket) this.connect();
    else if (socket.readyState === WebSocket.OPEN) {
      const overdue = setTimeout(() => socket === this.#socket && this.#drop(0), PATIENCE);
      const answered = () => clearTimeout(overdue);
      this.send("ping").then(answered, answered);
    }
  }

  /** @param {number} code */
  #drop(code) {
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = null;
    for (const { reject } of this.#waiting.values())
      reject(new Refusal("offline", "The connection dropped. The page will show where things stand."));
    this.#waiting.clear();
    this.#stopped = code === REFUSED || code === DISPLACED;
    this.on.state(this.#stopped ? "displaced" : "lost");
    if (this.#stopped) return;
    // The jitter keeps a whole club from knocking at once after a restart.
    const pause = Math.min(LONGEST_PAUSE, 300 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.connect(), pause);
  }
}
