// The sheet can take the whole screen. Back closes it, as it would a page.
import { $, hear } from "../page.js";

const table = $("#table");
const isOpen = () => table.classList.contains("whole");

function show(open) {
  table.classList.toggle("whole", open);
  $("#whole").setAttribute("aria-expanded", open);
}

function toggle() {
  show(!isOpen());
  if (isOpen()) history.pushState({ whole: true }, "");
  else history.back();
}

// A row's words open its hand. While rows are out of sight, its figures open the sheet.
function opensSheet(target) {
  const paper = $("#paper");
  if (isOpen() || target.closest("a")) return false;
  return !target.closest("button") || (!!target.closest(".cell") && paper.scrollHeight > paper.clientHeight);
}

$("#whole").onclick = toggle;
$("#paper").addEventListener(
  "click",
  (event) => {
    if (!opensSheet(event.target)) return;
    event.stopPropagation();
    toggle();
  },
  { capture: true },
);
addEventListener("popstate", () => show(!!history.state?.whole));
addEventListener("keydown", ({ key }) => key === "Escape" && isOpen() && !$("dialog[open]") && toggle());
// A correction needs the form.
hear("act", ({ type }) => type === "take" && isOpen() && toggle());
show(!!history.state?.whole);
