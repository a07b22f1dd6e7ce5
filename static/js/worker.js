// The service worker keeps the last sheets that were open, and their files. No page with a key is kept.
const FILES = new URL("..", location).pathname;
const SHEET = /^\/[mw]\/\w{32}(\/tv|\/flat)?$/;
const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'" };
const sheets = async (cache) => (await cache.keys()).filter(({ url }) => !url.includes(FILES));
let queue;

async function keepFiles(cache, text, base) {
  for (const [, name] of text.matchAll(/["(]((?:\.\.?|\/static)\/[\w./-]+\.(?:js|css|svg|woff2))/g)) {
    const url = new URL(name, base);
    if (await cache.match(url)) continue;
    await cache.add(url).catch(() => {});
    await keepFiles(cache, (await (await cache.match(url))?.text()) ?? "", url);
  }
}

async function keep([path, html]) {
  if (!SHEET.test(path) || !html.includes(FILES)) return;
  const cache = await caches.open(FILES);
  await keepFiles(cache, html, location);
  await cache.put(path, new Response(`<!doctype html>${html}`, { headers }));
  for (const old of (await sheets(cache)).slice(0, -5)) await cache.delete(old);
  for (const release of await caches.keys()) if (release !== FILES) await caches.delete(release);
}

async function reopen(request, path) {
  const cache = await caches.open(FILES);
  const last = (await sheets(cache)).at(-1);
  const copy = path === "/" ? last && Response.redirect(last.url) : await caches.match(path);
  const patience = new Promise((done) => copy && setTimeout(done, 6000));
  const fresh = await Promise.race([fetch(request).catch(() => {}), patience]);
  // The match is gone, or no longer this phone's.
  if (fresh?.status === 404 || fresh?.type === "opaqueredirect") await cache.delete(path);
  return fresh?.status < 500 ? fresh : (copy ?? fresh ?? Response.error());
}

oninstall = () => skipWaiting();
onmessage = (event) => event.waitUntil((queue = Promise.allSettled([queue]).then(() => keep(event.data))));
onfetch = (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (path.startsWith("/static/")) event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  else if (request.mode === "navigate" && request.method === "GET" && (path === "/" || SHEET.test(path))) event.respondWith(reopen(request, path));
};
