// Warns of what this browser may do to the book, and leads the player to a backup and onto the home screen.
import { begun } from "./early.js";
import * as frame from "./frame.js";
import { $, APP, remember, remembered } from "./screen.js";

const agent = navigator.userAgent;
const APPS = /; wv\)|FBAN|FBAV|Instagram|Snapchat|musical_ly|Twitter|MicroMessenger|\bLine\/|\bGSA\//;

// Every browser on iOS is Safari underneath. An app that opens links in Safari's own view cannot be told from Safari.
function whereItRuns() {
  if (navigator.standalone || matchMedia("(display-mode: standalone)").matches) return "home-screen";
  const isWebKit = /AppleWebKit/.test(agent) && !/Chrome\/|Android/.test(agent);
  if (APPS.test(agent) || (isWebKit && !/Safari\//.test(agent))) return "app";
  return isWebKit ? "safari" : "browser";
}

const place = whereItRuns();
const [, major, minor] = agent.match(/Version\/(\d+)\.(\d+)/) ?? agent.match(/ OS (\d+)_(\d+)/) ?? [];

export function untilUnderstood(id) {
  $(id).hidden = !!remembered(`told ${id}`);
}

// `book` is Python's /opening, once there is one. A match in play keeps the whole screen.
export function advise(book) {
  const atHome = frame.isAtHome();
  const unsaved = book ? book.unsaved && (atHome || !book.until) : begun().length > 0 && (atHome || frame.isWon());
  const atRisk = { app: unsaved || atHome, safari: unsaved }[place];
  // The steps stay in sight after the backup, which is the first of them.
  $("exposed").hidden = !(atRisk || $("steps").open);
  $("bring").hidden = !navigator.standalone || !!book?.changed_at || begun().length > 0;
}

for (const advice of document.querySelectorAll("[data-in]")) advice.hidden = advice.dataset.in !== place;
for (const button of document.querySelectorAll(".understood")) {
  const notice = button.closest("aside");
  button.onclick = () => {
    remember(`told ${notice.id}`, true);
    notice.hidden = true;
  };
}
$("back-up").onclick = () => frame.go(`${APP}/backup.qaid`);
$("bring").onclick = () => frame.go(`${APP}/import`);
if (navigator.standalone && major * 100 + Number(minor) < 1804) untilUnderstood("sleeps");

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  $("install").hidden = false;
  $("install").onclick = () => {
    $("install").hidden = true;
    event.prompt();
  };
});
