// The server's HTTP routes.

import { token } from "./store.js";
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

/**
 * @template T @param {string} path @param {object} [body] @param {string} [method] @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function api(path, body, method = body ? "POST" : "GET", signal) {
  const headers = { Authorization: `Bearer ${token()}`, "Content-Type": "application/json" };
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const request = { method, headers, body: sent, signal };
  const response = await (offline?.answer ?? fetch)(`/api/${path}`, request).catch((error) => {
    const unreachable = "The server cannot be reached. Check that it is running, then try again.";
    throw new Refusal("offline", offline ? error.message : unreachable);
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok)
    throw new Refusal(
      answer.error ?? "fault",
      answer.message ?? `The server answered ${response.status}.`,
      answer.option,
    );
  return answer;
}
