// Kout's entry form: the bid when it is made, and its result later. Every result is looked up; see
// referee/kout/scoring.py.
import { $, all, say } from "../page.js";
import { without } from "../table/draft.js";
import { begin } from "../table/entry.js";
import { write } from "../table/form.js";
import { names } from "../table/sheet.js";
import { other, scoreFrom, seenFrom } from "../table/sides.js";

const habit = document.documentElement.dataset.entry;

function numbers({ facts, mode, digits, beside, editing }) {
  if (mode === "adjust" || mode === "points") return mode;
  if (facts.foul) return facts.bid ? "done" : "none";
  if (digits || beside) return facts.bid ? "tricks" : "points";
  const usual = mode === "bids" || editing ? mode : mode || habit;
  if (facts.bid) return usual === "tricks" ? "tricks" : "none";
  return usual === "points" ? "points" : "none";
}

function scored(hand, table) {
  if (!table) return { hand };
  const { bid, bidder, made, tricks, foul } = hand;
  const results = table.bids[bid];
  const [[side, taken] = []] = Object.entries(tricks ?? {});
  const byTricks = side && results.tricks.at(side === bidder ? taken : -1 - taken);
  const result = foul ? results.foul[seenFrom(bidder)(foul)] : side ? byTricks : results[made ? "made" : "failed"];
  if (!result) return { hand, impossible: true };
  // A bid that the bidders score is told by its name, as the referee tells a bawn.
  return { hand, points: scoreFrom(bidder, result), outcome: result[0] ? bid : null };
}

function read(draft, { table, prompts }) {
  const facts = without(draft.facts, ["reason"]);
  if (!facts.bid) return { lacks: "bid" };
  // The keypad takes the place of the bids.
  const named = numbers(draft) !== "none" && label({ bid: facts.bid, bidder: facts.bidder });
  if (numbers(draft) !== "tricks") {
    return facts.foul || "made" in facts ? { named, readings: [scored(facts, table)] } : { lacks: "bid" };
  }
  const focus = draft.box ?? facts.bidder;
  const shown = { named, boxes: { [focus]: draft.digits, [other(focus)]: "" }, focus, most: prompts.tricks };
  if (!draft.digits) return { ...shown, lacks: "tricks" };
  const taken = Number(draft.digits);
  const hand = { ...without(facts, ["made"]), tricks: { [focus]: taken } };
  return { ...shown, rest: taken <= prompts.tricks ? prompts.tricks - taken : null, readings: [scored(hand, table)] };
}

function draw({ facts: { bid, bidder } }, prompts) {
  $("#tricks").disabled = !bid;
  for (const button of all(".results button")) {
    const side = button.id === "made" ? bidder : other(bidder);
    button.disabled = !bid;
    button.className = bid ? side : "";
    write($("span", button), bid ? say("gets", { points: prompts.pays[bid][button.id], ...names(side) }) : "");
  }
}

function label({ bid, bidder, made, foul }) {
  const result = made === undefined ? null : $(made ? "#made strong" : "#failed strong");
  const parts = [$(`#${bid}-${bidder}`), $(`.bids.${bidder} p`), result, $(`#foul-${foul}`)];
  return parts.flatMap((part) => part?.textContent ?? []).join(" · ");
}

begin({ numbers, read, draw, label, announced: ["bid", "bidder", "seat", "trump"] });
