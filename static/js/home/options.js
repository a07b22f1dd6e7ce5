// Each option is saved and shown as soon as it is tapped.
import { $, say, toast } from "../page.js";
import { cheer, voice } from "../live/cheer.js";

const form = $("#options");
let saving;

async function save(name) {
  const sent = { method: "POST", body: new FormData(form), redirect: "manual" };
  const response = await fetch(form.action, sent).catch(() => null);
  if (response?.type !== "opaqueredirect") return toast(say("no_connection"));
  // The server writes these into the page.
  if (["lang", "digits", "size"].includes(name)) location.reload();
}

form.addEventListener("change", ({ target: { name, value } }) => {
  document.documentElement.dataset[name] = value;
  saving = Promise.resolve(saving).then(() => save(name));
});

// The tap itself must reach the window first, to allow sound.
$("#try").onclick = () => setTimeout(cheer, 100, "kaboot");

const tellOfVoice = () => ($("#no-voice").hidden = !!voice());
window.speechSynthesis?.addEventListener?.("voiceschanged", tellOfVoice);
tellOfVoice();
$("#no-vibration").hidden = !!navigator.vibrate;
