// The server's last word on each match that this phone scores: its state, and the parts that it drew.
import { $, load, root, store } from "../page.js";

const MOST_KEPT = 5;
const PATIENCE = 8000;

// Resolves to the reply with its `text`. It rejects if there is no connection, or the line hangs.
export async function ask(id, path, fields) {
  const headers = { Accept: "application/json", "X-CSRFToken": $("[name=csrf]").content };
  const sending = fields && { method: "POST", body: new URLSearchParams(fields) };
  const control = new AbortController();
  const timer = setTimeout(() => control.abort(), PATIENCE);
  try {
    const response = await fetch(`${root}/m/${id}${path}`, { headers, signal: control.signal, ...sending });
    return { status: response.status, headers: response.headers, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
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
export const kept = () => load("kept", []);

export function keep(id, title) {
  const others = kept().filter((each) => each.id !== id);
  for (const old of others.splice(MOST_KEPT - 1)) store(`sheet.${old.id}`, null);
  store("kept", [{ id, title, at: Date.now() }, ...others]);
}

export function forget(id) {
  const others = kept().filter((each) => each.id !== id);
  store("kept", others);
  for (const name of ["sheet", "draft", "outbox"]) store(`${name}.${id}`, null);
}
