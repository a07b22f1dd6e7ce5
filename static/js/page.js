// What every page shares: words, storage, dialogs and times. TVs run this, so it must suit Chromium 87.

export const $ = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`qaid:${name}`, { detail }));
export const hear = (name, listener) => document.addEventListener(`qaid:${name}`, (event) => listener(event.detail));

// Every address starts with this. It is empty unless Qaid is served under a path.
export const root = document.documentElement.dataset.root;
// True in the pocket edition, where no other phone can reach the app.
export const alone = "alone" in document.documentElement.dataset;

const words = Object.assign({}, ...all("[data-words]").map((holder) => JSON.parse(holder.dataset.words)));
export const say = (code, values = {}) => words[code].replace(/{(\w+)}/g, (_, name) => values[name]);
// Isolated, or a minus sign lands on the wrong end in Arabic.
export const figure = (number) => (String(number)[0] === "-" ? `\u2066${number}\u2069` : String(number));

// randomUUID is missing over plain HTTP.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

// A hosted Qaid and its pocket edition share one storage, and may hold the same matches.
const storageKey = (key) => `qaid${root}.${key}`;

// Holds what storage refuses, so that a full or blocked store costs only the survival of a reload.
const unstored = new Map();

export function load(key, otherwise) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(storageKey(key))) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function store(key, value) {
  const text = JSON.stringify(value ?? null);
  try {
    value == null ? localStorage.removeItem(storageKey(key)) : localStorage.setItem(storageKey(key), text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
}

export const toast = (text) => $("#toast").replaceChildren(make("p", "", text));

// Gives the file, or the words for why there is none.
export async function fetchFile(url) {
  try {
    const reply = await fetch(url, { headers: { Accept: "application/json" } });
    if (!reply.ok) return (await reply.json()).errors[0].text;
    const named = /filename="?([^";]+)/.exec(reply.headers.get("Content-Disposition"))?.[1];
    const body = await reply.blob();
    return new File([body], named ?? new URL(url).pathname.split("/").pop(), { type: body.type.split(";")[0] });
  } catch {
    return say("no_connection");
  }
}

// The second tap of a double tap must not undo the first, or press whatever took its place.
export function shield({ detail, clientX, clientY }, milliseconds) {
  // A key press has no place on the screen.
  if (!detail) return;
  const cover = document.body.appendChild(make("div", "shield"));
  cover.style.translate = `${clientX}px ${clientY}px`;
  // Or a phone would give the tap to the nearest button.
  cover.onclick = () => {};
  setTimeout(() => cover.remove(), milliseconds);
}

document.addEventListener("click", (event) => {
  const { target, clientY } = event;
  if ($("#table") && target.closest("button:not([data-digit], [data-project], #erase)")) shield(event, 350);
  const opener = target.closest("[data-open]");
  const backdrop = target.matches("dialog") && clientY < target.getBoundingClientRect().top;
  if (backdrop || target.closest("[data-close]")) target.closest("dialog")?.close();
  if (opener) $(`#${opener.dataset.open}`).showModal();
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.target?.id === "panel" && ctx.response?.status === 200 && !ctx.target.open) ctx.target.showModal();
});
// What a page fetches unbidden fails without a message.
const unbidden = (element) => element.matches?.("[hx-trigger=load]");
document.addEventListener("htmx:error", ({ target }) => unbidden(target) || toast(say("no_connection")));

// The server has noted the language. Left in the address, it would overrule a later choice on Back or a reload.
const here = new URL(location);
// Replacing a form's reply makes the browser forget the form, which Back would otherwise ask to send again.
if (here.searchParams.has("lang") || "posted" in document.documentElement.dataset) {
  here.searchParams.delete("lang");
  history.replaceState(history.state, "", here);
}

// Only an iPhone's or iPad's home-screen app has this.
if (navigator.standalone) import("./transfer/files.js");

const pictures = () => import("./group/pictures.js").catch(() => toast(say("no_connection")));
if ($("a[data-picture]")) pictures();
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-picture]");
  if (!link) return;
  event.preventDefault();
  pictures().then((loaded) => loaded?.sharePicture(link));
});

let submitted = 0;
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.elements.zone) form.elements.zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (form.method !== "post") return;
  // A double tap must not start two matches.
  if (Date.now() - submitted < 1000) event.preventDefault();
  submitted = Date.now();
});

export const clock = new Intl.DateTimeFormat(`${document.documentElement.lang}-u-nu-latn-ca-gregory`, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});
for (const time of all("time:empty"))
  time.textContent = clock.format(new Date(time.dateTime || time.dataset.at * 1000));

document.addEventListener("change", ({ target }) => {
  if (target.matches(".file input")) $("small", target.parentElement).textContent = target.files[0]?.name ?? "";
});

// A house rule's usual numbers and its typed one exclude each other.
document.addEventListener("input", ({ target }) => {
  for (const rival of all("input", target.closest(".choices.short") ?? target)) {
    if (rival === target) continue;
    if (rival.type === "radio") rival.checked = false;
    else rival.value = "";
  }
});
