// The watch page and its TV and flat views. TVs run this, so it must suit Chromium 87, where htmx does not start.
import { $, all, hear, load, say } from "../page.js";
import { keepAwake } from "./awake.js";
import { cheer } from "./cheer.js";
import { ask, follow } from "./follow.js";

const shown = () => JSON.parse($("#view").dataset.shown);
// Asked for so, a refusal comes without a whole page round it.
const askForPart = (address) => ask(address, { Accept: "application/json" });
const controls = () => all("#view a, #view button, #view input");

// The address of the hand whose explanation was last opened.
let explained;
$("main").addEventListener("click", ({ target }) => {
  explained = target.closest("[hx-get]")?.getAttribute("hx-get") ?? explained;
});

async function explainAgain() {
  const panel = $("#panel");
  const [address, revision] = [explained, shown().revision];
  if (!panel.open) return;
  const onSheet = all("#view [hx-get]").some((row) => row.getAttribute("hx-get") === address);
  const reply = onSheet && (await askForPart(address));
  if (address !== explained || revision !== shown().revision) return;
  if (reply.status !== 200) return panel.close();
  panel.innerHTML = reply.text;
}

function replaceView(text) {
  const before = shown();
  const unfolded = $("#unfold")?.checked;
  const focused = controls().indexOf(document.activeElement);
  $("#view").outerHTML = text;
  window.htmx?.process($("#view"));
  if (unfolded && $("#unfold")) $("#unfold").checked = true;
  controls()[focused]?.focus({ preventScroll: true });
  const now = shown();
  $("#followed").hidden = !now.followed;
  if (now.id !== before.id) moveOn(before, now);
  else if (now.hands > before.hands) cheer(now.outcome, !before.winner && now.winner);
  explainAgain();
  tellOfPromotions();
}

async function tellOfPromotions() {
  const news = $(".rank-news");
  const reply = news && (await askForPart(news.dataset.from));
  if (reply?.status === 200 && reply.text.startsWith('<p class="note promoted"')) news.innerHTML = reply.text;
}

// Loading the next match's page would cost a TV its full screen and its sound.
function moveOn(before, now) {
  history.replaceState(null, "", location.href.replace(before.id, now.id));
  for (const link of all(`a[href*="${before.id}"]`)) link.href = link.getAttribute("href").replace(before.id, now.id);
  $("h1").textContent = now.title;
  document.title = document.title.replace(before.title, now.title);
  for (const notice of all("#stopped, #stranded")) notice.hidden = true;
}

function tellOf(trouble) {
  const text = trouble ? say(trouble) : "";
  if ($("#touch").textContent !== text) $("#touch").textContent = text;
  $("#on-air").hidden = !!trouble;
  $("main").classList.toggle("out-of-touch", !!trouble);
}

async function catchUp(heard, outOfTouch) {
  const { unchanged, revision, table } = shown();
  const address = outOfTouch ? unchanged.replace(/shown=\d+/, "shown=0") : unchanged;
  let { status, text } = await askForPart(heard > revision ? `${address}&heard=${heard}` : address);
  // A captive portal answers 200 too.
  if (status === 200 && !text.startsWith('<div id="view"')) status = 0;
  try {
    if (status === 200) replaceView(text);
  } catch (error) {
    // This browser lacks something, and may be showing half of the update.
    location.reload();
    throw error;
  }
  // The evening goes on without a deleted match.
  if (status === 404 && table) location.replace(table);
  tellOf(status === 404 ? "gone" : status === 200 || status === 204 ? "" : "lost");
  return status;
}

// A phone that used to score this match is told why it now only watches, and what it never sent.
function tellOfStop() {
  const { id } = shown();
  const unsent = load(`outbox.${id}`, []).filter((item) => item.hand);
  $("#stopped").hidden = !unsent.length && !load("kept", []).some((match) => match.id === id);
  $("#stranded").hidden = !unsent.length;
  $("#stranded").textContent = say("stranded", {
    count: unsent.length,
    hands: unsent.map((item) => item.label).join(" / "),
  });
}

if ($("#stopped")) tellOfStop();

if ($("#full-screen") && document.fullscreenEnabled) {
  $("#full-screen").hidden = false;
  $("#full-screen").onclick = () => document.documentElement.requestFullscreen();
  $("main").onclick = () => document.fullscreenElement && document.exitFullscreen();
}

// Only a touch screen is asked for a tap. After one, a refusal has some other cause, such as a low battery.
hear("awake", (held) => {
  $("#keep-awake").hidden = held || !navigator.maxTouchPoints || "tapped" in $("#keep-awake").dataset;
});
for (const name of ["click", "touchend"])
  addEventListener(name, () => $("#keep-awake").toggleAttribute("data-tapped", true));
document.addEventListener("visibilitychange", () => $("#keep-awake").removeAttribute("data-tapped"));

tellOf("");
tellOfPromotions();
keepAwake();
follow(catchUp, { match: shown });
// Last, so that reloading.js takes over if anything above has failed.
document.documentElement.dataset.live = "";
