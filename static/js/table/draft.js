// The hand being entered. It is stored at every tap, so that a reload loses nothing.
import { hear, load, store, tell } from "../page.js";
import { id, state } from "./match.js";

const KEY = `draft.${id}`;
const blank = () => ({ facts: {}, typed: { a: "", b: "" }, mode: "", side: null, own: [] });

// `facts` are the hand's tapped fields and `typed` its numbers. `place` marks a correction of a saved hand,
// `mends` of a waiting one, and `beneath` is what it covers. `box` is the side whose box the scorer chose.
export let draft = load(KEY, blank());

export const editing = () => !!(draft.place || draft.mends);
export const isBlank = () => !editing() && !Object.keys(draft.facts).length && !draft.typed.a && !draft.typed.b;

export function keep() {
  // The revision is the one seen at the first tap: a hand saved elsewhere after that may be this one.
  if (isBlank()) delete draft.revision;
  else draft.revision ??= state().revision;
  store(KEY, isBlank() && !draft.mode && !draft.beneath ? null : draft);
}

export function finish() {
  draft = draft.beneath ?? blank();
  keep();
}

// Puts a whole hand into the form, over whatever was half typed.
export function takeUp(hand, more) {
  const { count, points, tricks, adjust, ...facts } = hand;
  if (tricks) delete facts.made;
  const numbers = count ?? points ?? tricks ?? adjust ?? {};
  const side = Object.keys(numbers)[0] ?? null;
  const typed = { a: String(numbers.a ?? ""), b: String(count && side === "a" ? "" : (numbers.b ?? "")) };
  const mode = adjust ? "adjust" : tricks ? "tricks" : points ? "points" : "";
  const beneath = editing() ? draft.beneath : isBlank() ? undefined : draft;
  draft = { ...blank(), facts, typed, mode, side, box: count && side, beneath, replaces: true, ...more };
  keep();
}

// Two tabs, or a page that Back brings up, hold one draft: a stale copy would be recorded again.
function reread() {
  draft = load(KEY, blank());
  tell("draft");
}
addEventListener("storage", (event) => event.key === `qaid.${KEY}` && reread());
addEventListener("pageshow", (event) => event.persisted && reread());

hear("written", (revision) => {
  for (let each = draft; each; each = each.beneath) each.own = each.revision ? [...each.own, revision] : [];
  keep();
});
