// A group's pages: its periods, confirming, emblems, and adding a result.

import { $, all } from "../page.js";
import "./sending.js";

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
