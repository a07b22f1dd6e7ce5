// What the app's pages keep in localStorage: the hand being entered, and those that wait. A browser writes that to disk
// seconds later, so a kill would lose a waiting hand, or put a saved one back in the form. A copy goes by the book.
import { APP, remember, remembered } from "./screen.js";
import { readNotes, writeNotes } from "./store.js";

const PREFIX = `qaid${new URL(APP).pathname}.`;
const notes = () => new Map(Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX)));
// Both places count the copies, which tells the later of the two.
let count = 0;
// What the copy holds, if that is known.
let copied;
let copying = Promise.resolve();

export const note = (name) => JSON.parse(localStorage.getItem(`${PREFIX}pocket.${name}`));

// Returns whether there was room.
export function setNote(name, value) {
  try {
    localStorage.setItem(`${PREFIX}pocket.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export async function restoreNotes() {
  const stored = await readNotes();
  const here = remembered("copies") ?? 0;
  if (stored.count > here) {
    for (const key of notes().keys()) localStorage.removeItem(key);
    for (const [key, text] of stored.notes) localStorage.setItem(key, text);
    remember("copies", stored.count);
  }
  count = Math.max(stored.count, here);
  copied = stored.notes;
}

async function copy() {
  const now = notes();
  const keys = [...new Set([...now.keys(), ...(copied?.keys() ?? [])])];
  const changed = keys.filter((key) => now.get(key) !== copied?.get(key)).map((key) => [key, now.get(key)]);
  if (copied && !changed.length) return;
  const isWhole = !copied;
  copied = null;
  remember("copies", ++count);
  await writeNotes(count, changed, isWhole);
  copied = now;
}

// With no room for the copy, localStorage still has them.
export function copyNotes() {
  copying = copying.then(copy).catch(() => {});
  return copying;
}
