// What localStorage holds of a match: the hand being entered, and those that wait. A browser writes that to disk
// seconds later, so a kill would lose a waiting hand, or put a saved one back in the form. A copy goes by the book.
import { APP, remember, remembered } from "./screen.js";
import { readFact, writeFact } from "./store.js";

const PREFIX = `qaid${new URL(APP).pathname}.`;
export const isNote = (key) => ["draft.", "outbox.", "pocket."].some((name) => key?.startsWith(PREFIX + name));
const notes = () => Object.entries(localStorage).filter(([key]) => isNote(key));

export const hasWaitingHands = () => notes().some(([key]) => key.startsWith(`${PREFIX}outbox.`));
export const note = (name) => JSON.parse(localStorage.getItem(`${PREFIX}pocket.${name}`));
export const setNote = (name, value) => localStorage.setItem(`${PREFIX}pocket.${name}`, JSON.stringify(value));

// Both places count the copies, which tells the later of the two. With no room for one, localStorage still has all.
export async function copyNotes() {
  const count = remembered("copies") + 1;
  remember("copies", count);
  await writeFact("notes", { count, notes: notes() }).catch(() => {});
}

export async function restoreNotes() {
  const copy = await readFact("notes");
  if (!copy || copy.count <= remembered("copies")) return;
  for (const [key] of notes()) localStorage.removeItem(key);
  for (const [key, text] of copy.notes) localStorage.setItem(key, text);
  remember("copies", copy.count);
}
