// Keeping the site on the device, and letting a new version in.

/** Missing on plain HTTP, and in some private windows. @type {ServiceWorkerContainer | undefined} */
const workers = navigator.serviceWorker;

const SCRIPT = new URL("service-worker.js", location.href).href;

/** @typedef {"impossible" | "saving" | "saved" | "failed"} InstallState */

/** @type {InstallState} */
let keeping = !workers ? "impossible" : workers.controller?.scriptURL === SCRIPT ? "saved" : "saving";
/** @type {(keeping: InstallState) => void} */
let watcher = () => {};

/** @param {(keeping: InstallState) => void} show */
export function watchInstall(show) {
  watcher = show;
  show(keeping);
}

/** Downloads the site, or a new version of it. */
export async function install() {
  if (!workers) return;
  /** @param {InstallState} now */
  function note(now) {
    keeping = keeping === "saved" ? keeping : now;
    watcher(keeping);
  }
  note("saving");
  try {
    const registration = await workers.register(SCRIPT, { updateViaCache: "none" });
    const fresh = registration.installing;
    if (registration.active || registration.waiting) note("saved");
    fresh?.addEventListener("statechange", () => note(fresh.state === "redundant" ? "failed" : "saved"));
    if (!fresh) await registration.update();
  } catch {
    note("failed");
  }
}

let touched = false;
for (const type of ["pointerdown", "keydown"])
  addEventListener(type, () => {
    touched = true;
  });

/** For the front page: lets a waiting version take over, and shows it unless the player has begun something. */
export async function betweenGames() {
  const registration = await workers?.getRegistration();
  const latest = registration?.waiting ?? registration?.active;
  if (latest?.scriptURL !== SCRIPT) return;
  if (registration?.waiting) workers?.addEventListener("controllerchange", () => touched || location.reload());
  latest.postMessage(import.meta.url.split("/").at(-3));
}
