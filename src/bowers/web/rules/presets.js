// A choice of rules, and the presets that it starts from.

import { api } from "../lib/api.js";

/** `options` holds what departs from the preset.
 * @typedef {{game: string, preset: string, players: number, options: Record<string, OptionValue>}} Rules */

/** The preset of this name, or else the usual one. @param {Game} game @param {string | null} [name] */
export const presetOf = (game, name) =>
  /** @type {Preset} */ (
    game.presets.find((each) => each.name === name) ?? game.presets.find((each) => each.name === game.usual_preset)
  );

/** A preset as a new table has it, with what the game suggests adding. @param {Game} game @param {string | null} [preset] @returns {Rules} */
export function presetRules(game, preset) {
  const { name, players, suggested } = presetOf(game, preset);
  return { game: game.name, preset: name, players, options: { ...suggested.options } };
}

/** The rules that a page's address names. @param {Game} game @param {URLSearchParams} given @returns {Rules} */
export function rulesInQuery(game, given) {
  const rules = presetRules(game, given.get("preset"));
  // An address names all that departs from its preset.
  if (given.has("preset")) rules.options = {};
  if (game.players.includes(Number(given.get("players")))) rules.players = Number(given.get("players"));
  for (const { name, type } of game.options) {
    const text = given.get(name);
    if (text !== null) rules.options[name] = type === "bool" ? text === "true" : type === "int" ? Number(text) : text;
  }
  return rules;
}

/** The rules that the server has described, in their shortest form. @param {Checked | Table} described @returns {Rules} */
export const rulesOf = ({ game, preset, players, rules }) => ({
  game,
  preset,
  players,
  options: Object.fromEntries(rules.filter(({ changed }) => changed).map(({ name, value }) => [name, value])),
});

/** @param {Rules} one @param {Rules} other */
export const sameRules = (one, other) =>
  one.game === other.game &&
  one.preset === other.preset &&
  one.players === other.players &&
  Object.keys({ ...one.options, ...other.options }).every((name) => one.options[name] === other.options[name]);

/** What these rules come to, with whatever does not apply left out. @param {Rules} rules @returns {Promise<Checked>} */
export const fitRules = ({ game, preset, players, options }) =>
  api("check", { game, preset, players, options, fit: true });

/** What the game suggests and these rules lack only because it does not apply. @param {Game} game @param {Rules} rules */
export async function suggestionsIdleIn(game, rules) {
  const suggested = Object.entries(presetOf(game, rules.preset).suggested.options);
  const lacking = suggested.filter(([name]) => !(name in rules.options));
  const told = lacking.length > 0 ? (await fitRules(rules)).rules : [];
  return Object.fromEntries(lacking.filter(([name]) => told.some((rule) => rule.name === name && !rule.applies)));
}

/** Their options, less those that are off only because they do not apply. @param {Rules} rules */
export async function wishesIn(rules) {
  if (Object.keys(rules.options).length === 0) return rules.options;
  const idle = (await fitRules(rules)).rules.filter(({ applies }) => !applies);
  const forced = (/** @type {[string, OptionValue]} */ [name, value]) =>
    idle.some((rule) => rule.name === name && String(rule.value) === String(value));
  return Object.fromEntries(Object.entries(rules.options).filter((option) => !forced(option)));
}
