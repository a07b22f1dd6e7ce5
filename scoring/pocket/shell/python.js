// The worker that runs the app. It answers one request at a time, and never before its changes are stored.
import "./release.js";
import { Book, FOLDER, readBook } from "./book.js";
import { forgetSnapshot, startInterpreter } from "./interpreter.js";
import { findPacks, unpack } from "./packs.js";
import { writeFact } from "./store.js";

let book;
let app;
let openingTimer;

function fail(error) {
  const failed = { name: error.name, message: String(error.message ?? error).slice(-600) };
  // The next try starts from nothing.
  forgetSnapshot().finally(() => postMessage({ failed }));
}

async function start() {
  const [pyodide, stored] = await Promise.all([startInterpreter(), readBook()]);
  book = new Book(pyodide.FS, stored);
  app = pyodide.pyimport("scoring.pocket.starting").start(FOLDER, `${SCOPE}app`, (name) => unpack(pyodide.FS, name));
  // A new or migrated book is stored now, together with the copy of the old one.
  await book.save();
  postMessage({});
  keepOpeningSoon();
}

async function reply({ method = "GET", url, headers = [], body = [] }) {
  await findPacks();
  const asked = [method, url, JSON.stringify(headers), new Uint8Array(body)];
  let answer = app(...asked);
  try {
    if (await book.save()) keepOpeningSoon();
  } catch (error) {
    book.restore(await readBook());
    const refusal = app(...asked, error.name === "QuotaExceededError" ? "pocket_full" : "pocket_not_stored");
    // Reading goes on, so that a full phone can still give its backup.
    if (method !== "GET") answer = refusal;
  }
  return { status: answer[0], headers: answer[1], body: answer[2] };
}

// Tells the shell of the book, and stores the page that the next launch shows while Python starts.
async function keepOpening() {
  const opening = JSON.parse(new TextDecoder().decode((await reply({ url: `${SCOPE}app/opening` })).body));
  postMessage({ book: opening });
  const page = await reply({ url: opening.url });
  const drawn = { ...opening, page, version: RELEASE.version, generation: book.generation };
  if (page.status === 200) await writeFact("opening", drawn).catch(() => {});
}

function keepOpeningSoon() {
  clearTimeout(openingTimer);
  openingTimer = setTimeout(() => inTurn(keepOpening), 500);
}

// After a failure outside the app's own handling, nothing more is answered: memory may no longer match the store.
let turn = Promise.resolve();
function inTurn(work) {
  turn = turn.then(work);
  turn.catch(fail);
}

inTurn(start);
self.onmessage = ({ data, ports: [port] }) => inTurn(async () => port.postMessage(await reply(data)));
