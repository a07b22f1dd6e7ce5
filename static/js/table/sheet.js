// Draws the totals, the sheet, and undo and redo, from the confirmed state and what waits.
import { $, all, alone, figure, hear, make, say, tell } from "../page.js";
import { heldUp } from "./changes.js";
import { confirmed, lookup, outbox, send, served, state, waiting } from "./match.js";
import { nextSteps, provisional } from "./provisional.js";
import { plus, same } from "./sides.js";
import "./whole.js";

// A change that is answered within this many milliseconds never shows as waiting.
const PATIENCE = 500;

// The form's two boxes, ours first, know each side's names.
export const sides = all(".tile").map((box) => box.dataset.side);
export const names = (side) => $(`#field-${side}`).dataset;
export const standingWith = (changes) => provisional(state(), changes, lookup(state().rules));

// «لنا 18، لهم 8», in the sides' colours.
export function result(score) {
  const figures = sides.map((side) => make("b", "", figure(score?.[side] ?? "…")));
  const each = sides.map((side, index) => make("span", side, make("span", "", names(side).name), " ", figures[index]));
  return make("span", "result", ...each);
}

// Redrawing what has not changed would take a button from under a finger.
const drawnAs = new Map();
export function redraw(holder, key, children) {
  if (same(drawnAs.get(holder), key)) return;
  drawnAs.set(holder, key);
  holder.replaceChildren(...children());
}

let drawn = served;

function drawConfirmed() {
  const [before, now] = [drawn, confirmed()];
  if (same(before.state, now.state)) return;
  drawn = now;
  for (const [id, html] of Object.entries(now.parts)) {
    // The bulletins load themselves, and have news only when the match ends or reopens.
    if (id === "bulletins" && before.state.over === now.state.over) continue;
    $(`#${id}`).outerHTML = html;
    if (id === "sheet") $("#rows").insertAdjacentHTML("beforeend", now.rows.join(""));
    window.htmx?.process($(`#${id}`));
  }
  $("#paper").scrollTop = 0;
  tell("confirmed", { before: before.state, now: now.state });
}

function drawBoard({ totals, dealer, over, winner, lines, final }) {
  const shown = over && !lines.length ? final : totals;
  for (const side of sides) {
    const total = $(`#total-${side}`);
    const text = figure(shown?.[side] ?? "–");
    for (const each of [total, $(`#facing-${side}`)]) redraw(each, text, () => [text]);
    $("progress", total.parentElement).value = totals[side];
    total.parentElement.classList.toggle("won", winner === side);
  }
  for (const seat of all("#dealer [data-seat]")) seat.hidden = Number(seat.dataset.seat) !== dealer;
  $("#dealer")?.toggleAttribute("hidden", over);
  $("#table").classList.toggle("over", over);
  $("#ending").hidden = !over;
}

function waitingRow({ change, totals, number }) {
  const added = change.kind === "add";
  const title = added ? change.label : say({ undo: "undone", redo: "redone" }[change.kind] ?? "label.adjust", change);
  const what = make("span", "what", make("span", "", title), make("small", "", say("provisional")));
  const cells = sides.map((side) => {
    const points = make("b", "", added ? figure(change.points?.[side] ?? "…") : "");
    return make("span", `cell ${side}`, points, make("strong", "", totals ? figure(totals[side]) : ""));
  });
  const row = make(added ? "button" : "div", "row", make("small", "number", (added && number) || ""), what, ...cells);
  if (added) row.onclick = () => openUnsent(change, number);
  return make("li", "", row);
}

function openUnsent(change, number = state().hands + 1) {
  const { id, hand, label, points } = change;
  $("#unsent-hand").replaceChildren(label, result(points));
  $("#edit-unsent").onclick = () => tell("act", { type: "take", hand, editing: { of: id, number, points } });
  $("#remove-unsent").onclick = () => {
    const gain = plus(null, points, -1);
    send({ kind: "remove", of: id, name: say("deed.remove", { number }), gain });
    tell("removed", id);
  };
  $("#unsent").showModal();
}

// The saved rows that a waiting change replaces or takes away.
function struckPlaces(lines) {
  const struck = new Set();
  for (const { change } of lines.filter((line) => line.totals)) {
    const { kind, place } = change.deed ?? change;
    if (!["add", "amend", "remove"].includes(kind)) continue;
    if (!change.deed || !struck.delete(place)) struck.add(place);
  }
  return struck;
}

function drawWaiting({ lines, winner }, held) {
  const listed = lines.filter(({ change }) => (change.deed ?? change).kind !== "bid");
  const struck = struckPlaces(listed);
  for (const row of all("#rows > li")) row.classList.toggle("struck", struck.has(Number(row.dataset.place)));
  redraw($("#queued"), listed, () => listed.map(waitingRow));
  $("#table").classList.toggle("provisional", listed.length > 0 && !held);
  const troubled = alone ? "unstored" : "waiting";
  const status = say(outbox.trouble ? troubled : "sending", { count: listed.length });
  const reached = winner && !state().winner ? say("reached", names(winner)) : "";
  const detail = reached || (outbox.trouble === "offline" ? "" : outbox.trouble);
  $("#waiting").hidden = held || !listed.length;
  redraw($("#waiting"), [status, detail], () => [
    make("strong", "", `${status} · ${say("provisional")}`),
    make("div", "", detail),
  ]);
}

function drawSteps(changes, held) {
  const steps = nextSteps(state(), changes);
  // A held hand is on no sheet yet, and its question must be answered first.
  $("#steps-back").hidden = held;
  $("#undo").disabled = !steps.undo;
  $("#redo").hidden = !steps.redo;
  for (const [kind, deed] of Object.entries(steps)) {
    redraw($(`#${kind} small`), deed?.name, () => [deed?.name ?? ""]);
    $(`#${kind}`).onclick = () => {
      tell("act", { type: "clear", quietly: true });
      const gain = deed.kind === "add" ? (deed.points ?? deed.gain) : deed.gain;
      send({ kind, of: deed.id, name: deed.name, deed: { ...deed, gain, hand: undefined } });
    };
  }
}

let timer;

function draw() {
  drawConfirmed();
  const changes = waiting();
  const held = heldUp(changes).length > 0;
  const patience = changes.length && !held && !outbox.trouble ? changes[0].at + PATIENCE - Date.now() : 0;
  const patient = patience > 0 && patience <= PATIENCE && !$("#table").classList.contains("provisional");
  clearTimeout(timer);
  if (patient) timer = setTimeout(draw, patience);
  const standing = standingWith(patient ? [] : changes);
  drawBoard(standing);
  drawWaiting(standing, held);
  drawSteps(changes, held);
  $("#rival").hidden = changes.length > 0;
}

document.addEventListener("click", ({ target }) => {
  const { send: change, edit } = target.closest("button")?.dataset ?? {};
  if (change) send(JSON.parse(change));
  if (edit) tell("act", { type: "take", ...JSON.parse(edit) });
});
hear("sheet", draw);
