// Starts Pyodide with the large libraries imported. The first launch of a version imports them and keeps a snapshot
// of Python's memory, which later launches restore in a fraction of the time. It holds nothing of the book.
// Snapshots are a private option of Pyodide, so this file alone uses them, and a launch can always do without.
import { findPacks, LIBRARY, unpack } from "./packs.js";

const SNAPSHOT = `${SCOPE}snapshot-${RELEASE.version}`;
// A snapshot is about 45 MB, and must not take the room that hands need.
const ROOM_NEEDED = 200e6;
// All are pure Python: a snapshot cannot hold a compiled extension.
const IMPORTED = `annotated_types babel.dates flask flask_sqlalchemy flask_wtf.csrf fractions referee.questions
  scoring.storage.evenings.starting scoring.wording.translator sqlalchemy.dialects.sqlite sqlite3`.split(/\s+/);
// The packs that those imports reach.
const UNPACKED = `annotated_types babel blinker click flask flask_sqlalchemy flask_wtf itsdangerous jinja2 markupsafe
  platformdirs scoring sqlalchemy typing_extensions werkzeug wtforms`.split(/\s+/);

const cache = downloads.openCache();
const fileFor = (name) => SCOPE + RELEASE.files[name].path;

// Pyodide only logs a failure to compile itself, and would then wait for ever.
const instantiate = WebAssembly.instantiateStreaming;
const notCompiled = new Promise((_, reject) => {
  WebAssembly.instantiateStreaming = (...given) =>
    instantiate(...given).catch((error) => new Promise(() => reject(error)));
});

async function load(snapshot) {
  const [{ loadPyodide }, { default: create }] = await Promise.all([
    import(fileFor("pyodide.mjs")),
    import(fileFor("pyodide.asm.mjs")),
  ]);
  const createPyodideModule = async (settings) => {
    const module = await create(settings);
    // Pyodide asks for a memory as large as the snapshot, but its build ignores that.
    if (settings.INITIAL_MEMORY > module.HEAP8.length) module.growMemory(settings.INITIAL_MEMORY);
    return module;
  };
  const indexURL = new URL(".", fileFor("pyodide.mjs")).href;
  const options = {
    indexURL,
    stdLibURL: fileFor("stdlib"),
    createPyodideModule,
    _loadSnapshot: snapshot,
    _makeSnapshot: !snapshot,
  };
  const [pyodide] = await Promise.all([Promise.race([loadPyodide(options), notCompiled]), findPacks()]);
  for (const module of UNPACKED) unpack(pyodide.FS, module);
  return pyodide;
}

// Pyodide would hold a snapshot for good. This frees it at once, in all but the oldest browsers.
const free = (buffer) => buffer.transfer?.(0);

async function keep(snapshot) {
  const { quota, usage } = await navigator.storage.estimate();
  if (quota - usage > ROOM_NEEDED) await (await cache).put(SNAPSHOT, new Response(snapshot));
  free(snapshot.buffer);
}

export const forgetSnapshot = async () => (await cache).delete(SNAPSHOT);

export async function startInterpreter() {
  const snapshot = (await (await cache).match(SNAPSHOT))?.arrayBuffer();
  const restored = snapshot && (await load(snapshot).catch(console.warn));
  if (restored) {
    free(await snapshot);
    restored.runPython("import random; random.seed()");
    return restored;
  }
  const pyodide = await load();
  pyodide.runPython(`import gc, sys; gc.disable(); sys.path.append("${LIBRARY}"); import ${IMPORTED.join(", ")}`);
  // The snapshot is taken at once, and written while the app starts.
  (async () => keep(pyodide.makeMemorySnapshot()))().catch(console.warn);
  return pyodide;
}
