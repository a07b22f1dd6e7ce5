// The referee's pages: an address that holds every fact, and buttons that survive a bad connection.
import { $, all, hear, make, say } from "../page.js";
import { Outbox } from "../table/outbox.js";
import { pick } from "./picker.js";
import { tally } from "./tally.js";

const DOUBLE_TAP_MS = 400;
const PATIENCE_MS = 15_000;

// Hands that wait on this phone are sent before the referee is asked: a verdict must rest on the whole sheet.
// Returns whether any are waiting. If so the page is shut until they have gone, and then loads again.
function sendWaiting() {
  const notice = $("#waiting");
  const outbox = notice && new Outbox(notice.dataset.match);
  if (!outbox?.changes.length) return false;
  document.body.classList.add("waits");
  notice.hidden = false;
  hear("sheet", () => {
    if (!outbox.changes.length) location.reload();
    $("#waiting-stuck").hidden = !outbox.changes.some((change) => change.stuck);
  });
  outbox.send();
  return true;
}

// What the match told the question goes into the address too, so that Back and a reload ask the same thing.
// It told too little if hands are waiting, so then the address stays as it was opened.
const facts = $("meta[name=facts]")?.content;
if (!sendWaiting() && facts) {
  const query = new URLSearchParams(facts);
  for (const passing of ["lang", "overtaken"]) query.delete(passing);
  history.replaceState(null, "", `?${query}${location.hash}`);
  const language = $("#language");
  if (language) language.href = `?${query}&lang=${language.lang}`;
}

// The sheet may have moved on since a page that Back brings up from memory.
addEventListener("pageshow", ({ persisted }) => persisted && $("#waiting") && location.reload());

async function reply(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), PATIENCE_MS);
  try {
    // A button named "action" hides the form's own property.
    const sent = { method: "POST", body, headers: { Accept: "application/json" }, signal: waiting.signal };
    const response = await fetch(form.getAttribute("action"), sent);
    // Calling a tournament's head referee is answered with the table's page.
    return response.redirected && response.ok ? { next: response.url } : await response.json();
  } catch {
    return { errors: [{ text: say("no_connection") }] };
  }
}

// The page stays if the change fails, so the same button tries the same request again.
async function send(event) {
  event.preventDefault();
  if (sendWaiting()) return;
  const form = event.target;
  const buttons = all("form[method=post] button");
  for (const button of buttons) button.disabled = true;
  $("#failed")?.remove();
  // The second tap of a double tap lands here, on a dead button, and not on the next screen.
  const pause = new Promise((resume) => setTimeout(resume, DOUBLE_TAP_MS));
  const [{ next, errors }] = await Promise.all([reply(form, event.submitter), pause]);
  if (next) return go(new URL(next, location.href));
  const fault = make("p", "fault", errors.map((error) => error.text).join(" "));
  fault.id = "failed";
  fault.setAttribute("role", "alert");
  form.append(fault);
  fault.scrollIntoView({ block: "nearest" });
  for (const button of buttons) button.disabled = false;
}

function go(address) {
  if (address.pathname !== location.pathname) return location.assign(address);
  history.replaceState(null, "", address);
  location.reload();
}

for (const form of all("form[method=post]")) form.addEventListener("submit", send);
if ($("#picker")) pick($("#picker"));
if ($("#tally")) tally($("#tally"));
