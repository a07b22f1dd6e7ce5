// Kout's entry form: the bid when it is made, and its result later.
import { $, all, hear, newId, say } from "../page.js";
import { ask, other, show, state } from "../table/match.js";
import { draft, editing, isBlank } from "../table/draft.js";
import { waiting } from "../table/outbox.js";
import { begin, changed, save } from "../table/entry.js";

const prefersPoints = () => document.documentElement.dataset.entry === "points" && !draft.facts.bid && !draft.facts.foul && !draft.bidding;
const numbers = () => (draft.facts.foul && draft.facts.bid ? "done" : draft.mode || (prefersPoints() ? "points" : "none"));
const firstSide = (kind) => (kind === "tricks" ? draft.facts.bidder : null);
const unnamed = ({ bid }) => !bid && numbers() === "none" && !draft.facts.redeal;
let announcing;

// Viewers and other phones see the bid too. The draft keeps it whether or not this arrives.
async function announce() {
  const { bid, bidder, seat, trump } = draft.facts;
  if (draft.place || waiting().length || !(bid || state().bid)) return;
  const hand = bid ? JSON.stringify({ bid, bidder, seat, trump }) : "";
  const response = await ask("/bid", { hand, revision: state().revision, request_id: newId() }).catch(() => null);
  if (response?.headers.has("Qaid-Written")) await show(response, await response.text());
}

function tap({ id, dataset }) {
  if (id === "to-bids") draft.bidding = true;
  if (dataset.result) {
    draft.facts.made = dataset.result === "made";
    const { redeal, reason, ...hand } = draft.facts;
    save(hand);
  } else if (dataset.set || dataset.do === "clear") {
    draft.borrowed = false;
    // A new bid is a new hand, whatever was saved since the last one was tapped.
    if (!draft.place && dataset.set?.includes('"bid"')) delete draft.revision;
    if (draft.facts.bid && !editing() && document.documentElement.dataset.entry === "tricks") draft.mode = "tricks";
    clearTimeout(announcing);
    announcing = setTimeout(announce, 250);
  }
}

function draw() {
  const { bid, bidder } = draft.facts;
  $("#tricks").disabled = !bid;
  for (const button of all("[data-result]")) {
    const { result } = button.dataset;
    const side = result === "made" ? bidder : other(bidder);
    button.disabled = !bid;
    button.className = bid ? side : "";
    $("span", button).textContent = bid ? say("gets", { points: state().entry.pays[bid][result], ...$(`#field-${side}`).dataset }) : "";
  }
}

// The table has side a as the bidder; see referee/kout/scoring.py.
function lookUp({ bid, bidder, made, tricks, foul }, table) {
  const results = table.bids[bid];
  if (!results) return null;
  const as = (side) => (bidder === "a" ? side : other(side));
  const [[side, taken] = [], both] = Object.entries(tricks ?? {});
  if (both) return null;
  const points = foul ? results.foul[as(foul)] : side ? results.tricks.at(side === bidder ? taken : -1 - taken) : results[made ? "made" : "failed"];
  return points ? { points: { [as("a")]: points[0], [as("b")]: points[1] } } : { errors: [{ text: say("impossible_tricks") }] };
}

const label = ({ bid, bidder, made, foul }) =>
  [$(`#${bid}-${bidder}`), $(`.bids.${bidder} p`), made != null && $(`#${made ? "made" : "failed"} strong`), $(`#foul-${foul}`)]
    .filter(Boolean).map((part) => part.textContent).join(" · ");

// A bid that another phone tapped fills an empty form, and leaves it when that phone records the hand.
function borrow() {
  if (waiting().length || !(isBlank() || draft.borrowed) || draft.mode) return;
  Object.assign(draft, { facts: { ...state().bid }, borrowed: !!state().bid, revision: state().revision });
  changed();
}

begin({ numbers, firstSide, unnamed, tap, draw, lookUp, label });
hear("shown", borrow);
hear("saved", () => draft.facts.bid && !state().bid && announce());
borrow();
