// The shell: it owns the worker that runs Python, and stands between that worker and the frame's requests.
import "./release.js";
import { begun, Early, handOver, sendWaitingHands, withRealToken } from "./early.js";
import * as frame from "./frame.js";
import { offerToSend } from "./host.js";
import { NOTHING, navigate } from "./navigation.js";
import { copyNotes, isNote, restoreNotes } from "./notes.js";
import { advise, untilUnderstood } from "./phone.js";
import { $, APP, cover, showFailure } from "./screen.js";
import { readFact } from "./store.js";
import { comeUnderWorker, fetchStage, lookForNewVersion, takeNewVersion } from "./versions.js";

// On a first visit the download waits for the first hand, or until the player has paused for so many milliseconds.
const PAUSE = 5000;

// A promise with its own `resolve`.
function signal() {
  let resolve;
  const promise = new Promise((done) => {
    resolve = done;
  });
  return Object.assign(promise, { resolve });
}

const [pythonWanted, pythonStarted, pythonFailed] = [signal(), signal(), signal()];
let python;
let ended = false;
// What answers in Python's place on a first visit, and the navigation that is waiting for Python meanwhile.
let early;
let wanted;
let handingOver;
// The page that was stored for this launch. It is good only until something may have changed the book.
let opening;
// Python's last word on the book.
let book;
let askedToPersist = false;
let navigations = 0;
let pauseTimer;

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
  pythonFailed.resolve();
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
  await pythonStarted;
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

const answer = (request) => (request.navigates ? navigate(request, askForPage) : ask(request));

async function answerEarly(request) {
  // With no room to note a match, the request waits for Python, which says so.
  const reply = await early.answer(request).catch(() => null);
  if (reply) return reply;
  const headers = new Headers(request.headers);
  const isTapped = request.navigates || headers.get("HX-Target")?.endsWith("panel");
  if (isTapped || request.method !== "GET") pythonWanted.resolve();
  if (isTapped) {
    wanted = request.navigates ? request : null;
    cover($("reason").textContent ? "failed" : "starting");
  }
  return request.navigates || headers.has("HX-Request") ? NOTHING : early.notYet;
}

async function relay({ data: request, ports: [port] }) {
  if (!port || ended) return port?.postMessage(null);
  if (request.method !== "GET") {
    opening = null;
    // Asked once there is something to keep, since some browsers put the question to the user.
    if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
    askedToPersist = true;
    // The emptied form is stored before its hand is.
    await copyNotes();
  }
  await handingOver;
  port.postMessage(await (early ? answerEarly(request) : answer(withRealToken(request))));
}

function showNotices() {
  advise(book);
  if (frame.isAtHome()) offerToSend(book, ask);
}

function startPython() {
  python = new Worker(new URL("python.js", import.meta.url), { type: "module" });
  python.onerror = (error) => fail({ message: error.message ?? "The worker did not load" });
  python.onmessage = ({ data }) => {
    if (data.failed) return fail(data.failed);
    pythonStarted.resolve();
    book = data.book ?? book;
    showNotices();
  };
}

function waitForPause() {
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(pythonWanted.resolve, PAUSE);
}

async function playEarly() {
  early = await Early.open();
  document.body.dataset.early = "";
  frame.show(frame.pageAskedFor() ?? early.firstPage);
  if (!begun().length) await pythonWanted;
}

async function leaveEarly() {
  const matches = begun().length;
  const handedOver = handOver(ask).then(() => {
    early = null;
  });
  // Requests wait meanwhile, so that no match is begun that Python has not been told of.
  handingOver = Promise.race([handedOver.catch(() => {}), pythonFailed]);
  await handedOver;
  // Or a backup, a printout or the referee would lack them.
  if (wanted || matches > 1) await sendWaitingHands();
  const posted = wanted?.method === "POST" && (await answer(withRealToken(wanted)));
  if (!frame.isBlank()) cover(null);
  if (wanted) frame.go(posted ? new URL(new Headers(posted.headers).get("Location") ?? `${APP}/`, APP) : wanted.url);
  else if (matches && frame.isAtHome()) frame.show(`${APP}/`);
  delete document.body.dataset.early;
}

async function showFirstPage(generation) {
  const stored = await readFact("opening");
  const isCurrent = stored?.version === RELEASE.version && stored.generation === generation;
  if (isCurrent && Date.now() / 1000 < (stored.until ?? Infinity)) opening = stored;
  const askPython = async () => JSON.parse(new TextDecoder().decode((await ask({ url: `${APP}/opening` })).body)).url;
  frame.show(frame.pageAskedFor() ?? opening?.url ?? (await askPython()));
}

async function fetchTheRest() {
  await fetchStage("later", lookForNewVersion);
  untilUnderstood("ready");
  document.documentElement.dataset.whole = "";
  await lookForNewVersion();
}

async function launch() {
  navigator.serviceWorker.onmessage = relay;
  await takeBook();
  await takeNewVersion();
  const [contents] = await Promise.all([readFact("contents"), comeUnderWorker(), restoreNotes()]);
  if (!contents || begun().length) await playEarly();
  // The host may have changed to a new version halfway, and dropped this one's pieces.
  await fetchStage("first", () => lookForNewVersion().then(takeNewVersion));
  if (ended) return;
  startPython();
  await (early ? pythonStarted.then(leaveEarly) : showFirstPage(contents.generation));
  await pythonStarted;
  document.documentElement.dataset.started = "";
  // Play needs none of what is missing, and only a full store stops it coming.
  await fetchTheRest().catch(() => $("no-room").toggleAttribute("hidden", false));
}

frame.onEachPage(() => {
  cover(null);
  $("steps").open = false;
  showNotices();
  waitForPause();
});
$("go-back").onclick = () => {
  wanted = null;
  if (frame.isBlank()) frame.show(early.firstPage);
  else cover(null);
};
addEventListener("storage", ({ key }) => {
  if (ended || !isNote(key)) return;
  copyNotes().then(() => advise(book));
  waitForPause();
});
addEventListener("online", showNotices);
// A page that comes back from the browser's memory may have lost the book meanwhile.
addEventListener("pageshow", (event) => event.persisted && location.reload());
launch().catch(fail);
