// Keeps one whole version of the site. The build puts this beside index.html, with SITE before it.

const worker = /** @type {any} */ (self);
const HOME = new URL("./", location.href).href;
// Caches belong to the host, which may have other copies at other paths.
const OURS = `bowers ${HOME} `;
const CACHE = OURS + SITE.version;

/** A file that has not changed is taken from the version before. One that is not exactly right fails the install.
 * @param {Cache} cache @param {string} path @param {string} integrity */
async function keep(cache, path, integrity) {
  if (await cache.match(path)) return;
  const response =
    (await caches.match(path)) ??
    (await fetch(path, { integrity }).catch(() => fetch(path, { integrity, cache: "reload" })));
  await cache.put(path, response);
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.entries(SITE.files).map(([path, integrity]) => keep(cache, path, integrity)));
}

/** The front page of the version named has opened. Unless another window is open, and perhaps in the middle of a
 * game, a waiting version takes over, and the active one clears away those before it. @param {string} version */
async function betweenGames(version) {
  /** @type {{url: string}[]} */
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  if (windows.filter(({ url }) => new URL("./", url).href === HOME).length > 1) return;
  if (version !== SITE.version) await worker.skipWaiting();
  else if (!worker.registration.installing && !worker.registration.waiting)
    for (const name of await caches.keys()) if (name.startsWith(OURS) && name !== CACHE) await caches.delete(name);
}

let mending = false;

/** @param {string} path @param {any} event */
async function file(path, event) {
  const kept = await caches.match(path, { cacheName: CACHE });
  if (kept) return kept;
  // The browser, or another program on this host, has cleared the cache.
  if (!mending) {
    mending = true;
    event.waitUntil(
      install().finally(() => {
        mending = false;
      }),
    );
  }
  return fetch(event.request);
}

/** @param {string} text @param {string} type */
const written = (text, type) => new Response(text, { headers: { "Content-Type": `${type}; charset=utf-8` } });

addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
addEventListener("message", (/** @type {any} */ event) => event.waitUntil(betweenGames(event.data)));
addEventListener("fetch", (/** @type {any} */ event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (!(origin + pathname).startsWith(HOME)) return;
  const path = (origin + pathname).slice(HOME.length);
  if (path === "" || path === "index.html") event.respondWith(written(SITE.index, "text/html"));
  else if (path === "manifest.json") event.respondWith(written(SITE.manifest, "application/json"));
  else if (Object.hasOwn(SITE.pages, path)) event.respondWith(written(SITE.pages[path], "text/html"));
  else if (Object.hasOwn(SITE.files, path)) event.respondWith(file(path, event));
  // A page that was open when this version took over goes on with its own.
  else if (/^\w+-[0-9a-f]{12}\//.test(path))
    event.respondWith(caches.match(path).then((kept) => kept ?? fetch(event.request)));
});
