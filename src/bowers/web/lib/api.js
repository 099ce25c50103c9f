// The server's HTTP routes.

import { randomHex, remember, storedToken } from "./store.js";
import { SERVERLESS } from "./urls.js";

/** On the offline site, what answers in the server's place. */
export const offline = SERVERLESS ? await import("../offline/transport.js") : undefined;

/** The server's "no", with its reason in a player's words. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message @param {string} [option] the one at fault */
  constructor(code, message, option) {
    super(message);
    this.code = code;
    this.option = option;
  }
}

/** @type {Promise<Arrived> | undefined} */
let arriving;

/** Tells the server that this device is here, which renews its cookie. If the browser has erased the token, the
 * cookie gives it back. A new one is stored only after that, or it would take the old one's place. */
export function arrive() {
  async function ask() {
    const [known, offered] = [storedToken(), randomHex(32)];
    /** @type {Arrived} */
    const me = await request(known ?? offered, "me/visits", { new: !known });
    if (known) return me;
    if (storedToken()) return ask(); // Another tab was quicker.
    remember("token", me.token ?? offered);
    return me;
  }
  arriving ??= ask().finally(() => {
    arriving = undefined;
  });
  return arriving;
}

export async function token() {
  if (!storedToken()) await arrive();
  return storedToken() ?? "";
}

/**
 * @template T @param {string} path @param {object} [body] @param {string} [method] @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function api(path, body, method, signal) {
  return request(path === "catalogue" ? "" : await token(), path, body, method, signal);
}

/** @param {string} secret @param {string} path @param {object} [body] @param {AbortSignal} [signal] */
async function request(secret, path, body, method = body ? "POST" : "GET", signal = undefined) {
  const headers = { ...(secret && { Authorization: `Bearer ${secret}` }), "Content-Type": "application/json" };
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const options = { method, headers, body: sent, signal };
  const response = await (offline?.answer ?? fetch)(`/api/${path}`, options).catch((error) => {
    const unreachable = "The server cannot be reached. Check that it is running, then try again.";
    throw new Refusal("offline", offline ? error.message : unreachable);
  });
  const answer = await response.json().catch(() => ({}));
  if (["uninvited", "banned"].includes(answer.error) && location.pathname !== "/invite") {
    location.replace(`/invite#${location.href.slice(location.origin.length)}`);
    await new Promise(() => {});
  }
  if (!response.ok)
    throw new Refusal(
      answer.error ?? "fault",
      answer.message ?? `The server answered ${response.status}.`,
      answer.option,
    );
  return answer;
}
