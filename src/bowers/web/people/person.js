// Who this device is. His name and named rules follow him to his other devices, by way of the server.

import { api, arrive } from "../lib/api.js";
import { changes, recall, remember } from "../lib/store.js";
import { syncRules } from "../rules/saved-rules.js";

/** What the server had when this device last looked, and who the device was at first.
 * @typedef {Pick<Me, "id" | "name" | "rules" | "revision"> & {first: string}} Synced */

/** @type {Me} */
export const me = { id: "", name: "", rules: [], revision: 0, blocks: [] };

let syncing = Promise.resolve();
let timer = 0;
let adopting = false;

/** Takes up what has changed on the server, and gives what has changed here. @param {Me} theirs */
function adopt(theirs) {
  Object.assign(me, theirs);
  const last = /** @type {Synced} */ (recall("synced", {}));
  const [isSame, first, typed] = [last.id === theirs.id, last.first ?? last.id ?? theirs.id, recall("name", "")];
  // A server that has lost its database, or gone back to a backup, has deleted nothing on purpose.
  const remembers = isSame ? !(theirs.revision < last.revision) : theirs.id !== first;
  // A device that has been removed is someone new, and keeps only what was never the old person's.
  const isDisowned = remembers && !isSame;
  const name = remembers && typed !== last.name ? typed : theirs.name || (isDisowned ? "" : typed);
  adopting = true;
  if (name !== typed) remember("name", name);
  const rules = syncRules(remembers ? last.rules : [], theirs.rules);
  adopting = false;
  remember("synced", { id: theirs.id, name: theirs.name, rules: theirs.rules, revision: theirs.revision, first });
  return { name: name !== theirs.name && name, rules };
}

/** @param {ReturnType<typeof adopt>} news */
async function send({ name, rules }) {
  const note = (/** @type {Partial<Synced>} */ sent) => remember("synced", { ...recall("synced", {}), ...sent });
  if (rules) {
    await api("me/rules", { rules, revision: me.revision }, "PUT");
    note({ rules, revision: me.revision + 1 });
  }
  if (name) {
    await api("me/name", { name }, "PUT");
    note({ name });
  }
}

/** What fails is still a difference, and is sent the next time. @param {() => Promise<void>} work */
function inTurn(work) {
  syncing = syncing.then(work).catch(() => {});
  return syncing;
}

export const sync = () => inTurn(async () => send(adopt(await arrive())));

/** Resolves once this device has what the server has, without waiting to send its own. */
export async function welcome() {
  for (const key of ["name", "rules"])
    changes.addEventListener(key, () => {
      if (adopting) return;
      clearTimeout(timer);
      timer = setTimeout(sync, 1000);
    });
  const news = await arrive().then(adopt, () => undefined);
  if (news) void inTurn(() => send(news));
}

/** @param {string | null | undefined} id */
export const blockOf = (id) => me.blocks.find((each) => each.id === id)?.kind;

/** @param {string} id @param {string} name @param {Block["kind"] | null} kind */
export async function setBlock(id, name, kind) {
  /** @type {Me} */
  const { blocks } = await (kind ? api("me/blocks", { id, name, kind }) : api(`me/blocks/${id}`, undefined, "DELETE"));
  me.blocks = blocks;
}
