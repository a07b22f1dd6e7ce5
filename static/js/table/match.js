// The match as the server last showed it, and the requests that keep it fresh.
import { $, hear, load, newId, root, store, tell } from "../page.js";

export const id = $("#table").dataset.match;
export const home = `${root}/m/${id}`;
export const state = () => JSON.parse($("#board").dataset.state);
export const other = (side) => (side === "a" ? "b" : "a");
// The revisions that this page wrote. They are no conflict for a hand begun before them.
export const own = new Set();

export function ask(path, fields) {
  const headers = { Accept: "application/json", "X-CSRFToken": $("[name=csrf]").content };
  const sending = fields && { method: "POST", body: new URLSearchParams({ shown: state().revision, ...fields }) };
  return fetch(home + path, { headers, signal: AbortSignal.timeout?.(8000), ...sending });
}

function noteWritten(headers) {
  for (const revision of headers.get("Qaid-Written")?.split(",") ?? []) {
    own.add(+revision);
    tell("written", +revision);
  }
}

// Replies can overtake each other, and an older one must not cover a newer.
const isNews = (text) => Number(text.match(/"revision":(\d+)/)?.[1] ?? Infinity) > state().revision;

export async function show(response, text) {
  noteWritten(response.headers);
  if (text && isNews(text)) await htmx.swap({ text, target: document.body, swap: "none", sourceElement: document.body });
}

// A hand that awaits its reply may already be on the server's sheet, and would be counted twice if that were shown.
const inDoubt = () => load(`outbox.${id}`, []).some((item) => item.tried);
let putOff = false;
hear("outbox", () => putOff && refresh());

export async function refresh() {
  if ((putOff = inDoubt())) return 204;
  try {
    const response = await ask(`/parts?shown=${state().revision}`);
    const text = await response.text();
    if (response.ok && !(putOff = inDoubt())) await show(response, text);
    return response.status;
  } catch {
    return 0;
  }
}

document.addEventListener("htmx:config:request", ({ detail: { ctx: { request } } }) => {
  if (request.method !== "POST") return;
  request.headers["X-CSRFToken"] = $("[name=csrf]").content;
  if (!request.body.has("revision")) request.body.set("revision", state().revision);
  request.body.set("request_id", newId());
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  noteWritten(ctx.response.headers);
  if (ctx.request.method !== "POST") return;
  if (ctx.response.status >= 400) refresh();
  else if (!isNews(ctx.text)) ctx.text = "";
});

let shown = state().revision;
document.addEventListener("htmx:after:swap", () => {
  if (shown === state().revision) return;
  shown = state().revision;
  tell("shown", state());
});

addEventListener("pageshow", (event) => event.persisted && refresh());
document.addEventListener("visibilitychange", () => document.hidden || refresh());

// The referee's results for these rules, for when there is no connection. One copy serves every match.
export const lookup = () => [load("lookup")].find((kept) => kept?.rules === state().rules)?.table;

async function fetchLookup() {
  if (lookup()) return;
  const response = await ask("/lookup").catch(() => null);
  if (response?.ok) store("lookup", await response.json());
}
hear("shown", fetchLookup);
addEventListener("online", fetchLookup);
setTimeout(fetchLookup, 600);
