// Keeps the evening's page fresh, and swaps seats in a line-up.
import { $, all } from "../page.js";

const POLL_MS = 5000;
const shown = () => $("#tables")?.dataset.shown;

// The roster's form comes and goes with the evening, and is left out of swaps so that typing is never lost.
const reloadIfReopened = (wasOver) => wasOver !== Boolean($("#reopen")) && location.reload();

async function refresh() {
  const before = shown();
  if (document.hidden) return;
  try {
    const response = await fetch(`${location.pathname}?shown=${before}`, { headers: { "HX-Request": "true" } });
    const text = await response.text();
    // A tap may have brought a newer page while this reply was on its way.
    if (response.status !== 200 || before !== shown()) return;
    const wasOver = Boolean($("#reopen"));
    await htmx.swap({ text, target: document.body, swap: "none", sourceElement: document.body });
    reloadIfReopened(wasOver);
  } catch {
    // The next poll tries again.
  }
}

if (shown()) {
  setInterval(refresh, POLL_MS);
  document.addEventListener("visibilitychange", refresh);
  addEventListener("pageshow", (event) => event.persisted && refresh());
}

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const names = $("#names");
  if (ctx.response?.status === 200 && names && names.value === ctx.request.body?.get?.("names")) names.value = "";
});

// Choosing someone who already has a seat makes the two change places.
const seats = all("select[name=seat]");
let seated = seats.map((seat) => seat.value);
for (const [index, seat] of seats.entries()) {
  seat.addEventListener("change", () => {
    const rival = seats.find((each) => each !== seat && each.value && each.value === seat.value);
    if (rival) rival.value = seated[index];
    seated = seats.map((each) => each.value);
  });
}
