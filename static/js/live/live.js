// A screen that shows a match keeps up with it and stays awake. TVs run this, so it must suit Chromium 87.
import { root, tell } from "../page.js";

export { cheer } from "./cheer.js";

const POLL_BESIDE_STREAM = 10000;
const POLL_ALONE = 2000;
const REOPEN_AFTER = 10000;

let wakeLock;

// WebKit grants the lock only during a tap, and every browser drops it when the page is hidden.
async function stayAwake() {
  if (!navigator.wakeLock || document.hidden || wakeLock?.released === false) return;
  try {
    wakeLock = await navigator.wakeLock.request("screen");
    tell("awake", true);
  } catch {
    tell("awake", false);
  }
}

export function keepAwake() {
  // An iPhone sends no click for a tap on plain text.
  for (const name of ["click", "touchend", "visibilitychange"]) addEventListener(name, stayAwake);
  stayAwake();
}

// `shown` gives the match's `id` and `revision`, and `between` while news may come from another match.
// `catchUp` returns a status, 0 for no reply. Slow polls go on beside a stream, which can die unnoticed.
export function follow(shown, catchUp) {
  let stream, heard, timer, busy;
  let opened = 0;
  const behind = () => heard > shown().revision;

  function hangUp() {
    stream?.close();
    stream = heard = null;
  }

  function open(url) {
    opened = Date.now();
    stream = new EventSource(url);
    stream.onerror = () => {
      hangUp();
      check();
    };
    stream.onmessage = ({ data }) => {
      heard = JSON.parse(data).revision;
      behind() ? check() : listen();
    };
  }

  function listen() {
    const url = `${root}/api/v1/matches/${shown().id}/events`;
    clearTimeout(timer);
    if (document.hidden || stream?.url.endsWith(url) === false) {
      hangUp();
      opened = 0;
    }
    if (document.hidden) return;
    timer = setTimeout(check, heard && !behind() && !shown().between ? POLL_BESIDE_STREAM : POLL_ALONE);
    if (!stream && Date.now() - opened >= REOPEN_AFTER) open(url);
  }

  async function check() {
    if (busy || document.hidden) return listen();
    const before = heard;
    busy = true;
    try {
      if (!(await catchUp(heard))) hangUp();
    } finally {
      busy = false;
    }
    heard !== before && behind() ? check() : listen();
  }

  for (const name of ["online", "offline", "visibilitychange"]) addEventListener(name, check);
  keepAwake();
  listen();
}
