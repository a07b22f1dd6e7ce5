// Keeps a screen from going to sleep. TVs run this, so it must suit Chromium 87.
import { tell } from "../page.js";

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
