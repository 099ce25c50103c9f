// Everything that this device keeps, as one file: the tables, My play, and whatever the pages remember.

import { api } from "../lib/api.js";
import { remember, remembered } from "../lib/store.js";
import { database, everyTable } from "./database.js";
import { saveFile } from "./files.js";
import { merged } from "./merge.js";

const [KIND, FORMAT, LARGEST] = ["Bowers backup", 1, 100_000_000];
/** A bracket costs far more memory parsed than written. Real games have one to every 14 bytes or more. */
const MOST_BRACKETS = LARGEST / 12;
/** As in hosts/offline/backup.py. */
const MOST_GAMES = 20_000;

/** @typedef {{kind: string, format: number, remembered: Record<string, unknown>, tables: object[], journal: string}} Backup */
/** `Restored` in hosts/offline/restoring.py. @typedef {{added: number, advanced: number, copied: number}} Restored */

/** One that cannot be read could not be restored either. @param {{table: string}} stored */
function readable({ table }) {
  try {
    return [JSON.parse(table)];
  } catch {
    return [];
  }
}

export async function backUp() {
  /** @type {Backup} */
  const backup = {
    kind: KIND,
    format: FORMAT,
    remembered: remembered(),
    tables: (await everyTable()).flatMap(readable),
    journal: await database.journal(),
  };
  saveFile(`bowers-${new Date().toLocaleDateString("sv")}.json`, new Blob([JSON.stringify(backup)]));
}

/** Those that open a list or an object. @param {File} file */
async function brackets(file) {
  const [square, curly] = new TextEncoder().encode("[{");
  const reader = file.stream().getReader();
  let found = 0;
  for (let { value } = await reader.read(); value; { value } = await reader.read())
    for (let at = 0; at < value.length; at++) if (value[at] === square || value[at] === curly) found++;
  return found;
}

/** @param {File} file @returns {Promise<Backup>} */
export async function readBackup(file) {
  if (file.size > LARGEST) throw new Error(`A backup can have at most ${LARGEST / 1e6} MB.`);
  if ((await brackets(file)) > MOST_BRACKETS) throw new Error("It holds more than a backup can.");
  const backup = await new Response(file).json().catch(() => null);
  if (backup?.kind !== KIND) throw new Error("It is not a whole backup from Bowers.");
  if (backup.format !== FORMAT) throw new Error("It comes from a later version of Bowers.");
  if (!Array.isArray(backup.tables) || backup.remembered?.constructor !== Object) throw new Error("It is damaged.");
  if (backup.tables.length > MOST_GAMES)
    throw new Error(`A backup can have at most ${MOST_GAMES.toLocaleString("en")} games.`);
  return backup;
}

/** @param {Backup} backup @param {boolean} itsSettings whether they replace those of this device @returns {Promise<Restored>} */
export async function restore(backup, itsSettings) {
  const changes = () => Object.entries(merged(remembered(), backup.remembered, itsSettings));
  // Anything that cannot be merged is refused before the games are touched.
  changes();
  const lines = [backup.journal ?? "", ...backup.tables].map((part) => `${JSON.stringify(part)}\n`);
  const restored = await api("backup", new Blob(lines));
  // Merged afresh, since another tab may have been busy meanwhile.
  const kept = changes().map(([key, value]) => remember(key, value));
  if (kept.includes(false)) throw new Error("The games are restored, but this device has no room for the rest.");
  return restored;
}
