// Serves the shell and Python's files from the cache, and passes the app's requests to the shell that runs it.
// The build puts RELEASE and downloads.js before this. Python cannot live here: the browser ends this worker when idle.
const SCOPE = registration.scope;
const APP = `${SCOPE}app/`;
const SHELL = `shell-${RELEASE.version}/`;
const LICENCES = Object.keys(RELEASE.files).find((path) => RELEASE.files[path].role === "licences");
const downloads = new Downloads(SCOPE);

// A first visit fetches the rest itself, with progress. A new version is not installed until it is whole.
async function install() {
  const stages = registration.active ? ["shell", "first", "later"] : ["shell"];
  while ((await downloads.missing(...stages)).length) await downloads.fetch(stages);
}

async function forgetOldFiles() {
  if (registration.installing || registration.waiting) return;
  const cache = await downloads.open();
  for (const { url } of await cache.keys()) {
    if (!(url.slice(SCOPE.length) in RELEASE.files)) await cache.delete(url);
  }
}

const isShell = ({ url }) => [SCOPE, `${SCOPE}index.html`].includes(url.split(/[?#]/)[0]);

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
  return new Response([204, 205, 304].includes(status) ? null : reply.body, { status, headers });
}

// Styles and scripts are kept once Python has served them, so that a launch can show a page before Python starts.
async function staticFile(request) {
  const cache = await downloads.open();
  const kept = await cache.match(request.url, { ignoreVary: true });
  if (kept) return kept;
  const response = await askApp(request);
  if (response.headers.get("Cache-Control")?.includes("immutable")) {
    await cache.put(request.url, response.clone()).catch(() => {});
  }
  return response;
}

// The shell's own files, and the styles and scripts of a first visit's pages, travel as one pack.
let shellPack;
async function fromShellPack(path) {
  shellPack ??= await downloads.unpacked("shell").catch(() => null);
  const data = shellPack?.get(path) ?? shellPack?.get(SHELL + path);
  return data && new Response(data, { headers: { "Content-Type": downloads.typeOf(path) } });
}

async function answer(request) {
  const { url } = request;
  const path = isShell(request) ? "index.html" : url.slice(SCOPE.length);
  if (url.startsWith(APP)) {
    // A page that is opened outside the frame has no Python behind it.
    if (request.destination === "document") return Response.redirect(`${SCOPE}#${url.slice(APP.length - 1)}`, 303);
    return url.startsWith(`${APP}static/`) ? ((await fromShellPack(path)) ?? staticFile(request)) : askApp(request);
  }
  const kept = async () => (await downloads.open()).match(SCOPE + (path === "licences.txt" ? LICENCES : path));
  return (await fromShellPack(path)) ?? (await kept()) ?? fetch(request);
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
