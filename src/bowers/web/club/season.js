// A club: the table of each season, and its evenings.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { list, score } from "../lib/words.js";
import { MemberList } from "./members.js";
import { eveningList } from "./new-evening.js";
import { gameOf, ledger, linkButton, named, paper, showPage } from "./widgets.js";

/** @param {Catalogue} catalogue @param {string} code */
export async function showClub(catalogue, code) {
  /** @type {Club} */
  const club = await api(`clubs/${code}`);
  const known = new MemberList(club.code, () => showClub(catalogue, code).catch(complain));
  if (club.organiser) await known.load();
  const seasons = club.seasons.map(({ season, game, duplicate, members }) => {
    const rows = members.map(({ place, name, points, wins, evenings, rating }) => ({
      cells: [place, named(name), h("b", {}, score(points)), wins, evenings, rating],
    }));
    const sheet = `/api/clubs/${club.code}/season.csv?${new URLSearchParams({ season, game, duplicate: `${duplicate}` })}`;
    return paper(
      [named(season), `: ${gameOf(catalogue, game).title}${duplicate ? ", duplicate" : ""}`],
      rows.length > 0
        ? ledger([h("span", "unseen", "Place"), "Name", "Points", "Wins", "Nights", "Rating"], rows, 1)
        : h("p", {}, "No scores yet."),
      h("p", "help", "A rating begins at 1000, and allows for the strength of partners and opponents."),
      h("a", { class: "link", href: sheet, download: "" }, "The season as CSV"),
    );
  });
  showPage(
    club.title,
    "The club’s seasons and evenings",
    known.questions(),
    seasons,
    club.organiser && known.list(club.evenings),
    paper(
      "Evenings",
      club.damaged.length > 0 && h("p", "verdict", `Damaged in the server’s database: ${list(club.damaged)}.`),
      eveningList(club.evenings),
      club.organiser &&
        h("div", "menu", linkButton("Another evening", `/club?again=${club.evenings[0].code}`, "primary")),
    ),
  );
}
