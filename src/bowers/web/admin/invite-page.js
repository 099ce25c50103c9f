// The page of invitations. A member makes one here. Anyone else is sent here, with where he was going after the "#".

import { dated, linkButton, paper, showPage } from "../club/widgets.js";
import { api, arrive, Refusal } from "../lib/api.js";
import { button, form, h } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { applyPreferences } from "../lib/store.js";
import { reason } from "../lib/words.js";
import { showError } from "../pages/error.js";
import { followDeviceLink, join } from "../people/linking.js";
import { hasPasskeys, joinByPasskey } from "../people/passkeys.js";
import { copyable, localOnly } from "../room/sharing.js";

/** Only ever a page of this server, whatever the link says. */
const wanted = new URL(`${location.origin}/${location.hash.slice(1).replace(/^\/+/, "")}`);

/** @param {string} key */
async function accept(key) {
  await api("me/invitation", { key });
  goOn();
}

function goOn() {
  wanted.searchParams.delete("invite");
  location.replace(wanted.pathname === "/invite" ? "/" : wanted);
}

/** A code, or a link that could not be opened here, as in an app on the home screen. @param {string} text */
async function enter(text) {
  const link = text.match(/#link=([\w-]+)/)?.[1];
  if (link) askToJoin(`#link=${link}`);
  else await accept(text.match(/invite=(\w+)/)?.[1] ?? text.slice(0, 100));
}

/** @param {string} hash a device link's */
function askToJoin(hash) {
  history.replaceState(null, "", hash);
  followDeviceLink();
  history.replaceState(null, "", "#/");
}

/** @param {string} label @param {string} verb @param {(typed: string) => Promise<unknown>} action */
function question(label, verb, action) {
  const input = h("input", { required: true, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });
  const submit = () => action(input.value).catch(complain);
  return form("recovery", submit, h("label", {}, label, input), h("button", "button", verb));
}

/** @param {Catalogue} catalogue @param {string | undefined} problem with the invitation in his link */
function showDoor(catalogue, problem) {
  showPage(
    "By invitation",
    "This parlor is private",
    paper(
      "Ask for a link",
      problem && h("p", { role: "alert" }, h("strong", {}, problem)),
      h("p", {}, "Anyone who plays here can send you one. Open it, and you are in."),
      question("Invitation code or link", "Come in", enter),
    ),
    paper(
      "Played here before?",
      h("p", {}, "On your other phone or browser, choose You and your devices, then Add a device. If it is lost:"),
      question("Recovery code", "Recover", (recovery) => join({ recovery }, wanted.pathname.match(/^\/t\/(\w+)/)?.[1])),
      hasPasskeys(catalogue) &&
        h(
          "div",
          "menu",
          button("Use a passkey", () => joinByPasskey().catch(complain)),
        ),
      h("p", "help", "If this server is yours, ", h("code", {}, "bowers admin invite"), " makes a link."),
    ),
  );
  if (wanted.hash.startsWith("#link=")) askToJoin(wanted.hash);
}

async function showInvitation() {
  /** @type {Invitation} */
  const { link, qr, key, lapses } = await api("invitations", undefined, "POST");
  showPage(
    "Invite someone",
    "Only those who are invited can get in",
    paper(
      null,
      h(
        "div",
        "invitation",
        h("img", { class: "qr", src: qr, alt: "QR code of the invitation" }),
        copyable(link, "The invitation"),
        h("p", {}, "Or read out this code: ", h("strong", "recovery-code", key.match(/.{4}/g)?.join("-"))),
        h("p", "help", `It lets in anyone who has it, until ${dated(lapses)}. So do your tables’ and clubs’ links.`),
        /^http:\/\/(127\.|localhost)/.test(link) && localOnly(),
      ),
      h("div", "menu", linkButton("To the front page", "/")),
    ),
  );
}

async function show() {
  /** @type {[Catalogue, unknown]} */
  const [catalogue] = await Promise.all([api("catalogue"), arrive()]);
  try {
    await api("me");
  } catch (error) {
    if (!(error instanceof Refusal) || !["banned", "uninvited"].includes(error.code)) throw error;
    if (error.code === "banned") return showPage("Not admitted", "", paper(null, h("p", {}, error.message)));
    const key = wanted.searchParams.get("invite");
    if (!key) return showDoor(catalogue, undefined);
    return accept(key).catch((refusal) => showDoor(catalogue, reason(refusal)));
  }
  return location.hash || !catalogue.invite_only ? goOn() : showInvitation();
}

applyPreferences();
await show().catch(showError);
