// The page has two addresses: the front page, and /t/CODE for a table.

import { api } from "./lib/api.js";
import { applyPreferences } from "./lib/store.js";
import { showFront } from "./pages/front.js";
import { showTrouble } from "./pages/trouble.js";
import { Room } from "./room/room.js";

applyPreferences();
try {
  const code = location.pathname.match(/^\/t\/([^/]+)/)?.[1];
  /** @type {Promise<Catalogue>} */
  const catalogue = api("catalogue");
  if (code)
    new Room(...(await Promise.all([catalogue, /** @type {Promise<Table>} */ (api(`tables/${code}`))]))).enter();
  else showFront(await catalogue);
} catch (error) {
  showTrouble(error);
}
