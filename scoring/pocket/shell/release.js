// A release's files, and their way into the browser's cache. The shell and all its workers share this script.
// The build puts RELEASE and fzstd before it.
self.SCOPE = new URL(".", location).href.replace(`shell-${RELEASE.version}/`, "");

const TYPES = {
  html: "text/html; charset=utf-8",
  txt: "text/plain; charset=utf-8",
  js: "text/javascript",
  mjs: "text/javascript",
  css: "text/css",
  svg: "image/svg+xml",
  png: "image/png",
  wasm: "application/wasm",
};

// The cache of a hosted Qaid, and of any other pocket at this origin, has another name.
const openCache = () => caches.open(`qaid-pocket:${new URL(SCOPE).pathname}`);
const cached = async (path) => (await openCache()).match(SCOPE + path);
const asResponse = (path, data) =>
  new Response(data, { headers: { "Content-Type": TYPES[path.split(".").pop()] ?? "application/octet-stream" } });

// A captive portal answers too, so only the hash shows that this is what was asked for.
async function store(path, data, wanted) {
  const hash = [...new Uint8Array(await crypto.subtle.digest("SHA-256", data))];
  const hex = hash.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (!hex.startsWith(wanted)) throw new Error(`What arrived is not ${path}`);
  await (await openCache()).put(SCOPE + path, asResponse(path, data));
  return data;
}

// Pieces that arrived before a failure are kept for the next try.
async function fetchFile(file, onBytes = () => {}) {
  const pieces = [];
  for (const hash of file.pieces) {
    const path = `pieces/${hash}`;
    const reply =
      (await cached(path)) ?? (await fetch(SCOPE + path, { signal: AbortSignal.timeout(120_000), cache: "no-store" }));
    pieces.push(await store(path, await reply.arrayBuffer(), hash));
    onBytes(pieces.at(-1).byteLength);
  }
  await store(file.path, fzstd.decompress(new Uint8Array(await new Blob(pieces).arrayBuffer())), file.hash);
  for (const hash of file.pieces) await (await openCache()).delete(`${SCOPE}pieces/${hash}`);
}

self.downloads = {
  openCache,
  cached,
  asResponse,

  async missing(stage) {
    const here = new Set((await (await openCache()).keys()).map(({ url }) => url));
    return Object.values(RELEASE.files).filter((file) => file.stage === stage && !here.has(SCOPE + file.path));
  },

  // Fetches three files at a time. `onBytes` hears of each piece.
  async fetch(stage, onBytes) {
    const left = await this.missing(stage);
    const takeTurns = async () => {
      while (left.length) await fetchFile(left.shift(), onBytes);
    };
    const failed = (await Promise.allSettled([takeTurns(), takeTurns(), takeTurns()])).find((each) => each.reason);
    if (failed) throw failed.reason;
  },

  // It is fetched if it has not come yet, or if the browser has emptied the cache.
  async read(name) {
    const file = RELEASE.files[name];
    if (!(await cached(file.path))) await fetchFile(file);
    return cached(file.path);
  },

  // A pack is the length of its list, the list of its files' names and sizes in JSON, and then the files.
  filesOf(pack) {
    let at = 4 + new DataView(pack).getUint32(0);
    const files = new Map();
    for (const [name, size] of JSON.parse(new TextDecoder().decode(new Uint8Array(pack, 4, at - 4)))) {
      files.set(name, new Uint8Array(pack, at, size));
      at += size;
    }
    return files;
  },
};
