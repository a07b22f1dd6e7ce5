// A group's pages: presets in its house rules, confirming, and adding a result.

import { $, all } from "../page.js";
import "./sending.js";

$("#house-rules")?.addEventListener("change", ({ target, currentTarget: { elements } }) => {
  const marks = (preset) => Object.entries(JSON.parse(preset.dataset.rules));
  if (target.dataset.rules) for (const [name, value] of marks(target)) elements[`rule.${name}`].value = String(value);
  for (const preset of all("[data-rules]")) {
    preset.checked = marks(preset).every(([name, value]) => elements[`rule.${name}`].value === String(value));
  }
});

$(".periods [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
if (location.hash === "#add") $("#add input")?.focus();

// The second half of a double tap must not land on the button that destroys.
for (const button of all("#confirm")) {
  button.disabled = true;
  setTimeout(() => (button.disabled = false), 700);
}

// Each emblem is shown in the chosen colour, and each colour with the chosen emblem.
$("#crest")?.addEventListener("change", () => {
  const copy = (from, selector, attribute, within) => {
    const value = $(`${from} :checked + span ${selector}`).getAttribute(attribute);
    for (const shape of all(`:is(${within}, #bearer) ${selector}`)) shape.setAttribute(attribute, value);
  };
  copy("#colours", "circle", "fill", "#emblems");
  copy("#colours", "use", "fill", "#emblems");
  copy("#emblems", "use", "href", "#colours");
});

// A player who is chosen for one side leaves the other.
$("#result")?.addEventListener("change", ({ target }) => {
  for (const twin of all(".people :checked")) if (twin !== target && twin.value === target.value) twin.checked = false;
});
