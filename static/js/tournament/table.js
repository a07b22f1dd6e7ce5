// The tournament's notice on a table screen: it follows the sheet, and counts the clock down.
import { ask, follow } from "../live/follow.js";
import { $, hear, load, store } from "../page.js";

// The table screen replaces the notice when the match ends or reopens.
const notice = () => $("#tournament");
// A whole hall asks, so it asks often only while a clock runs or an answer is awaited.
const secondsBetween = () => ($("#tournament-row[data-changing]") ? 15 : 60);
let asked = Date.now();

async function catchUp() {
  asked = Date.now();
  const reply = await ask(notice().dataset.address);
  // A code that is being typed is not wiped.
  if (reply.status === 200 && !$("#tournament-code:not(:placeholder-shown)")) {
    notice().innerHTML = reply.text;
    htmx.process(notice());
    tick();
  }
  return reply.status;
}

const refresh = follow(catchUp, { seconds: secondsBetween });

function placeRow() {
  const row = $("#tournament > #tournament-row");
  if (!row) return;
  $("#steps-back > #tournament-row")?.remove();
  $("#steps-back").append(row);
}

// Confirming locks the sheet, and the reload that follows can cancel the way to the fixture's next match.
const sheet = $("#table").dataset.match;
let leaving = load("confirmed-sheet") === sheet;
store("confirmed-sheet", null);
document.addEventListener("click", ({ target }) => {
  if (!target.closest("#tournament-confirm")) return;
  leaving = true;
  store("confirmed-sheet", sheet);
});

function moveOn() {
  const next = leaving && $("#tournament-next[data-series]");
  if (!next) return;
  leaving = false;
  location.replace(next.href);
}

function tick() {
  if (!notice().hasChildNodes() && Date.now() - asked > 3000) refresh();
  placeRow();
  moveOn();
  const clock = $("#tournament-clock");
  if (clock) {
    // Counted from when it arrived, so the phone's own time of day does not matter.
    clock.ends = clock.ends ?? Date.now() + clock.dataset.left * 1000;
    const left = Math.max(0, Math.ceil((clock.ends - Date.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (!left && Date.now() - asked > 3000) refresh();
  }
}

document.addEventListener("htmx:after:swap", tick);
hear("confirmed", () => queueMicrotask(refresh));
setInterval(tick, 500);
refresh();
