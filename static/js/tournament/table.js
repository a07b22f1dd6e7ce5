// The tournament's notice on a table screen: it follows the sheet, and counts the clock down.
import { $, hear, load, store } from "../page.js";

// The table screen replaces the notice when the match ends or reopens.
const notice = () => $("#tournament");
// A whole hall asks, so it asks often only while a clock runs or an answer is awaited.
const secondsBetween = () => ($("#tournament-row[data-changing]") ? 15 : 60);
let asked = Date.now();

function refresh() {
  asked = Date.now();
  if (!document.hidden && navigator.onLine) notice().dispatchEvent(new Event("refresh"));
}

// The first notice may arrive before this script runs.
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
  if (target.closest("#tournament-confirm")) store("confirmed-sheet", sheet);
});

function moveOn() {
  const next = leaving && $("#tournament-next[data-series]");
  if (!next) return;
  leaving = false;
  location.replace(next.href);
}

function tick() {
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
  if (Date.now() - asked > secondsBetween() * 1000) refresh();
}

// The table screen has its own way of saying that there is no connection. Only a tap on a button should complain.
$("#table").addEventListener("htmx:error", (event) => event.target === notice() && event.stopPropagation());
document.addEventListener("htmx:after:swap", tick);
hear("confirmed", ({ before, now }) => before.over === now.over && refresh());
document.addEventListener("visibilitychange", refresh);
addEventListener("online", refresh);
setInterval(tick, 500);
tick();
