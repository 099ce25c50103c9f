// The addresses of the pages. A plain file server knows only the front page, so there the path goes after the "?".

/** Whether this is the offline site, where a worker answers in the server's place. */
export const SERVERLESS = "serverless" in document.documentElement.dataset;

/** The target of a link that is followed from a game in play. Another window keeps the player in his seat, but
 * offline nobody is waiting, and it would start a second Python. */
export const BESIDE = !SERVERLESS && "_blank";

/** The address of a page, given as the server knows it: "/t/CODE", "/advice?hand=…#top". @param {string} path */
export function to(path) {
  if (!SERVERLESS) return path;
  return /^\/(#|$)/.test(path) ? `.${path}` : `./?${path.replace(/^([^#?]*)\?/, "$1&")}`;
}

/** This page's path, in parts: `["t", "CODE"]`. */
export function here() {
  const path = SERVERLESS ? ([...new URLSearchParams(location.search).keys()][0] ?? "") : location.pathname;
  return path.startsWith("/") ? path.split("/").slice(1) : [];
}
