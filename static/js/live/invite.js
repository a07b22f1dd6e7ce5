// Copies or pastes a link, or sends it through the phone's own share sheet.
import { $, all, load, say, toast } from "../page.js";

for (const button of all("[data-copy]")) {
  button.onclick = () => {
    $(`#${button.dataset.copy}`).select();
    // Plain HTTP has no clipboard API.
    toast(say(document.execCommand("copy") ? "copied" : "not_copied"));
  };
}

for (const button of all("[data-send]")) {
  button.hidden = !navigator.share;
  button.onclick = () => navigator.share({ url: $(`#${button.dataset.send}`).value }).catch(() => {});
}

for (const button of all("[data-paste]")) {
  button.hidden = !navigator.clipboard?.readText;
  button.onclick = async () => {
    const field = $(`#${button.dataset.paste}`);
    field.value = await navigator.clipboard.readText().catch(() => field.value);
  };
}

for (const button of all("[data-back]")) button.onclick = () => history.back();

// A link to a folded card opens it.
document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");

const unsent = $("#unsent");
const count = unsent && load(`outbox.${unsent.dataset.match}`, []).filter((item) => item.hand).length;
if (count) Object.assign(unsent, { hidden: false, textContent: say("unsent", { count }) });
