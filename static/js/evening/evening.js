// Keeps the evening's page fresh, helps with its roster, and swaps seats in a line-up.
import { ask, follow } from "../live/follow.js";
import { $, all, shield } from "../page.js";

const DOUBLE_TAP_MS = 700;
const shown = () => $("#shown")?.dataset.shown;
const isOver = () => Boolean($("#over"));

async function catchUp() {
  const [before, wasOver, address] = [shown(), isOver(), new URL(location.href)];
  address.searchParams.set("shown", before);
  const { status, text } = await ask(address, { "HX-Request": "true" });
  // A tap may have brought a newer page while this reply was on its way.
  if (status !== 200 || before !== shown()) return status;
  await htmx.swap({ text, target: document.body, swap: "none", sourceElement: document.body });
  // The roster's form comes and goes with the evening, and is left out of swaps so that typing is never lost.
  if (wasOver !== isOver()) location.reload();
  return status;
}

if (shown()) follow(catchUp, { seconds: () => 5 });

document.addEventListener("click", (event) => {
  // A tap moves its row away, so the second half of a double tap would land on the next person.
  if (event.target.closest(".guest button, .regulars button, .namesake button")) shield(event, DOUBLE_TAP_MS);
  event.target.closest(".namesake .same")?.form.remove();
});

const names = $("#names");

// The diwaniya's names are offered for whichever name is being typed, after any that came before it.
names?.addEventListener("input", () => {
  const earlier = names.value.match(/^.*[,،;؛]\s*/)?.[0] ?? "";
  $("#known").replaceChildren(...all(".regulars bdi").map((name) => new Option("", earlier + name.textContent)));
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.response?.status !== 200) return;
  if (names && names.value === ctx.request.body?.get?.("names")) names.value = "";
  if (ctx.sourceElement?.matches(".namesake")) ctx.sourceElement.hidden = true;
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
