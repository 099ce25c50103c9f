// The offline site runs this before main.js, so that Python starts while the page is loading.

import { here } from "../lib/urls.js";
import { catchDownloads } from "./files.js";
import { betweenGames, install } from "./install.js";
import { start } from "./python.js";

// A reload would lose the rules that a link has brought.
const linked = Boolean(location.hash);
// Afterwards, so that the runtime is downloaded once. A version that cannot start still looks for a better.
start()
  .catch(() => {})
  .then(() => Promise.all([!here()[0] && !linked && betweenGames(), install()]));
catchDownloads();
// Firefox asks the player, who by now has something to lose.
if (here()[0]) void navigator.storage?.persist?.();
