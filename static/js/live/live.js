// A screen that shows a match keeps up with it, stays awake, and marks each hand.
import { $, all, make, root, say } from "../page.js";

const html = document.documentElement;
const wants = (option) => html.dataset[option] !== "off";

// `catchUp` returns a status, 0 for no reply. Slow polls go on beside a stream, which can die unnoticed.
export function follow(shown, catchUp) {
  let stream, heard, timer, busy, awake, opened = 0;
  const behind = () => heard > shown().revision;
  function hangUp() {
    stream?.close();
    stream = heard = null;
  }
  function listen() {
    const url = `${root}/api/v1/matches/${shown().id}/events`;
    clearTimeout(timer);
    if (document.hidden || stream?.url.endsWith(url) === false) hangUp(), (opened = 0);
    if (document.hidden) return;
    if (!awake || awake.released) navigator.wakeLock?.request().then((lock) => (awake = lock), () => {});
    timer = setTimeout(check, heard && !behind() && !shown().between ? 10000 : 2000);
    if (stream || Date.now() - opened < 10000) return;
    opened = Date.now();
    stream = new EventSource(url);
    stream.onerror = () => check(hangUp());
    stream.onmessage = ({ data }) => {
      heard = JSON.parse(data).revision;
      behind() ? check() : listen();
    };
  }
  async function check() {
    if (busy || document.hidden) return listen();
    busy = true;
    const before = heard;
    if (!(await catchUp(heard).finally(() => (busy = false)))) hangUp();
    heard !== before && behind() ? check() : listen();
  }
  for (const name of ["online", "offline", "visibilitychange"]) addEventListener(name, check);
  listen();
}

const installed = navigator.serviceWorker?.register(new URL("../worker.js", import.meta.url), { scope: "/" }).catch(() => {});

// The service worker reopens this copy when there is no connection.
export async function keepCopy() {
  const workers = await installed;
  if (!workers) return;
  const copy = html.cloneNode(true);
  for (const each of all(".passing, #toast *, #notices *", copy)) each.remove();
  for (const name of ["open", "style", "data-ready"]) for (const each of all(`[${name}]`, copy)) each.removeAttribute(name);
  (workers.installing ?? workers.waiting ?? workers.active)?.postMessage([location.pathname, copy.outerHTML]);
}

// Semitones above A.
const FALL = [0, -3, -6, -7];
const TUNES = { khasara: FALL, failed: FALL, kaboot: [5, 9, 12, 17], bawn: [5, 12, 9, 12, 17], gahwa: [17, 17, 12, 17, 17], win: [5, 6, 9, 10, 12, 10, 12, 17] };
let audio, tapped;

// Browsers allow sound only after a tap.
addEventListener("click", () => {
  if (wants("sound") && window.AudioContext) (audio ??= new AudioContext()).resume();
  if (!tapped) speak("");
  tapped = true;
});

function pluck(note, index) {
  const at = audio.currentTime + index / 10;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: 440 * 2 ** (note / 12) });
  const volume = tone.connect(new GainNode(audio));
  volume.connect(audio.destination);
  volume.gain.setValueAtTime(0.2, at).exponentialRampToValueAtTime(0.001, at + 0.4);
  tone.start(at);
  tone.stop(at + 0.4);
}

export const voice = () => window.speechSynthesis?.getVoices().find((each) => each.lang.startsWith(html.lang));

function speak(text) {
  if (!wants("speech") || !voice()) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice: voice(), lang: voice().lang }));
}

function stamp(board, word, falls) {
  const mark = board.appendChild(make("b", "passing", word));
  mark.style.cssText = "position:absolute;z-index:1;pointer-events:none;inset:auto 0 6%;margin:auto;width:fit-content;padding:0 .6em;border-radius:.4em;font-size:8vmin;background:var(--main);color:var(--on-main)";
  mark.animate({ opacity: [0, 1, 1, 1, 1, 0], scale: [2.5, 1, 1, 1, 1, 1], rotate: falls ? ["0deg", "0deg", "12deg"] : ["-4deg", "-4deg"] }, 1600).onfinish = () => mark.remove();
}

export function cheer(outcome, won) {
  const kinds = [outcome, won && "win"].filter((kind) => TUNES[kind]);
  if (wants("sound") && audio?.state === "running") (kinds[0] ? kinds.flatMap((kind) => TUNES[kind]) : [5, 12]).forEach(pluck);
  if (wants("vibration") && tapped) navigator.vibrate?.(kinds[0] ? [60, 50, 120] : 25);
  if (outcome !== "redeal") speak(all("#board :is(.name, .total)").map((part) => part.textContent).join(", "));
  if (!wants("motion") || matchMedia("(prefers-reduced-motion)").matches) return;
  for (const total of all(".total")) total.animate({ scale: [1, 1.12, 1] }, { duration: 300, iterations: won ? 4 : 1 });
  if (kinds[0]) for (const board of all(".board")) stamp(board, kinds.map((kind) => say(kind)).join(" "), TUNES[kinds.at(-1)] === FALL);
}
