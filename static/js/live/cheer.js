// Marks each hand with a sound, a buzz, the totals read aloud and an effect, as far as the phone's options allow.
import { all } from "../page.js";
import { showEffects } from "./effects.js";

const html = document.documentElement;
const wants = (option) => html.dataset[option] !== "off";

// Semitones above A.
const FALL = [0, -3, -6, -7];
const PLAIN = [5, 12];
const TUNES = {
  khasara: FALL,
  failed: FALL,
  kaboot: [5, 9, 12, 17],
  bawn: [5, 12, 9, 12, 17],
  gahwa: [17, 17, 12, 17, 17],
  win: [5, 6, 9, 10, 12, 10, 12, 17],
};
let audio, tapped;

// Browsers allow sound only after a tap.
addEventListener("click", () => {
  if (wants("sound") && window.AudioContext) {
    audio = audio ?? new AudioContext();
    audio.resume().catch(() => {});
  }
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

export function cheer(outcome, won) {
  // A win is never announced with the failure that brought it.
  const kinds = [outcome, won && "win"].filter((kind) => TUNES[kind] && !(won && TUNES[kind] === FALL));
  const notes = kinds.length ? kinds.flatMap((kind) => TUNES[kind]) : PLAIN;
  const score = all("#board .name, #board .total").map((part) => part.textContent);
  if (wants("sound") && audio?.state === "running") notes.forEach(pluck);
  if (wants("vibration") && tapped) navigator.vibrate?.(kinds.length ? [60, 50, 120] : 25);
  if (outcome !== "redeal") speak(score.join(", "));
  if (!wants("motion") || matchMedia("(prefers-reduced-motion)").matches) return;
  const pulse = { transform: ["none", "scale(1.12)", "none"] };
  for (const total of all(".total")) total.animate(pulse, { duration: 300, iterations: won ? 4 : 1 });
  if (kinds.length) showEffects(kinds);
}
