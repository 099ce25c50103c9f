// Starting Python, in the worker. Importing Bowers takes a phone many seconds, so it is done once, and later
// starts are from a snapshot of the memory. Snapshots are private to Pyodide, whose version is pinned.

import { snapshot } from "./database.js";

/** @typedef {{doing: "fetching" | "unpacking" | "starting", done: number, total: number}} Progress */
/** @typedef {Record<string, {path: string, size: number}>} Parts */

const STALLED = 45_000;
const CORE = "/lib/pydantic_core.wasm";
const PATHS = `
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec

class Core:
    """A zip cannot hold a compiled module."""
    def find_spec(self, name, path=None, target=None):
        if name == "pydantic_core._pydantic_core":
            return ModuleSpec(name, ExtensionFileLoader(name, "${CORE}"), origin="${CORE}")

sys.meta_path.insert(0, Core())
sys.path += ["/lib/app", "/lib/libraries.zip"]
`;
/** One at a time, so that the bar moves. */
const STEPS = [
  PATHS,
  "import pydantic_core",
  "import pydantic.main",
  "import bowers.games",
  "import bowers.records, bowers.bots",
  "import bowers.app.rooms.connection",
  "import bowers.coach.advice",
  "import bowers.app.practice.service",
  "import bowers.hosts.offline.worker",
  "bowers.hosts.offline.worker.warm_up()",
];

/** @param {string} path */
const address = (path) => new URL(`../../${path}`, import.meta.url).href;

/** Whole, by name. Counting the bytes also catches a download cut short. @param {Parts} parts @param {(progress: Progress) => void} report */
async function download(parts, report) {
  const wanted = Object.entries(parts).filter(([name]) => /\.(wasm|zip|json|bin)$/.test(name));
  const total = wanted.reduce((sum, [, { size }]) => sum + size, 0);
  const stop = new AbortController();
  let [done, timer, told] = [0, 0, 0];
  function progress(bytes = 0) {
    done += bytes;
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(new Error("The download has stalled.")), STALLED);
    if (performance.now() - told < 100) return;
    told = performance.now();
    report({ doing: "fetching", done, total });
  }
  progress();
  const downloads = wanted.map(async ([name, { path, size }]) => {
    const response = await fetch(address(path), { signal: stop.signal });
    if (!response.ok || !response.body) throw new Error(`The host answered ${response.status} for ${name}.`);
    const [reader, bytes] = [response.body.getReader(), new Uint8Array(size)];
    let filled = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      if (filled + chunk.value.length <= size) bytes.set(chunk.value, filled);
      filled += chunk.value.length;
      progress(chunk.value.length);
    }
    if (filled !== size) throw new Error(`${name} did not arrive whole.`);
    return /** @type {const} */ ([name, bytes]);
  });
  return Object.fromEntries(await Promise.all(downloads).finally(() => clearTimeout(timer)));
}

/** The files of a tar. Bowers is not run from a zip, since a snapshot cannot hold one open. @param {Uint8Array} tar */
function* entries(tar) {
  const decoder = new TextDecoder();
  for (let at = 0; tar[at]; ) {
    const [path, octal] = [0, 124].map((field) => decoder.decode(tar.subarray(at + field, tar.indexOf(0, at + field))));
    const size = Number.parseInt(octal, 8);
    yield/** @type {const} */ ([path, tar.subarray(at + 512, at + 512 + size)]);
    at += 512 * (1 + Math.ceil(size / 512));
  }
}

/** Pyodide fetches its own parts, and if they will not compile it logs that and waits for ever. So it is handed
 * the bytes that are here already, and the promise given back rejects in that case.
 * @param {Record<string, Uint8Array<ArrayBuffer>>} files @returns {Promise<never>} */
function supply(files) {
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(files[String(url).split("/").at(-1) ?? ""], { headers });
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (_, imports) => {
      const instance = WebAssembly.instantiate(files["pyodide.asm.wasm"], imports);
      instance.catch(reject);
      return instance;
    };
    self.addEventListener("unhandledrejection", (event) => reject(event.reason), { once: true });
  });
}

/** Gives `bowers.hosts.offline.worker`. @param {(progress: Progress) => void} report @returns {Promise<any>} */
export async function startPython(report) {
  /** @type {Parts} */
  const parts = await (await fetch(new URL("parts.json", import.meta.url))).json();
  const key = `${parts["pyodide.js"].path} ${parts["bowers.bin"].path} ${STEPS}`;
  const [{ loadPyodide }, { default: createModule }, files, memory] = await Promise.all([
    import(address(parts["pyodide.js"].path)),
    import(address(parts["pyodide.asm.js"].path)),
    download(parts, report),
    snapshot
      .get(key)
      .then((blob) => blob?.arrayBuffer())
      .catch(() => undefined),
  ]);
  report(memory ? { doing: "starting", done: 1, total: 2 } : { doing: "unpacking", done: 1, total: STEPS.length + 3 });

  /** The compiled module is linked before Python starts, so that it lies at the same address every time.
   * @param {any} settings */
  async function createPyodideModule(settings) {
    /** @param {any} module */
    function install({ FS }) {
      for (const [path, bytes] of entries(files["bowers.bin"])) {
        FS.mkdirTree(`/lib/app/${path.slice(0, path.lastIndexOf("/"))}`);
        FS.writeFile(`/lib/app/${path}`, bytes, { canOwn: true });
      }
      for (const name of ["libraries.zip", "pydantic_core.wasm"])
        FS.writeFile(`/lib/${name}`, files[name], { canOwn: true });
    }
    const module = await createModule({ ...settings, dynamicLibraries: [CORE], preRun: [...settings.preRun, install] });
    if (memory) module.growMemory(memory.byteLength);
    return module;
  }

  try {
    const failure = supply(files);
    const settings = {
      indexURL: address(""),
      env: { PYDANTIC_DISABLE_PLUGINS: "1", PYTHONDONTWRITEBYTECODE: "1" },
      _makeSnapshot: !memory,
      _loadSnapshot: memory,
    };
    const pyodide = await Promise.race([failure, loadPyodide({ ...settings, createPyodideModule })]);
    if (!memory) {
      for (const [done, step] of STEPS.entries()) {
        report({ doing: "unpacking", done: done + 3, total: STEPS.length + 3 });
        pyodide.runPython(step);
      }
      // Without room for it, every start is slow and nothing else is lost.
      await snapshot.put(key, new Blob([pyodide.makeMemorySnapshot()])).catch(console.warn);
    }
    return pyodide.pyimport("bowers.hosts.offline.worker");
  } catch (error) {
    // The snapshot may be at fault, and the next try makes another.
    if (memory) await snapshot.clear();
    throw error;
  }
}
