// The front page: the games that are waiting, a door for each kind of visitor, the games, and everything else.

import { dropZone } from "../coach/dropzone.js";
import { api } from "../lib/api.js";
import { button, fill, h, pageElement } from "../lib/dom.js";
import { complain, toast } from "../lib/notices.js";
import { recall, remember } from "../lib/store.js";
import { SERVERLESS, to } from "../lib/urls.js";
import { showSettings } from "../room/preferences.js";
import { awaitingMe } from "./awaiting.js";
import { codeBox, takeRules } from "./code-box.js";
import { doors } from "./doors.js";
import { myGames } from "./my-games.js";
import { playbills } from "./playbills.js";

const device = SERVERLESS ? await import("../offline/device.js") : undefined;

/** Each place's name and address, and whether it works with no server. @type {[string, string, boolean][]} */
const PLACES = [
  ["Puzzles", "/puzzles", true],
  ["My play", "/my-play", true],
  ["Score pad", "/pad", true],
  ["Print a chart", "/chart", true],
  ["Ask about a hand", "/advice", false],
  ["Study a kind of hand", "/study", false],
  ["Deal of the day, and challenges", "/d", false],
];

/** @param {Catalogue} catalogue */
function doorway(catalogue) {
  const name = h("input", {
    value: recall("name", ""),
    maxlength: catalogue.limits.name,
    placeholder: "Guest",
    autocomplete: "nickname",
  });
  name.addEventListener("input", () => remember("name", name.value.trim()));
  return h("div", "doorway", h("label", {}, "Your name", name), !SERVERLESS && codeBox(catalogue));
}

/** @param {Catalogue} catalogue */
function more(catalogue) {
  const places = PLACES.filter(([, , anywhere]) => anywhere || !SERVERLESS);
  return h(
    "section",
    { class: "more paper", "aria-labelledby": "more" },
    h("h2", { id: "more" }, "Learn, and keep score"),
    h(
      "div",
      "places",
      places.map(([label, href]) => h("a", { class: "button", href }, label)),
    ),
    dropZone(catalogue),
  );
}

/** What is his. It is asked for before the page is drawn, so that nothing moves under a finger. */
export async function ownThings() {
  /** @template T @param {string} path @returns {Promise<T | undefined>} */
  const fetched = (path) => api(path).catch((error) => void complain(error));
  /** @type {[MyGames | undefined, MyCircles | undefined, MyEvenings | undefined]} */
  const [games, circles, evenings] = await Promise.all([
    fetched("mine"),
    SERVERLESS ? undefined : fetched("circles"),
    SERVERLESS ? undefined : fetched("evenings"),
  ]);
  return { games, circles: circles?.circles ?? [], evenings };
}

/** @param {Catalogue} catalogue @param {Awaited<ReturnType<typeof ownThings>>} own */
export function showFront(catalogue, { games, circles, evenings }) {
  // Back may bring this page out of the browser's cache, as it was before the choices and games changed.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  const [awaiting, entrances] = [awaitingMe(games?.games ?? []), h("div", "doors")];
  const showDoors = () => fill(entrances, doors(catalogue, circles, evenings));
  showDoors();
  fill(
    pageElement("page"),
    h(
      "div",
      "front",
      h(
        "header",
        "masthead",
        h("h1", {}, "Bowers"),
        !SERVERLESS && h("a", { class: "link you", href: "/me" }, "You and your devices"),
        doorway(catalogue),
        device?.installStatus(),
      ),
      h(
        "main",
        {},
        awaiting.element,
        entrances,
        catalogue.invite_only && h("a", { class: "button", href: "/invite" }, "Invite someone"),
        playbills(catalogue, showDoors),
        games && myGames(games, circles, awaiting.show),
        more(catalogue),
        device?.deviceCorner(),
      ),
      h(
        "footer",
        {},
        h("p", {}, "No sign-up. Every move is saved, and every deal can be proved fair."),
        button("Settings", () => showSettings(), { class: "link" }),
      ),
    ),
  );
  function followLink() {
    const { hash } = location;
    // Or coming back from the table would open the set-up again.
    if (/^#(rules=|welcome)/.test(hash)) history.replaceState(history.state, "", to("/"));
    if (hash === "#welcome") toast("This device now has all your seats and games.");
    takeRules(hash, catalogue).catch(complain);
  }
  addEventListener("hashchange", followLink);
  followLink();
}
