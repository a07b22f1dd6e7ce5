// The one way that a page keeps up with the server. TVs run this, so it must suit Chromium 87.
import { root } from "../page.js";

const PATIENCE_MS = 8000;
const REOPEN_AFTER_MS = 10000;
// Slow polls go on beside a stream, which can die unnoticed.
const SECONDS_BESIDE_STREAM = 10;

// Status 0 stands for no reply, and `url` is where any redirect led. A `body` is posted.
export async function ask(address, headers = {}, body = undefined) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const reply = await fetch(address, { method: body ? "POST" : "GET", headers, body, signal: patience.signal });
    const { status, redirected, url } = reply;
    const text = (await reply.text()).trim();
    const json = reply.headers.get("Content-Type") === "application/json" ? JSON.parse(text) : null;
    return { status, redirected, url, headers: reply.headers, text, json };
  } catch {
    return { status: 0, headers: new Headers() };
  } finally {
    clearTimeout(timer);
  }
}

// Calls `catchUp`, one call at a time: every `seconds()` while the page is in sight, and at once when the page or the
// connection comes back. It resolves to the server's status. Returns a function that asks at once.
// With `match`, which gives the `id` and `revision` shown, it is also called with each other revision that the match's
// stream announces. `between` is set there while news may come from another match.
// Its second argument says that the page has been out of touch. A backup may have been restored since, and the
// revision that it shows given to another change.
export function follow(catchUp, { seconds = () => 2, match } = {}) {
  let stream, heard, timer, busy, again, outOfTouch;
  let opened = 0;
  // A restored backup takes a revision down.
  const behind = () => heard !== undefined && heard !== match().revision;

  function hangUp() {
    stream?.close();
    stream = heard = undefined;
  }

  function listen() {
    const url = `${root}/api/v1/matches/${match().id}/events`;
    if (document.hidden || stream?.url.endsWith(url) === false) {
      hangUp();
      opened = 0;
    }
    if (document.hidden || stream || Date.now() - opened < REOPEN_AFTER_MS) return;
    opened = Date.now();
    stream = new EventSource(url);
    stream.onerror = () => {
      hangUp();
      check();
    };
    stream.onmessage = ({ data }) => {
      heard = JSON.parse(data).revision;
      behind() ? check() : wait();
    };
  }

  function wait() {
    clearTimeout(timer);
    if (match) listen();
    outOfTouch ||= document.hidden;
    if (document.hidden) return;
    const streaming = heard && !behind() && !match().between;
    // Up to a fifth early, so that a hall does not ask all at once.
    timer = setTimeout(check, (streaming ? SECONDS_BESIDE_STREAM : seconds()) * (1000 - Math.random() * 200));
  }

  async function check() {
    if (document.hidden) return wait();
    // A reply that is on its way may be older than whatever prompts this call.
    again = busy;
    if (busy) return;
    clearTimeout(timer);
    busy = true;
    try {
      const status = await catchUp(heard, outOfTouch);
      outOfTouch = status === 0 || status >= 500;
      if (status === 0) hangUp();
    } finally {
      busy = false;
      again ? check() : wait();
    }
  }

  for (const name of ["online", "offline", "visibilitychange"]) addEventListener(name, check);
  addEventListener("pageshow", ({ persisted }) => persisted && check());
  wait();
  return check;
}
