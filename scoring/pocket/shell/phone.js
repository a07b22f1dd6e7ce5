// Warns of what this browser may do to the book, and leads the player to a backup and onto the home screen.
import { begun } from "./early.js";
import * as frame from "./frame.js";
import { $, APP, remember, remembered } from "./screen.js";

const agent = navigator.userAgent;
const installed = !!navigator.standalone || matchMedia("(display-mode: standalone)").matches;
// Every browser on iOS is Safari underneath. An app that opens links in Safari's own view cannot be told from Safari.
const isSafari = /AppleWebKit/.test(agent) && !/Chrome\/|Android/.test(agent);
const APPS = /; wv\)|FBAN|FBAV|Instagram|Snapchat|musical_ly|Twitter|MicroMessenger|\bLine\/|\bGSA\//;
const inApp = !installed && (APPS.test(agent) || (isSafari && !/Safari\//.test(agent)));
const [, major, minor] = agent.match(/Version\/(\d+)\.(\d+)/) ?? agent.match(/ OS (\d+)_(\d+)/) ?? [];
const sleeps = !!navigator.standalone && major * 100 + Number(minor) < 1804;

function untilUnderstood(id, told) {
  $(id).hidden = !!remembered(told);
  $(id).querySelector(".understood").onclick = () => {
    remember(told, true);
    $(id).hidden = true;
  };
}

// `book` is Python's /opening, once there is one. A match in play keeps the whole screen.
export function advise(book, atHome) {
  const unsaved = book ? book.unsaved && (atHome || !book.until) : atHome && begun().length > 0;
  const atRisk = inApp ? unsaved || atHome : isSafari && !installed && unsaved;
  // The steps stay in sight after the backup, which is the first of them.
  $("exposed").hidden = !(atRisk || $("steps").open);
  $("bring").hidden = !navigator.standalone || !!book?.changed_at || begun().length > 0;
}

export const sayReady = () => untilUnderstood("ready", "told ready");

$("exposed").dataset.in = inApp ? "app" : "safari";
$("ready").querySelector(".installing").hidden = installed || inApp;
$("back-up").onclick = () => frame.go(`${APP}/backup.qaid`);
$("bring").querySelector("button").onclick = () => frame.go(`${APP}/import`);
if (sleeps) untilUnderstood("sleeps", "told of sleep");

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  $("install").hidden = false;
  $("install").onclick = () => {
    $("install").hidden = true;
    event.prompt();
  };
});
