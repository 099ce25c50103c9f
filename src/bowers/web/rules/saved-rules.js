// "Our rules": those that a person has named and keeps, and the link that carries them to someone else.

import { recall, remember } from "../lib/store.js";
import { to } from "../lib/urls.js";
import { sameRules } from "./presets.js";

/** @typedef {import("./presets.js").Rules} Rules */
/** @typedef {Rules & {name: string}} Named */

const VERSION = 1;
export const LONGEST_NAME = 40;
const MOST_ADDED = 1000;

/** @typedef {{version?: number, kept?: Named[]}} Stored */

/** @returns {Stored} */
const stored = () => recall("rules", {});

/** @param {Stored | undefined} shelf @returns {Named[]} */
function rulesIn(shelf) {
  const all = shelf?.version === VERSION && Array.isArray(shelf.kept) ? shelf.kept : [];
  return all.filter((each) => each?.name && typeof each.name === "string" && each.options);
}

/** @param {string} [game] */
export const savedRules = (game) => rulesIn(stored()).filter((each) => !game || each.game === game);

/** @param {Named[]} kept */
function store(kept) {
  if ((stored().version ?? 0) > VERSION)
    throw new Error("This browser’s rules were kept by a newer Bowers, so this one leaves them alone.");
  if (!remember("rules", { version: VERSION, kept }))
    throw new Error("This browser cannot save your rules, so the change lasts only while this page is open.");
}

/** Equal for namesakes. @param {Pick<Named, "game" | "name">} named */
const keyOf = ({ game, name }) => `${game} ${name.toLowerCase()}`;

/** The rules that are kept under the same name, if any are. @param {Named} named */
export const namesakeOf = (named) => savedRules().find((each) => keyOf(each) === keyOf(named));

/** One set of rules to a name, though a set may have several names.
 * @param {Named} named @param {Named} [replacing] the namesake that the player has agreed to lose */
export function saveRules(named, replacing) {
  const namesake = namesakeOf(named);
  if (namesake && !sameRules(namesake, named) && !(replacing && sameRules(namesake, replacing)))
    throw new Error("Other rules have that name. Choose another, or replace them.");
  store([...savedRules().filter((each) => keyOf(each) !== keyOf(named)), named]);
}

/** Not if another window has since given their name to other rules. @param {Named} named */
export const forgetRules = (named) =>
  store(savedRules().filter((each) => keyOf(each) !== keyOf(named) || !sameRules(each, named)));

/** A name under which these rules are kept, if they are. @param {Rules} rules @param {string} [preferred] */
export function nameOf(rules, preferred) {
  const names = savedRules(rules.game).flatMap((each) => (sameRules(each, rules) ? each.name : []));
  return names.find((name) => name === preferred) ?? names.at(-1);
}

/** Ours and a backup's together. Where a name means other rules here, the backup's get a number.
 * @param {Stored | undefined} ours @param {Stored} theirs @returns {Stored} */
export function withRulesAdded(ours, theirs) {
  if (Math.max(ours?.version ?? 0, theirs.version ?? 0) > VERSION)
    throw new Error("Named rules here or in the backup were kept by a newer Bowers.");
  if (rulesIn(theirs).length > MOST_ADDED) throw new Error(`It has more than ${MOST_ADDED} sets of named rules.`);
  const kept = new Map(rulesIn(ours).map((each) => [keyOf(each), each]));
  for (const named of rulesIn(theirs))
    for (let number = 1; ; number++) {
      const suffix = number > 1 ? ` (${number})` : "";
      const renamed = { ...named, name: named.name.slice(0, LONGEST_NAME - suffix.length) + suffix };
      const namesake = kept.get(keyOf(renamed));
      if (!namesake) kept.set(keyOf(renamed), renamed);
      if (!namesake || sameRules(namesake, named)) break;
    }
  return { version: VERSION, kept: [...kept.values()] };
}

/** Takes up the server's rules, keeping what has been added or forgotten here since it had `before`.
 * @param {Named[]} before @param {Named[]} theirs @returns {Named[] | undefined} what it should have, if not those */
export function syncRules(before, theirs) {
  if ((stored().version ?? 0) > VERSION) return;
  /** @param {Named[]} some @param {Named[]} others */
  const without = (some, others) =>
    some.filter((one) => !others.some((other) => one.name === other.name && sameRules(one, other)));
  /** @param {Named[]} some @param {Named[]} others */
  const differ = (some, others) => without(some, others).length + without(others, some).length > 0;
  const ours = savedRules();
  const united = [...without(theirs, without(before, ours)), ...without(ours, before)];
  const kept = rulesIn(withRulesAdded(undefined, { version: VERSION, kept: united }));
  if (differ(kept, ours)) remember("rules", { version: VERSION, kept });
  if (differ(kept, theirs))
    return kept.map(({ name, game, preset, players, options }) => ({ name, game, preset, players, options }));
}

/** They follow the #, where no tracker adds its own, and end in a figure, which no messenger takes for punctuation.
 * @param {Named} named @param {Catalogue} catalogue */
export function rulesLink({ name, game, preset, players, options }, { address }) {
  const parts = Object.entries({ rules: game, name, preset, ...options, players }).filter(([, value]) => value !== "");
  const shared = address && new URL(address).host !== location.host;
  const query = new URLSearchParams(parts.map(([key, value]) => [key, String(value)]));
  return new URL(to(`/#${query}`), shared ? address : location.href).href;
}

/** The rules in a link, which may lie amid other words. The server reads their values. @param {string} text @returns {Named | undefined} */
export function readRulesLink(text) {
  const query = text.match(/#(rules=[^\s<>]*)/)?.[1].replace(/[.,;:!?)"']+$/, "");
  if (!query) return;
  const { rules, name = "", preset, players, ...options } = Object.fromEntries(new URLSearchParams(query));
  if (!Number(players)) throw new Error("That link to some rules has been cut short. Ask for it again.");
  return { name: name.trim().slice(0, LONGEST_NAME), game: rules, preset, players: Number(players), options };
}
