// A new document must start Python again, which takes a phone seconds. So the pages that are only menus hand
// their document over to the page that is chosen. A browser without the Navigation API loads it afresh.

import { watchBack } from "../lib/back-button.js";
import { fill, findAll, pageElement } from "../lib/dom.js";
import { here } from "../lib/urls.js";

/** These leave nothing running that another page would mind. */
const MENUS = ["", "puzzles", "my-play", "review"];

const place = () => here().slice(0, 2).join("/");

/** @param {() => Promise<void>} showPage */
export function stayInDocument(showPage) {
  let shown = place();

  async function handler() {
    shown = place();
    for (const dialog of findAll(document, "dialog")) dialog.remove();
    fill(pageElement("page"));
    scrollTo(0, 0);
    watchBack();
    // Firefox asks the player, who by now has something to lose.
    void navigator.storage?.persist?.();
    await showPage();
  }

  /** @type {any} */ (window).navigation?.addEventListener("navigate", (/** @type {any} */ event) => {
    const { sameDocument, url } = event.destination;
    const onward = event.navigationType === "push" && !sameDocument && event.downloadRequest === null;
    const ours = url.startsWith(new URL("./?/", location.href).href);
    if (onward && ours && event.canIntercept && MENUS.includes(shown)) event.intercept({ handler });
  });
  addEventListener("popstate", () => place() !== shown && location.reload());
}
