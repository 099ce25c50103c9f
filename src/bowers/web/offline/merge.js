// Adding what a backup's pages remembered to what this device's do. Where two things differ both are kept,
// except for settings, of which there can be only one.

import { withRulesAdded } from "../rules/saved-rules.js";

/** @typedef {Record<string, any>} Remembered */

/** More than a browser lets a site remember. */
const LARGEST = 10_000_000;
const MOST_KEYS = 1000;
const PAD_VERSION = 1;
/** These mean something only on the device, and at the moment, that they were written. */
const PASSING = ["token", "arriving", "tap"];

/** As JSON, with each object's keys in order. @param {unknown} value */
const spelt = (value) =>
  JSON.stringify(value, (_, inner) =>
    inner?.constructor === Object
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );

/** @param {unknown} value @returns {any[]} */
const listed = (value) => (Array.isArray(value) ? value : []);

/** The device's pad stays open, and the others can be reopened from it. @param {any} ours @param {any} theirs */
function pads(ours, theirs) {
  if (!ours?.version) return theirs;
  if (Math.max(ours.version, theirs.version) > PAD_VERSION)
    throw new Error("A score pad here or in the backup was kept by a newer Bowers.");
  const alone = (/** @type {any} */ { earlier: _, ...pad }) => pad;
  const known = new Set([ours, ...listed(ours.earlier)].map((pad) => spelt(alone(pad))));
  const earlier = [...listed(ours.earlier)];
  for (const pad of [theirs, ...listed(theirs.earlier)]) {
    if (listed(pad?.entries).length === 0 && !listed(pad?.won).some(Boolean)) continue;
    if (!known.has(spelt(alone(pad)))) earlier.push(alone(pad));
    known.add(spelt(alone(pad)));
  }
  return earlier.length > 0 ? { ...ours, earlier } : ours;
}

/** @param {unknown} ours @param {unknown} theirs */
function receipts(ours, theirs) {
  const known = new Set(listed(ours).map((receipt) => receipt?.code));
  return [...listed(theirs).filter((receipt) => receipt?.code && !known.has(receipt.code)), ...listed(ours)];
}

/** How each collection is joined. Any other key is a setting. @type {Record<string, (ours: any, theirs: any) => unknown>} */
const COLLECTIONS = { rules: withRulesAdded, pad: pads, receipts, guided: (ours, theirs) => ({ ...theirs, ...ours }) };

/** @param {string} key */
const isSetting = (key) => !Object.hasOwn(COLLECTIONS, key);

/** @param {Remembered} theirs */
function lasting(theirs) {
  const entries = Object.entries(theirs);
  if (entries.length > MOST_KEYS || JSON.stringify(theirs).length > LARGEST)
    throw new Error("It holds more than a backup can.");
  return entries.filter(([key, value]) => value !== null && !PASSING.includes(key));
}

/** @param {unknown} value */
const isSet = (value) => (value ?? "") !== "";

/** Whether the player must be asked whose settings to use. @param {Remembered} ours @param {Remembered} theirs */
export const settingsDiffer = (ours, theirs) =>
  lasting(theirs).some(([key, value]) => isSetting(key) && isSet(ours[key]) && spelt(ours[key]) !== spelt(value));

/** What is to be remembered anew. @param {Remembered} ours @param {Remembered} theirs @param {boolean} theirSettings */
export function merged(ours, theirs, theirSettings) {
  /** @type {Remembered} */
  const changes = {};
  for (const [key, value] of lasting(theirs)) {
    if (!isSetting(key)) changes[key] = COLLECTIONS[key](ours[key], value);
    else if (theirSettings || !isSet(ours[key])) changes[key] = value;
  }
  return changes;
}
