// The forms of a match's set-up, of a substitution and of a tournament's settings.
import { $, all, load, store } from "../page.js";

const form = $("main form");
const fields = all("input:not([type=hidden]), select, [name^='shown.']", form);
const { lang } = document.documentElement;

function fill(values) {
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
}

// A preset stays chosen only while its switches are, and a smaller table hides its spare seats.
function follow() {
  for (const preset of all("[data-rules]:checked")) {
    const marks = Object.entries(JSON.parse(preset.dataset.rules));
    preset.checked = marks.every(([name, value]) => form.elements[`rule.${name}`].value === String(value));
  }
  const size = form.elements["rule.players"]?.value;
  if (size) for (const seat of all("[data-seat]")) seat.hidden = +seat.dataset.seat > +size;
}

form.addEventListener("click", ({ target }) => fill(JSON.parse(target.closest("[data-fill]")?.dataset.fill ?? "{}")));

form.addEventListener("change", ({ target }) => {
  const marks = Object.entries(JSON.parse(target.dataset.rules ?? "{}"));
  fill(Object.fromEntries(marks.map(([name, value]) => [`rule.${name}`, value])));
  follow();
});

// Changing language loads the page again. What was typed goes with it, and so does what the form first showed.
$("#language")?.addEventListener("click", () => {
  const typed = fields.map((field) => [field.name, field.value, field.checked]);
  store("form", { action: form.action, lang, typed });
});
const draft = load("form");
store("form", null);
if (draft?.action === form.action && draft.lang !== lang) {
  for (const [name, value, checked] of draft.typed) {
    for (const field of fields.filter((each) => each.name === name)) {
      if (!["radio", "checkbox"].includes(field.type)) field.value = value;
      else if (field.value === value) field.checked = checked;
    }
  }
  follow();
}

// The form is long, and its first fault may be below the fold.
$(".card .fault")?.scrollIntoView({ block: "center" });

// Back can bring up the form that was already saved, and saving it again would pass for a retry.
let saved = false;
document.addEventListener("submit", () => (saved = true));
addEventListener("pageshow", (event) => event.persisted && saved && location.replace(form.action));
