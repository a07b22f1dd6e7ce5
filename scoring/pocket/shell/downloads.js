// Fetches a release's files into the browser's cache. The shell and the service worker share this script.
// The build puts fzstd before it.
self.Downloads = class {
  constructor(scope) {
    this.scope = scope;
  }

  // The cache of a hosted Qaid, and of any other pocket at this origin, has another name.
  open() {
    return caches.open(`qaid-pocket:${new URL(this.scope).pathname}`);
  }

  // A pack is the length of its list, the list of its files' names and sizes in JSON, and then the files.
  static filesOf(pack) {
    let at = 4 + new DataView(pack).getUint32(0);
    const files = new Map();
    for (const [name, size] of JSON.parse(new TextDecoder().decode(new Uint8Array(pack, 4, at - 4)))) {
      files.set(name, new Uint8Array(pack, at, size));
      at += size;
    }
    return files;
  }

  // The files of one of the shell's packs. It is fetched again if the browser has emptied the cache.
  async unpacked(role) {
    const path = this.scope + Object.keys(RELEASE.files).find((path) => RELEASE.files[path].role === role);
    const cache = await this.open();
    const pack = (await cache.match(path)) ?? (await this.fetch(["shell"]).then(() => cache.match(path)));
    return Downloads.filesOf(await pack.arrayBuffer());
  }

  async missing(...stages) {
    const kept = new Set((await (await this.open()).keys()).map(({ url }) => url));
    const wanted = Object.entries(RELEASE.files).filter(([, file]) => stages.includes(file.stage));
    return wanted.filter(([path]) => !kept.has(this.scope + path));
  }

  // Pieces that arrived before a failure are kept for the next try. `onBytes` hears of each piece.
  async fetch(stages, onBytes = () => {}) {
    const cache = await this.open();
    const left = await this.missing(...stages);
    const takeTurns = async () => {
      while (left.length) await this.fetchFile(cache, left.shift(), onBytes);
    };
    const failed = (await Promise.allSettled([takeTurns(), takeTurns(), takeTurns()])).find((each) => each.reason);
    if (failed) throw failed.reason;
  }

  async fetchFile(cache, [path, file], onBytes) {
    const pieces = [];
    for (const name of file.pieces) {
      pieces.push(await this.fetchPiece(cache, name));
      onBytes(pieces[pieces.length - 1].byteLength);
    }
    const whole = fzstd.decompress(new Uint8Array(await new Blob(pieces).arrayBuffer()));
    await this.check(whole, file.hash);
    await cache.put(this.scope + path, new Response(whole, { headers: { "Content-Type": this.typeOf(path) } }));
    for (const name of file.pieces) await cache.delete(`${this.scope}pieces/${name}`);
  }

  async fetchPiece(cache, name) {
    const url = `${this.scope}pieces/${name}`;
    const kept = await cache.match(url);
    if (kept) return kept.arrayBuffer();
    const data = await (await fetch(url, { cache: "no-store", signal: AbortSignal.timeout(120_000) })).arrayBuffer();
    // A captive portal answers too, so only the hash shows that this is the piece.
    await this.check(data, name);
    await cache.put(url, new Response(data));
    return data;
  }

  async check(data, wanted) {
    const hash = [...new Uint8Array(await crypto.subtle.digest("SHA-256", data))];
    const hex = hash.map((byte) => byte.toString(16).padStart(2, "0")).join("");
    if (!hex.startsWith(wanted)) throw new Error(`What arrived is not ${wanted}`);
  }

  typeOf(path) {
    const types = {
      html: "text/html; charset=utf-8",
      txt: "text/plain; charset=utf-8",
      js: "text/javascript",
      mjs: "text/javascript",
      css: "text/css",
      svg: "image/svg+xml",
      woff2: "font/woff2",
      png: "image/png",
      wasm: "application/wasm",
      webmanifest: "application/manifest+json",
    };
    return types[path.split(".").pop()] ?? "application/octet-stream";
  }
};
