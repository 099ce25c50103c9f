// Shows the page that the address names. Each page's modules are run only when it is wanted.

import { CLUB_PAGES, showClubPage } from "./club/pages.js";
import { api } from "./lib/api.js";
import { watchBack } from "./lib/back-button.js";
import { guardTaps } from "./lib/double-tap.js";
import { unlockSound } from "./lib/sound.js";
import { applyPreferences } from "./lib/store.js";
import { here, SERVERLESS } from "./lib/urls.js";
import { showError } from "./pages/error.js";
import { welcome } from "./people/person.js";
import { guardLeaving } from "./room/leave-guard.js";

async function showPage() {
  const [page, code, part] = here();
  /** @type {Promise<Catalogue>} */
  const catalogue = Promise.all([api("catalogue"), SERVERLESS || welcome()]).then(([found]) => found);
  if (page === "t" || (page === "c" && !part)) {
    unlockSound();
    /** @type {Promise<Table>} */
    const table = page === "t" ? api(`tables/${code}`) : api(`circles/${code}/table`, undefined, "POST");
    const [{ Room }, ...parts] = await Promise.all([import("./room/room.js"), catalogue, table]);
    const room = new Room(...parts);
    guardLeaving(room);
    room.enter();
  } else if (page === "c") await (await import("./circle/circle-page.js")).showCircle(await catalogue, code);
  else if (page === "me") await (await import("./people/me-page.js")).showMe(await catalogue);
  else if (page === "open") await (await import("./people/open-tables.js")).showOpenTables(await catalogue);
  else if (page === "advice") (await import("./coach/advice.js")).showAdvice(await catalogue);
  else if (page === "review") await (await import("./coach/review.js")).showReview(await catalogue, code);
  else if (page === "learn") await (await import("./practice/lessons.js")).showLessons(await catalogue, code, part);
  else if (page === "puzzles") await (await import("./practice/puzzles.js")).showPuzzles(await catalogue, code, part);
  else if (page === "my-play") await (await import("./practice/my-play.js")).showMyPlay(await catalogue);
  else if (page === "study") await (await import("./study/study.js")).showStudy(await catalogue);
  else if (page === "ecarte") (await import("./ecarte/adviser.js")).showAdviser();
  else if (CLUB_PAGES.includes(page)) await showClubPage(await catalogue, here());
  else {
    const { ownThings, showFront } = await import("./pages/front.js");
    showFront(...(await Promise.all([catalogue, ownThings()])));
  }
}

applyPreferences();
guardTaps();
watchBack();
await showPage().catch(showError);
if (SERVERLESS) (await import("./offline/soft-navigation.js")).stayInDocument(() => showPage().catch(showError));
