// The shell: it owns the worker that runs Python, and stands between that worker and the frame's requests.
import "./release.js";
import "./downloads.js";
import { begun, Early, NOTHING, translated } from "./early.js";
import * as frame from "./frame.js";
import { offerToSend } from "./host.js";
import { navigate } from "./navigation.js";
import { copyNotes, restoreNotes } from "./notes.js";
import { advise, sayReady } from "./phone.js";
import { $, APP, cover, SCOPE, showFailure } from "./screen.js";
import { readOpening } from "./store.js";
import { comeUnderWorker, fetchStage, lookForNewVersion, pause, takeNewVersion } from "./versions.js";

// On a first visit the download waits for the first hand, but for no more milliseconds than this.
const HEAD_START = 4000;
const RETRY = 5000;

// A promise with its own `resolve`.
function signal() {
  let resolve;
  const promise = new Promise((done) => {
    resolve = done;
  });
  return Object.assign(promise, { resolve });
}

const [pythonWanted, pythonExists, pythonFailed] = [signal(), signal(), signal()];
let python;
let ended = false;
// What answers in Python's place on a first visit, and the navigation that is waiting for Python meanwhile.
let early;
let wanted;
let handingOver;
// The page that was kept for this launch. It is good only until something may have changed the book.
let opening;
// Python's last word on the book.
let book;
let navigations = 0;

function end() {
  ended = true;
  python?.terminate();
  frame.close();
}

// Before there is a book, the match can go on without Python.
function fail(failure) {
  if (ended) return;
  if (early) python?.terminate();
  else end();
  pythonFailed.resolve(false);
  showFailure(failure);
}

// The tab that was opened last has the book.
const takeBook = () =>
  new Promise((taken) => {
    const hold = () => new Promise(() => taken());
    navigator.locks.request(`qaid-pocket:${SCOPE}`, { steal: true }, hold).catch((error) => {
      if (error.name !== "AbortError") return fail(error);
      end();
      cover("elsewhere");
    });
  });

async function ask(request) {
  await pythonExists;
  const { port1, port2 } = new MessageChannel();
  python.postMessage(request, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

async function askForPage(request) {
  if (request.method === "GET" && request.url.split("#")[0] === opening?.url) return opening.page;
  opening = null;
  $("busy").hidden = !++navigations;
  const reply = await ask(request);
  $("busy").hidden = !--navigations;
  return reply;
}

async function answerEarly(request) {
  const { notYet } = early;
  const reply = await early.answer(request);
  if (reply) return reply;
  const headers = new Headers(request.headers);
  const isTapped = request.navigates || headers.get("HX-Target")?.endsWith("panel");
  if (isTapped || request.method !== "GET") pythonWanted.resolve();
  if (isTapped) {
    wanted = request.navigates ? request : null;
    cover($("reason").textContent ? "failed" : "starting");
  }
  return request.navigates || headers.has("HX-Request") ? NOTHING : notYet;
}

async function relay({ data: request, ports: [port] }) {
  if (!port || ended) return port?.postMessage(null);
  if (request.method !== "GET") {
    opening = null;
    keepForGood();
    // The emptied form is stored before its hand is.
    await copyNotes();
  }
  await handingOver;
  if (early) port.postMessage(await answerEarly(request));
  else
    port.postMessage(await (request.navigates ? navigate(translated(request), askForPage) : ask(translated(request))));
}

// Asked once there is something to keep, since some browsers put the question to the user.
let askedToKeep = false;
function keepForGood() {
  if (!askedToKeep) navigator.storage?.persist?.().catch(() => {});
  askedToKeep = true;
}

function showNotices() {
  advise(book, frame.isAtHome());
  if (frame.isAtHome()) offerToSend(book, ask);
}

function startPython() {
  const started = signal();
  python = new Worker(new URL("python.js", import.meta.url), { type: "module" });
  python.onerror = (error) => fail({ message: error.message ?? "The worker did not load" });
  python.onmessage = ({ data }) => {
    if (data.failed) return fail(data.failed);
    started.resolve();
    book = data.book ?? book;
    showNotices();
  };
  pythonExists.resolve();
  return started;
}

// Requests wait meanwhile, so that no match is begun that Python has not been told of.
async function handOver() {
  const hasPlayed = begun().length > 0;
  while (early) {
    handingOver = Promise.race([early.handOver(ask), pythonFailed]).then((isDone) => {
      if (isDone) early = null;
    });
    await handingOver;
    if (early) await pause(RETRY);
  }
  if (ended) return;
  if (wanted?.method === "POST") {
    const { headers } = await navigate(translated(wanted), askForPage);
    wanted = { url: new URL(new Headers(headers).get("Location") ?? `${APP}/`, APP).href };
  }
  if (!frame.isBlank()) cover(null);
  if (wanted) frame.go(wanted.url);
  else if (hasPlayed && frame.isAtHome()) frame.show(`${APP}/`);
  delete document.body.dataset.early;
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
  await Promise.all([comeUnderWorker(), restoreNotes()]);
  addEventListener("storage", () => ended || copyNotes());
  early = await Early.open();
  if (early && !ended) {
    document.body.dataset.early = "";
    frame.show(frame.pageAskedFor() ?? early.firstPage);
    if (!begun().length) await Promise.race([pythonWanted, pause(HEAD_START)]);
  }
  // The host may have changed to a new version halfway, and dropped this one's pieces.
  await fetchStage("first", () => lookForNewVersion().then(takeNewVersion));
  if (ended) return;
  const started = startPython();
  const page = !early && (await firstPage());
  if (ended) return;
  if (page) frame.show(page);
  await started;
  if (early) await handOver();
  document.documentElement.dataset.started = "";
  try {
    await fetchStage("later", lookForNewVersion);
  } catch (error) {
    if (error.name !== "QuotaExceededError") throw error;
    // Play needs none of what is missing.
    $("no-room").hidden = false;
    return;
  }
  python.postMessage("downloaded");
  sayReady();
  document.documentElement.dataset.whole = "";
  await lookForNewVersion();
}

frame.onEachPage(() => {
  cover(null);
  $("steps").open = false;
  showNotices();
});
$("go-back").onclick = () => {
  wanted = null;
  if (frame.isBlank()) frame.show(early.firstPage);
  else cover(null);
};
addEventListener("online", showNotices);
// A page that comes back from the browser's memory may have lost the book meanwhile.
addEventListener("pageshow", (event) => event.persisted && location.reload());
$("use-here").onclick = () => location.reload();
launch().catch(fail);
