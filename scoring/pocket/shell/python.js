// The worker that runs the app. It answers one request at a time, and never before its changes are stored.
import "./release.js";
import "./downloads.js";
import { Book, FOLDER, readBook } from "./book.js";
import { forgetSnapshot, startInterpreter } from "./interpreter.js";
import { readPacks, unpack } from "./packs.js";
import { writeOpening } from "./store.js";

const SCOPE = new URL("..", import.meta.url).href;
let book;
let answer;
let takeBack;
let openingTimer;

function fail(error) {
  const failed = { name: error.name, message: String(error.message ?? error).slice(-600) };
  // The next try starts from nothing.
  forgetSnapshot().finally(() => postMessage({ failed }));
}

async function start() {
  const [pyodide, stored] = await Promise.all([startInterpreter(readPacks(SCOPE)), readBook()]);
  book = new Book(pyodide.FS, stored);
  const starting = pyodide.pyimport("scoring.pocket.starting");
  [answer, takeBack] = starting.start(FOLDER, `${SCOPE}app`, (module) => unpack(pyodide.FS, module));
  // A new or migrated book is stored now, together with the copy of the old one.
  await book.save();
  postMessage({ started: true });
  keepOpeningSoon();
}

async function reply({ method = "GET", url, headers = [], body = [] }) {
  const asked = [method, url, JSON.stringify(headers)];
  let answered = answer(...asked, new Uint8Array(body));
  try {
    if (await book.save()) keepOpeningSoon();
  } catch (error) {
    book.restore(await readBook());
    const refusal = takeBack(...asked, error.name === "QuotaExceededError" ? "pocket_full" : "pocket_not_stored");
    // Reading goes on, so that a full phone can still give its backup.
    if (method !== "GET") answered = refusal;
  }
  return { status: answered[0], headers: answered[1], body: answered[2] };
}

async function keepOpening() {
  const opening = JSON.parse(new TextDecoder().decode((await reply({ url: `${SCOPE}app/opening` })).body));
  postMessage({ book: opening });
  const url = new URL(opening.url, SCOPE).href;
  const page = await reply({ url });
  if (page.status !== 200) return;
  await writeOpening(book.generation, { ...opening, url, page, version: RELEASE.version }).catch(() => {});
}

function keepOpeningSoon() {
  clearTimeout(openingTimer);
  openingTimer = setTimeout(() => inTurn(keepOpening), 500);
}

// After a failure outside the app's own handling, nothing more is answered: memory may no longer match the store.
let turn = start();
turn.catch(fail);
function inTurn(work) {
  turn = turn.then(work);
  turn.catch(fail);
}

addEventListener("message", ({ data, ports: [port] }) => {
  inTurn(async () => (data === "downloaded" ? readPacks(SCOPE) : port.postMessage(await reply(data))));
});
