// This copy's IndexedDB: its tables, a summary of each, the journal of My play, a snapshot of Python's memory,
// and the files given for review.

/** Two copies on one host may be of different versions, so each has its own. */
export const SITE_PATH = new URL("../..", import.meta.url).pathname;

/** @typedef {"tables" | "summaries" | "journal" | "snapshot" | "files"} Shelf */

/** The files have a database of their own: adding to the first would shut out a tab of the version before.
 * @type {Record<string, Shelf[]>} */
const DATABASES = { bowers: ["tables", "summaries", "journal", "snapshot"], "bowers files": ["files"] };
const FILES_KEPT = 20;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Opened for each use, since Safari drops the connections of a page that has slept.
 * @template T @param {Shelf[]} shelves @param {IDBTransactionMode} mode
 * @param {(...stores: IDBObjectStore[]) => T | Promise<T>} work @returns {Promise<T>} once it is on the disk */
async function transact(shelves, mode, work) {
  const [[title, all]] = Object.entries(DATABASES).filter(([, all]) => all.includes(shelves[0]));
  const opening = indexedDB.open(`${title} ${SITE_PATH}`, 1);
  opening.onupgradeneeded = () => {
    for (const name of all) opening.result.createObjectStore(name);
  };
  const connection = await result(opening);
  try {
    const transaction = connection.transaction(shelves, mode, { durability: "strict" });
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([work(...shelves.map((name) => transaction.objectStore(name))), done]))[0];
  } finally {
    connection.close();
  }
}

/** @param {DOMException | null} error */
const nameOf = (error) => error?.name ?? "AbortError";

/** `Database` in hosts/offline/storage.py. */
export const database = {
  /** @param {string} code @returns {Promise<string>} */
  get: (code) => transact(["tables"], "readonly", async (store) => (await result(store.get(code)))?.table ?? ""),

  /** @param {string} code @param {number} revision @param {string} table @param {string} summary */
  put: (code, revision, table, summary) =>
    transact(["tables", "summaries"], "readwrite", async (tables, summaries) => {
      const held = (await result(tables.get(code)))?.revision ?? 0;
      if (revision && held !== revision - 1) return "overtaken";
      tables.put({ revision, table }, code);
      if (summary) summaries.put(JSON.parse(summary), code);
      else summaries.delete(code);
      return "saved";
    }).catch(nameOf),

  summaries: async () => JSON.stringify(await summaries()),

  /** @returns {Promise<string>} */
  journal: () => transact(["journal"], "readonly", async (store) => (await result(store.get(0))) ?? ""),

  /** @param {string} text @param {string} before */
  put_journal: (text, before) =>
    transact(["journal"], "readwrite", async (store) => {
      if (((await result(store.get(0))) ?? "") !== before) return "overtaken";
      store.put(text, 0);
      return "saved";
    }).catch(nameOf),

  /** @param {string} name @returns {Promise<string>} */
  file: (name) => transact(["files"], "readonly", async (store) => (await result(store.get(name)))?.text ?? ""),

  /** @param {string} name @param {string} text */
  put_file: (name, text) =>
    transact(["files"], "readwrite", async (store) => {
      const others = (await result(store.getAll())).filter((file) => file.name !== name);
      for (const old of others.sort((a, b) => b.given - a.given).slice(FILES_KEPT - 1)) store.delete(old.name);
      store.put({ name, text, given: Date.now() }, name);
      return "saved";
    }).catch(nameOf),
};

/** @returns {Promise<{table: string}[]>} */
export const everyTable = () => transact(["tables"], "readonly", (store) => result(store.getAll()));

/** The latest first. @returns {Promise<GameSummary[]>} */
export const summaries = () =>
  transact(["summaries"], "readonly", async (store) =>
    (await result(store.getAll())).sort((a, b) => b.updated - a.updated),
  );

/** A Blob is read back as it lies on the disk. An array would be decompressed and cloned, which takes a second. */
export const snapshot = {
  /** @param {string} key @returns {Promise<Blob | undefined>} */
  get: (key) => transact(["snapshot"], "readonly", (store) => result(store.get(key))),

  /** In place of any other. @param {string} key @param {Blob} memory */
  put: (key, memory) =>
    transact(["snapshot"], "readwrite", (store) => {
      store.clear();
      store.put(memory, key);
    }),

  clear: () => transact(["snapshot"], "readwrite", (store) => void store.clear()),
};
