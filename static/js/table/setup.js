// The set-up form: presets fill in their switches, and Bo 4 hides two seats.
import { $, all } from "../page.js";

const form = $("#setup");

form.addEventListener("click", ({ target }) => {
  if (target.dataset.start) for (const side of "ab") form.elements[`start.${side}`].value = target.dataset.start;
});

form.addEventListener("change", ({ target }) => {
  for (const [name, value] of Object.entries(JSON.parse(target.dataset.rules ?? "{}"))) {
    form.elements[`rule.${name}`].value = value;
  }
  for (const preset of all("[data-rules]:checked")) {
    const marks = Object.entries(JSON.parse(preset.dataset.rules));
    preset.checked = marks.every(([name, value]) => form.elements[`rule.${name}`].value === String(value));
  }
  if (target.name === "rule.players")
    for (const seat of all("[data-seat]")) seat.hidden = +seat.dataset.seat > +target.value;
});

// The form is long, and its first fault may be below the fold.
$(".card .fault")?.scrollIntoView({ block: "center" });

// Back can bring up the form that was already saved, and saving it again would pass for a retry.
let saved = false;
form.addEventListener("submit", () => (saved = true));
addEventListener("pageshow", (event) => event.persisted && saved && location.replace(form.action));
