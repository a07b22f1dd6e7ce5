// A real keyboard: each key stands for one of the entry form's buttons.
import { $, all } from "../page.js";

const NAMED = {
  "-": "[data-numbers=adjust] #sign",
  Backspace: "#erase",
  Escape: ".begun #cancel",
  ArrowLeft: ".tile[aria-pressed=false]",
  ArrowRight: ".tile[aria-pressed=false]",
};

// Enter presses a button that Tab reached, never the one that was last clicked.
let tabbed = false;

function buttonFor({ key: typed, code, target }) {
  const key = typed.replace(/^[٠-٩۰-۹]$/, (sign) => sign.charCodeAt() % 16);
  if (target.matches("input:not([type=checkbox])")) return key === "Enter" && $("#record");
  if (key === "Enter") return (!tabbed || target === document.body) && $("#record");
  if (/^\d$/.test(key)) return $(`#key-${key}`);
  if (key in NAMED) return $(NAMED[key]);
  // The letter's place on the keyboard, so that an Arabic layout works too. It steps through the buttons that share it.
  const rivals = all(`#entry:not([data-numbers=adjust]) [data-key="${code.slice(3).toLowerCase()}"]`);
  return rivals[(rivals.findIndex((each) => each.matches("[aria-pressed=true]")) + 1) % rivals.length];
}

export function acceptKeys(form, tap) {
  addEventListener("pointerdown", () => {
    tabbed = false;
  });
  document.addEventListener("keydown", (event) => {
    tabbed ||= event.key === "Tab";
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || $("dialog[open]") || !form.offsetParent)
      return;
    const button = buttonFor(event);
    if (!button) return;
    event.preventDefault();
    document.activeElement.blur();
    tap(button);
  });
}
