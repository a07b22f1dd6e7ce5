// Shows the outbox: provisional totals, the waiting hands, and the choice when one cannot be saved.
import { $, all, figure, hear, make, say, tell, toast } from "../page.js";
import { state } from "./match.js";
import * as outbox from "./outbox.js";

const sides = all("[data-field]").map((tile) => tile.dataset.field);
const pending = () => outbox.waiting().filter((item) => (!item.stuck || item.stuck.kind === "paused") && !item.withdraws);
// A save that is answered at once never shows as waiting.
const PATIENCE = 500;

function button(code, act) {
  const element = make("button", "", say(code));
  element.dataset.choice = code;
  element.onclick = () => act(element);
  return element;
}

function notice(item) {
  const { kind, reason, code, theirs } = item.stuck;
  const keep = () => outbox.settle(item, true);
  const discard = button("discard", (element) => {
    if (element.dataset.sure) return outbox.settle(item, false);
    element.dataset.sure = element.textContent = say("sure");
  });
  const mend = button("mend", () => tell("take", { ...item, mends: item.id }));
  const over = code === "match_over";
  const choices = {
    duplicate: [button("ok", () => outbox.drop(item)), button("anyway", keep)],
    conflict: [button(item.place ? "overwrite" : "anyway", keep), discard],
    refused: [button("again", keep), ...(over ? [] : [mend]), discard],
    paused: [mend, button("leave", keep), discard],
  }[kind];
  const lines = [say(kind, { hand: item.label }), ...(theirs?.length ? theirs.slice(-3) : [over ? say("over") : reason])].filter(Boolean);
  return make("div", `notice ${kind}`, ...lines.map((line) => make("p", "", line)), make("div", "spread", ...choices));
}

function row(item) {
  const cells = sides.map((side) => make("span", `cell ${side}`, make("b", "", figure(item.points?.[side] ?? "…"))));
  const line = make("button", "row", make("span", "what", item.label, make("small", "", say("provisional"))), ...cells);
  line.onclick = () => {
    const now = pending().find((each) => each.id === item.id);
    if (now && !now.stuck) outbox.pause(now);
    scrollTo(0, 0);
  };
  return make("li", "", line);
}

let noticed = "";
let listed = "";

function render() {
  const items = pending();
  const stuck = outbox.waiting().filter((item) => item.stuck);
  const held = stuck.some((item) => item.stuck.kind !== "duplicate");
  const slow = items.length > 0 && (held || !!outbox.trouble || Date.now() - items[0].at >= PATIENCE);
  if (items.length && !slow) setTimeout(render, PATIENCE);
  const { totals, target, winner } = state();
  const shown = slow ? items : [];
  for (const item of shown.filter((each) => each.place || !winner)) for (const side of sides) totals[side] += (item.points?.[side] ?? 0) - (item.was?.[side] ?? 0);
  for (const side of sides) {
    $(`#total-${side}`).textContent = figure(totals[side]);
    $(`.side.${side} progress`).value = totals[side];
  }
  $("#table").classList.toggle("provisional", slow);
  // It would undo the hand before the one that is on its way.
  if ($("#undo")) $("#undo").disabled = items.length > 0;
  $("#waiting").hidden = !slow;
  if (slow) {
    const status = say(held ? "held" : outbox.trouble ? "waiting" : "sending", { count: items.length });
    const reached = !winner && Math.max(totals.a, totals.b) >= target && say("reached");
    const detail = (outbox.trouble !== "offline" && outbox.trouble) || reached || items.at(-1).label;
    $("#waiting p").replaceChildren(make("strong", "", `${status} · ${say("provisional")}`), make("br"), detail);
  }
  // Redrawing would take a button from under a finger.
  if (listed !== (listed = shown.map((item) => item.id).join())) $("#queued").replaceChildren(...shown.map(row));
  if (noticed !== (noticed = stuck.map((item) => item.id).join())) $("#notices").replaceChildren(...stuck.map(notice));
}

$("#unqueue").onclick = () => {
  const item = pending().at(-1);
  outbox.withdraw(item);
  if (!item.hand.redeal) tell("take", { ...item, stuck: null });
};

hear("outbox", render);
hear("shown", render);
hear("saved", (item) => {
  const scored = (side) => $(`#last .said .${side}`)?.lastChild.data.replace(/[٠-٩]/g, (sign) => sign.charCodeAt() % 16);
  if (item.guessed && !item.place && sides.some((side) => scored(side) !== String(item.points[side]))) toast(say("rescored", { hand: item.label }));
});
render();
outbox.send();
