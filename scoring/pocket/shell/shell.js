// The shell: it owns the worker that runs Python, and stands between that worker and the frame's requests.
import "./release.js";
import "./downloads.js";
import * as frame from "./frame.js";
import { offerToSend } from "./host.js";
import { $, APP, cover, offer, SCOPE, sayReady, showFailure } from "./screen.js";
import { readOpening } from "./store.js";
import { comeUnderWorker, fetchStage, lookForNewVersion, takeNewVersion } from "./versions.js";

let python;
let ended = false;
// The page that was kept for this launch. It is good only until something may have changed the book.
let opening;
let navigations = 0;
let pythonExists;
const whenPythonExists = new Promise((resolve) => {
  pythonExists = resolve;
});

function end() {
  ended = true;
  python?.terminate();
  frame.close();
}

function fail(failure) {
  if (ended) return;
  end();
  showFailure(failure);
}

// The tab that was opened last has the book.
const takeBook = () =>
  new Promise((taken) => {
    const hold = () => new Promise(() => taken());
    navigator.locks.request(`qaid-pocket:${SCOPE}`, { steal: true }, hold).catch((error) => {
      if (error.name !== "AbortError") return fail({ name: error.name, text: error.message });
      end();
      cover("elsewhere");
    });
  });

async function ask(request) {
  await whenPythonExists;
  const { port1, port2 } = new MessageChannel();
  python.postMessage(request, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

// A phone shows no PDF in a frame, so a file is handed over and the page stays as it is.
async function navigate(request) {
  if (request.method === "GET" && request.url.split("#")[0] === opening?.url) return opening.page;
  opening = null;
  $("busy").hidden = !++navigations;
  const reply = await ask(request);
  $("busy").hidden = !--navigations;
  const headers = new Headers(reply.headers);
  const type = headers.get("Content-Type") ?? "text/html";
  if (reply.status !== 200 || type.startsWith("text/html")) return reply;
  const named = headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  offer(new File([reply.body], named ?? new URL(request.url).pathname.split("/").pop(), { type }));
  return frame.isBlank() ? { status: 303, headers: [["Location", `${APP}/`]] } : { status: 204, headers: [] };
}

async function relay({ data: request, ports: [port] }) {
  if (!port || ended) return port?.postMessage(null);
  if (request.method !== "GET") {
    opening = null;
    keepForGood();
  }
  port.postMessage(await (request.navigates ? navigate(request) : ask(request)));
}

// Asked once there is something to keep, since some browsers put the question to the user.
let askedToKeep = false;
function keepForGood() {
  if (!askedToKeep) navigator.storage?.persist?.().catch(() => {});
  askedToKeep = true;
}

function startPython() {
  python = new Worker(new URL("python.js", import.meta.url), { type: "module" });
  python.onerror = (error) => fail({ text: error.message ?? "The worker did not load" });
  pythonExists();
  return new Promise((started) => {
    python.onmessage = ({ data }) => (data.failed ? fail(data.failed) : started());
  });
}

async function firstPage() {
  const kept = await readOpening();
  if (kept?.version === RELEASE.version && Date.now() / 1000 < (kept.until ?? Infinity)) opening = kept;
  const asked = frame.pageAskedFor() ?? opening?.url;
  if (asked) return asked;
  return new URL(JSON.parse(new TextDecoder().decode((await ask({ url: `${APP}/opening` })).body)).url, APP).href;
}

async function launch() {
  navigator.serviceWorker.onmessage = relay;
  await takeBook();
  await takeNewVersion();
  await comeUnderWorker();
  // The host may have changed to a new version halfway, and dropped this one's pieces.
  await fetchStage("first", "fetching", () => lookForNewVersion().then(takeNewVersion));
  if (ended) return;
  const started = startPython();
  const page = await firstPage();
  if (ended) return;
  frame.show(page);
  await started;
  document.documentElement.dataset.started = "";
  try {
    await fetchStage("later", "finishing", lookForNewVersion);
  } catch (error) {
    if (error.name !== "QuotaExceededError") throw error;
    // Play needs none of what is missing.
    $("finishing").hidden = true;
    $("no-room").hidden = false;
    return;
  }
  python.postMessage("downloaded");
  sayReady();
  document.documentElement.dataset.whole = "";
  await lookForNewVersion();
}

frame.onEachPage((atHome) => {
  cover(null);
  if (atHome) offerToSend(ask);
});
addEventListener("online", () => offerToSend(ask));
// A page that comes back from the browser's memory may have lost the book meanwhile.
addEventListener("pageshow", (event) => event.persisted && location.reload());
$("use-here").onclick = () => location.reload();
launch().catch((error) => fail({ name: error.name, text: error.message }));
