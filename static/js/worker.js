// The service worker keeps the table screens that were last open, as the server sent them, and their files.
// Any other page that cannot be reached gives way to the offline page. No page with a key is kept.
const FILES = new URL("..", location).pathname;
const ROOT = new URL(self.registration.scope).pathname;
const OFFLINE = `${ROOT}offline`;
const MOST_TABLES = 5;
const PATIENCE = 6000;

const isTable = (path) => /^m\/\w{32}$/.test(path.slice(ROOT.length));

// Pages, scripts and styles name the files that they need. Two scripts may name each other.
async function keepFiles(cache, text, base, met = new Set()) {
  const named = /["(]((?:\.\.?|[\w/-]*\/static)\/[\w./-]+\.(?:js|css|svg|woff2))/g;
  for (const [, name] of text.matchAll(named)) {
    const url = new URL(name, base);
    if (met.has(url.href)) continue;
    met.add(url.href);
    if (await cache.match(url, { ignoreVary: true })) continue;
    const response = await fetch(url);
    if (!response.ok) continue;
    await keepFiles(cache, await response.clone().text(), url, met);
    await cache.put(url, response);
  }
}

async function keepPage(path, response) {
  const html = await response.clone().text();
  if (!response.ok || response.redirected || !html.includes(FILES)) return;
  const cache = await caches.open(FILES);
  await keepFiles(cache, html, location);
  await cache.put(path, response);
  const tables = (await cache.keys()).filter(({ url }) => isTable(new URL(url).pathname));
  for (const old of tables.slice(0, -MOST_TABLES)) await cache.delete(old, { ignoreVary: true });
}

// An earlier release's copies stay until this one has a table of its own to open.
async function keep({ path, passed }) {
  await keepPage(OFFLINE, await fetch(OFFLINE));
  if (!isTable(path ?? "")) return;
  const cache = await caches.open(FILES);
  if (!passed || !(await cache.match(path, { ignoreVary: true }))) await keepPage(path, await fetch(path));
  const releases = (await caches.keys()).filter((name) => name.startsWith(`${ROOT}static/`));
  for (const release of releases) if (release !== FILES) await caches.delete(release);
}

async function copyOf(path) {
  const cache = await caches.open(FILES);
  return (await cache.match(path, { ignoreVary: true })) ?? caches.match(path, { ignoreVary: true });
}

async function open(event, path) {
  const copy = isTable(path) ? await copyOf(path) : undefined;
  const impatient = copy || path === ROOT;
  const patience = new Promise((done) => impatient && setTimeout(done, PATIENCE));
  const fresh = await Promise.race([fetch(event.request).catch(() => null), patience]);
  if (!fresh || (fresh.status >= 502 && impatient)) return copy ?? (await copyOf(OFFLINE)) ?? fresh ?? Response.error();
  if (!isTable(path)) return fresh;
  // The match is gone, or no longer this phone's.
  const gone = fresh.status === 404 || fresh.type === "opaqueredirect";
  const forget = async () => (await caches.open(FILES)).delete(path, { ignoreVary: true });
  event.waitUntil(gone ? forget() : keepPage(path, fresh.clone()).catch(() => {}));
  return fresh;
}

let keeping = Promise.resolve();

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("message", (event) => {
  keeping = keeping.then(() => keep(event.data)).catch(() => {});
  event.waitUntil(keeping);
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  // The pocket edition has a worker and a cache of its own.
  if (path.startsWith(`${ROOT}pocket/`)) return;
  if (path.startsWith(`${ROOT}static/`)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((copy) => copy ?? fetch(request)));
  } else if (request.mode === "navigate" && request.method === "GET") {
    event.respondWith(open(event, path));
  }
});
