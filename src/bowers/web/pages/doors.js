// Three ways in, each one tap: for a game now, for one's friends, and for a club.

import { startCircle } from "../circle/founding.js";
import { linkButton, named, primary, quiet } from "../club/widgets.js";
import { button, h } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { SERVERLESS } from "../lib/urls.js";
import { playWithPeople } from "../people/open-tables.js";
import { playNow } from "./playbills.js";
import { favouriteGame, lastChoices, openTable } from "./setup.js";

/** @typedef {import("../lib/dom.js").Child} Child */

const TONIGHT = 18 * 3600;

/** @param {string} title @param {...Child} ways */
const door = (title, ...ways) => h("section", "door paper", h("h2", {}, title), h("div", "ways", ...ways));

/** @param {string} title @param {string} href */
const own = (title, href) => h("a", { class: "button primary", href }, named(title));

/** @param {MyEvenings | undefined} evenings */
function clubWays(evenings) {
  const [organised, joined] = [evenings?.organised[0], evenings?.joined[0]];
  const tonight = [organised, joined].find((each) => each && Date.now() / 1000 - each.began < TONIGHT);
  if (!tonight && !organised)
    return [linkButton("Run a club night", "/club"), h("p", "help", "The draw, the scores and the season.")];
  return [
    tonight ? own(tonight.title, `/e/${tonight.code}`) : organised && own(organised.title, `/club/${organised.club}`),
    h("a", { class: "link", href: "/club" }, "Run a club night"),
  ];
}

/** @param {Catalogue} catalogue @param {CircleSummary[]} circles @param {MyEvenings | undefined} evenings */
export function doors(catalogue, circles, evenings) {
  const game = favouriteGame(catalogue);
  const choices = () => ({ ...lastChoices(game, catalogue), clock: 0 });
  const now = door(
    "A game now",
    primary(`Play ${game.title}`, () => playNow(game, catalogue)),
    catalogue.open_tables && [
      button("Play with people", () => playWithPeople(game.name)),
      h("a", { class: "link brief", href: "/open" }, "Open tables"),
    ],
  );
  if (SERVERLESS)
    return [
      now,
      door(
        "With friends",
        button("Pass and play", () => openTable(choices(), false).catch(complain)),
      ),
    ];
  const start = () => startCircle(choices(), catalogue);
  return [
    now,
    door(
      "With friends",
      circles.map(({ title, code }) => own(title, `/c/${code}`)),
      circles.length > 0 ? quiet("Start a circle", start) : button("Start a circle", start),
      circles.length === 0 && h("p", "help", "One link for every week, with a tally."),
    ),
    door("A club", clubWays(evenings)),
  ];
}
