// The server's last word on each match that this phone scores: its state, and the parts that it drew.
import { ask } from "../live/follow.js";
import { $, load, root, store } from "../page.js";

const MOST_RECENT = 5;

export function askMatch(id, path, fields) {
  const headers = { Accept: "application/json", "X-CSRFToken": $("[name=csrf]").content };
  return ask(`${root}/m/${id}${path}`, headers, fields && new URLSearchParams(fields));
}

// `{ state, parts, rows }`. `parts` are by id, and `rows` were added to the sheet since it was drawn.
export const confirmedOf = (id) => load(`sheet.${id}`, null);

// Keeps a reply. `before` is what was confirmed when it was asked for, since replies can overtake each other.
export function confirm(id, text, before) {
  const holder = document.createElement("template");
  holder.innerHTML = text;
  const state = JSON.parse($("#board", holder.content).dataset.state);
  const now = confirmedOf(id);
  if (now && now.state.revision !== before?.state.revision && now.state.revision >= state.revision) return;
  const drawn = [...holder.content.children].filter((part) => part.id);
  const parts = Object.fromEntries(drawn.map((part) => [part.id, part.outerHTML]));
  const row = $("hx-partial", holder.content)?.innerHTML;
  const whole = row ? { parts: { ...before.parts, ...parts }, rows: [...before.rows, row] } : { parts, rows: [] };
  store(`sheet.${id}`, { state, ...whole });
}

// The matches that this phone last had open, the latest first, as `{ id, title, at }`.
export const recentMatches = () => load("kept", []);
const besides = (id) => recentMatches().filter((each) => each.id !== id);

export function remember(id, title) {
  const others = besides(id);
  for (const old of others.splice(MOST_RECENT - 1)) store(`sheet.${old.id}`, null);
  store("kept", [{ id, title, at: Date.now() }, ...others]);
}

export function forget(id) {
  store("kept", besides(id));
  for (const name of ["sheet", "draft", "outbox"]) store(`${name}.${id}`, null);
}
