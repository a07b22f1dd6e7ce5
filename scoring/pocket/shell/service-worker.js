// Serves the shell and Python's files from the cache, and passes the app's requests to the shell that runs it.
// The build puts release.js before this. Python cannot live here: the browser ends this worker when idle.
const APP = `${SCOPE}app/`;
const isShell = ({ url }) => [SCOPE, `${SCOPE}index.html`].includes(url.split(/[?#]/)[0]);

// A first visit fetches the rest itself, with progress. A new version is not installed until it is whole.
async function install() {
  for (const stage of registration.active ? ["shell", "first", "later"] : ["shell"]) {
    while ((await downloads.missing(stage)).length) await downloads.fetch(stage);
  }
}

async function forgetOldFiles() {
  if (registration.installing || registration.waiting) return;
  const cache = await downloads.openCache();
  const current = Object.values(RELEASE.files).map(({ path }) => SCOPE + path);
  for (const { url } of await cache.keys()) if (!current.includes(url)) await cache.delete(url);
}

// Each open shell is asked, and only the one that has the book says yes.
function askShell(shell, request) {
  const { port1, port2 } = new MessageChannel();
  shell.postMessage(request, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => (data ? resolve(data) : reject());
  });
}

async function askApp(request) {
  const { method, url, mode } = request;
  const asked = { method, url, navigates: mode === "navigate", headers: [...request.headers] };
  const [body, windows] = await Promise.all([request.arrayBuffer(), clients.matchAll()]);
  const reply = await Promise.any(windows.filter(isShell).map((shell) => askShell(shell, { ...asked, body })));
  const { status } = reply;
  const headers = new Headers(reply.headers);
  if (status >= 301 && headers.has("Location")) return Response.redirect(new URL(headers.get("Location"), url), status);
  const response = new Response([204, 205, 304].includes(status) ? null : reply.body, { status, headers });
  // Styles and scripts are cached, so that a launch can show a page before Python starts.
  if (url.startsWith(`${APP}static/`) && headers.get("Cache-Control")?.includes("immutable")) {
    await (await downloads.openCache()).put(url, response.clone()).catch(() => {});
  }
  return response;
}

// The shell's own files, and the styles and scripts of a first visit's pages, travel as one pack.
let shellPack;
async function fromShellPack(path) {
  shellPack ??= downloads.filesOf(await (await downloads.read("shell")).arrayBuffer());
  return shellPack.has(path) ? downloads.asResponse(path, shellPack.get(path)) : null;
}

async function answer(request) {
  const { url } = request;
  const path = isShell(request) ? "index.html" : url.slice(SCOPE.length);
  if (path === "licences.txt") return downloads.read(path);
  if (!url.startsWith(APP) || url.startsWith(`${APP}static/`)) {
    const file = (await fromShellPack(path).catch(() => null)) ?? (await downloads.cached(path));
    return file ?? (url.startsWith(APP) ? askApp(request) : fetch(request));
  }
  // A page that is opened outside the frame has no Python behind it.
  if (request.destination === "document") return Response.redirect(`${SCOPE}#${url.slice(APP.length - 1)}`, 303);
  return askApp(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(forgetOldFiles().then(() => clients.claim())));
addEventListener("message", (event) => event.waitUntil(event.data === "take over" ? skipWaiting() : clients.claim()));
addEventListener("fetch", (event) => {
  const { url } = event.request;
  if (url.startsWith(SCOPE) && !/^(pieces\/|host\.json)/.test(url.slice(SCOPE.length))) {
    event.respondWith(answer(event.request));
  }
});
