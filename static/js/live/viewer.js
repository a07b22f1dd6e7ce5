// The watch page and its TV and flat views.
import { $, all, load, say } from "../page.js";
import { cheer, follow, keepCopy } from "./live.js";

const shown = () => JSON.parse($("#view").dataset.shown);

function replaceView(text) {
  const before = shown();
  const unfolded = $("#unfold")?.checked;
  const controls = () => all("#view :is(a, button, input)");
  const focused = controls().indexOf(document.activeElement);
  $("#view").outerHTML = text;
  htmx.process($("#view"));
  if (unfolded) $("#unfold").checked = true;
  controls()[focused]?.focus({ preventScroll: true });
  const now = shown();
  if (now.id !== before.id) moveOn(before, now);
  else if (now.hands > before.hands) cheer(now.outcome, !before.winner && now.winner);
  keepCopy();
}

// Loading the next match's page would cost a TV its full screen and its sound.
function moveOn(before, now) {
  history.replaceState(null, "", location.href.replace(before.id, now.id));
  for (const link of all(`a[href*="${before.id}"]`)) link.href = link.getAttribute("href").replace(before.id, now.id);
  $("h1").textContent = now.title;
  document.title = document.title.replace(before.title, now.title);
}

function tellOf(trouble) {
  const text = trouble ? say(trouble) : "";
  if ($("#touch").textContent !== text) $("#touch").textContent = text;
  $("#on-air").hidden = !!trouble;
}

async function catchUp(heard) {
  const url = new URL(location);
  url.searchParams.set("shown", shown().revision);
  if (heard > shown().revision) url.searchParams.set("heard", heard);
  let status = 0;
  try {
    const response = await fetch(url, { headers: { Accept: "application/json" }, signal: AbortSignal.timeout?.(8000) });
    const text = (await response.text()).trim();
    // A captive portal answers 200 too.
    if (text.startsWith('<div id="view"')) replaceView(text);
    else if (response.status === 200) throw new Error();
    status = response.status;
  } catch {}
  // The evening goes on without a deleted match.
  if (status === 404 && shown().table) location.replace(shown().table);
  tellOf(status === 404 ? "gone" : status === 200 || status === 204 ? "" : "lost");
  return status;
}

const stranded = load(`outbox.${shown().id}`, []).filter((item) => !item.withdraws && item.stuck?.kind !== "duplicate");
$("#stranded").hidden = !stranded.length;
$("#stranded").textContent = say("stranded", { count: stranded.length, hands: stranded.map((item) => item.label).join(" / ") });

if ($("#full-screen") && document.fullscreenEnabled) {
  $("#full-screen").hidden = false;
  $("#full-screen").onclick = () => document.documentElement.requestFullscreen();
  $("main").onclick = () => document.fullscreenElement && document.exitFullscreen();
}

tellOf("");
// A match's stream says nothing of the next match, so between matches only polling can find it.
follow(() => ({ ...shown(), between: shown().follows && shown().winner }), catchUp);
keepCopy();
