// A real keyboard: each key stands for one of the entry form's buttons.
import { $, all } from "../page.js";

// Enter presses a button that Tab reached, never the one that was last clicked.
let clicked = false;
addEventListener("pointerdown", () => (clicked = true));

function buttonFor({ key: typed, code, target }, form, side) {
  const key = typed.replace(/^[٠-٩۰-۹]$/, (sign) => sign.charCodeAt() % 16);
  if (target.matches("input:not([type=checkbox])")) return key === "Enter" && $("#record");
  if (key === "Enter") return (clicked || target === document.body) && $("#record");
  if (/^\d$/.test(key)) return $(`#key-${key}`);
  if (/^Arrow(Left|Right)$/.test(key)) return $(`[data-field]:not(#field-${side})`);
  const named = { "-": "[data-numbers=adjust] #sign", Backspace: "#erase", Escape: "[data-do=cancel]:not([hidden] *)" }[key];
  if (named) return $(named);
  // The letter's place on the keyboard, so that an Arabic layout works too.
  const rivals = form.dataset.numbers === "adjust" ? [] : all(`[data-key="${code.slice(3).toLowerCase()}"]`, form);
  return rivals[(rivals.findIndex((each) => each.matches("[aria-pressed=true]")) + 1) % rivals.length];
}

export function acceptKeys(form, tap, focus) {
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") clicked = false;
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || $("dialog[open]") || !form.offsetParent) return;
    const button = buttonFor(event, form, focus());
    if (!button) return;
    event.preventDefault();
    document.activeElement.blur();
    tap(button);
  });
}
