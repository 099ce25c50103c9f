// What this browser remembers. Where storage is refused, as in some private windows, it lasts for the visit.

import { SERVERLESS } from "./urls.js";

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** It has an event of each key's name, when this window remembers something under it. */
export const changes = new EventTarget();

/** @param {string} key @returns {unknown} */
function read(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(`bowers.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export function recall(key, otherwise) {
  const value = read(key);
  return value !== null && typeof value === typeof otherwise ? /** @type {T} */ (value) : otherwise;
}

/** False if it will last only for the visit. @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`bowers.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  changes.dispatchEvent(new Event(key));
  return !unsaved.has(key);
}

export function forgetAll() {
  unsaved.clear();
  for (const key of Object.keys(localStorage)) if (key.startsWith("bowers.")) localStorage.removeItem(key);
}

/** All that is remembered, for a backup, except the token. @returns {Record<string, unknown>} */
export function remembered() {
  const stored = Object.keys(localStorage).flatMap((key) => key.match(/^bowers\.(.+)/)?.[1] ?? []);
  const keys = [...stored, ...unsaved.keys()].filter((key) => key !== "token");
  return Object.fromEntries(keys.map((key) => [key, read(key)]));
}

/** @param {number} bytes */
export const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** This device's secret, if it has one yet. */
export function storedToken() {
  // As in hosts/offline/dispatch.py.
  if (SERVERLESS) return "0".repeat(64);
  return recall("token", "").match(/^[0-9a-f]{64}$/)?.[0];
}

/** Each speed's name, and how long things take at it. @type {[number, string][]} */
export const SPEEDS = [
  [1.6, "Leisurely"],
  [1, "Steady"],
  [0.5, "Brisk"],
  [0, "Instant"],
];

const DEFAULTS = { speed: 1, fourColour: false, forced: false, twoTaps: false, guide: true, sound: true };

/** @returns {typeof DEFAULTS} */
export const preferences = () => ({ ...DEFAULTS, ...recall("preferences", {}) });

/** Seconds a bot should wait, at this browser's speed. */
export const pace = () => 0.9 * preferences().speed;

export function applyPreferences() {
  document.documentElement.classList.toggle("four-colour", preferences().fourColour);
  document.documentElement.classList.toggle("instant", preferences().speed === 0);
}

/** @param {Partial<typeof DEFAULTS>} wishes */
export function prefer(wishes) {
  remember("preferences", { ...preferences(), ...wishes });
  applyPreferences();
}
