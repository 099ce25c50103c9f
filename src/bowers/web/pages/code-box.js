// The way in by a code, or by a link that is pasted.

import { api } from "../lib/api.js";
import { form, h } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { to } from "../lib/urls.js";
import { fitRules, rulesOf } from "../rules/presets.js";
import { readRulesLink } from "../rules/saved-rules.js";
import { showSetup } from "./setup.js";

/** A code as typed, or a link as pasted: amid other words, or escaped by whatever carried it. @param {string} text */
function readInvitation(text) {
  const plain = text.replace(/%(23|2F|3D)/gi, decodeURIComponent);
  const linked = plain.match(/\/[tec]\/([a-z0-9]+)/i)?.[1] ?? plain.match(/\/d\/([a-z0-9-]+)/i)?.[1];
  const typed = linked ?? plain.split("#key=")[0].replace(/[^a-z0-9]/gi, "");
  return { typed, key: plain.match(/#key=([\w-]+)/)?.[1] };
}

/** The page of the table with this code, or else of the circle, evening or challenge. @param {string} typed */
async function pageOf(typed) {
  let refusal;
  for (const [page, route] of Object.entries({ t: "tables", c: "circles", e: "evenings", d: "challenges" }))
    try {
      /** @type {{code: string}} */
      const { code } = await api(`${route}/${typed || "-"}`);
      return `/${page}/${code}`;
    } catch (error) {
      refusal ??= error;
    }
  throw refusal;
}

/** Opens the set-up on the rules in a link, and says whether there were any. @param {string} text @param {Catalogue} catalogue */
export async function takeRules(text, catalogue) {
  const sent = readRulesLink(text);
  if (!sent) return false;
  const checked = await fitRules(sent);
  const game = /** @type {Game} */ (catalogue.games.find(({ name }) => name === checked.game));
  showSetup(game, catalogue, { ...rulesOf(checked), name: sent.name });
  return true;
}

/** @param {Catalogue} catalogue */
export function codeBox(catalogue) {
  const code = h("input", {
    class: "code",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  async function join() {
    if (await takeRules(code.value, catalogue)) return;
    const device = code.value.match(/\/me#link=[\w&=-]+/)?.[0];
    const { typed, key } = readInvitation(code.value);
    location.assign(device ?? to(`${await pageOf(typed)}${key ? `#key=${key}` : ""}`));
  }
  return form("", () => join().catch(complain), h("label", {}, "Table code", code), h("button", "button", "Join"));
}
