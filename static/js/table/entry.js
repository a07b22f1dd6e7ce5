// The entry form of any game. Every tap is an action on the draft, and all that is shown or recorded is read from that.
import { $, hear, load, say, store, tell, toast } from "../page.js";
import { askMatch } from "./confirmed.js";
import { BLANK, changed, isBlank, only } from "./draft.js";
import { drawForm } from "./form.js";
import { acceptKeys } from "./keyboard.js";
import { fetchLookup, id, lookup, onStored, send, state, waiting } from "./match.js";
import { read, redealt } from "./readings.js";
import { linkToReferee, takeVerdicts } from "./referee.js";
import { startScoring } from "./scorer.js";
import { sides, standingWith } from "./sheet.js";
import { plus, same } from "./sides.js";

const storedDraft = () => ({ ...BLANK, ...load(`draft.${id}`) });

let game;
let draft = storedDraft();
// The server's explanation of one hand. With no connection the form still has its points, from the lookup.
let preview = {};

// A saved hand is corrected under its own rules.
const rules = () => (draft.editing?.rules ? draft.editing : state());
const meaningOf = (each) => read(each, game, { sides, table: lookup(rules().rules), prompts: rules().entry });
const bidIn = ({ facts }) => (facts[game.announced[0]] ? only(facts, game.announced) : null);

function label(hand) {
  if (hand.redeal) return $(`#${hand.redeal}`).textContent;
  return hand.points || hand.adjust ? say(hand.points ? "kind.points" : "kind.adjust") : game.label(hand);
}

async function explain(hand) {
  const query = hand && `${new URLSearchParams({ hand: JSON.stringify(hand), place: draft.editing?.place ?? 0 })}`;
  const key = [query, state().revision];
  if (same(key, preview.key)) return;
  preview = { key };
  if (!query) return;
  const { status, json } = await askMatch(id, `/preview?${query}`);
  if (status !== 200 || preview.key !== key) return;
  preview = { key, ...json };
  draw();
}

function draw() {
  const meaning = meaningOf(draft);
  explain(meaning.readings.length === 1 && meaning.readings[0].hand);
  fetchLookup(rules());
  game.draw(draft, rules().entry);
  drawForm(draft, meaning, { told: preview, label, record: answer });
  linkToReferee(draft);
}

function act(action) {
  const before = draft;
  const form = { ...meaningOf(draft), sides, announced: game.announced, numbersOf: game.numbers };
  draft = changed(draft, action, { ...form, revision: state().revision });
  store(`draft.${id}`, isBlank(draft) ? null : draft);
  draw();
  const announces = !action.quietly && !before.editing && !draft.editing && !same(bidIn(before), bidIn(draft));
  if (announces) send({ kind: "bid", bid: bidIn(draft), name: say("deed.bid") });
  else if (before.editing && !draft.editing && !action.quietly) follow();
}

function record({ hand, points, outcome }) {
  const { editing, seen } = draft;
  const entered = { hand, points, outcome, label: label(hand), revision: seen ?? state().revision };
  act({ type: "clear", quietly: true });
  const number = editing?.number ?? standingWith(waiting()).hands + 1;
  if (!editing) return send({ ...entered, kind: "add", name: say("deed.add", { number }) });
  const gain = editing.counted === false || !points ? null : plus(points, editing.points, -1);
  send({
    ...entered,
    ...only(editing, ["place", "of", "fields"]),
    kind: "amend",
    name: say("deed.amend", { number }),
    gain,
  });
}

function answer(reading) {
  game.learn?.(reading);
  record(reading);
}

// `facts` are those of a button that records as it is tapped.
function recordOrAsk(facts) {
  const { readings, question } = meaningOf({ ...draft, facts: { ...draft.facts, ...facts } });
  if (question || readings.length !== 1 || readings[0].impossible) act({ type: "ask" });
  else record(readings[0]);
}

function tap({ dataset }) {
  const facts = dataset.facts && JSON.parse(dataset.facts);
  if (dataset.do === "record") recordOrAsk(facts);
  else if (dataset.do === "redeal") record(redealt({ redeal: dataset.kind }));
  else act({ ...dataset, type: dataset.do, facts });
}

// The form keeps up with the sheet: with the bid that the table has heard, and with a row that goes while it is edited.
function follow() {
  const { editing, digits, facts } = draft;
  if (editing?.place && (!$(`#rows > [data-place="${editing.place}"]`) || waiting().some(removesEdited))) {
    toast(say("row_gone"));
    return act({ type: "clear" });
  }
  const heard = bidIn({ facts: standingWith(waiting()).bid ?? {} });
  if (editing || digits || facts.foul || same(heard, bidIn(draft))) return;
  act({ type: "hear", facts: heard, quietly: true });
}

const removesEdited = (change) => change.kind === "remove" && change.place === draft.editing.place;

// `rulesOfGame` has `numbers`, `read`, `label` and `draw`, and the facts that are `announced` before a hand is played.
// It may `learn` from the answer to a question.
export async function begin(rulesOfGame) {
  game = rulesOfGame;
  const form = $("#entry");
  form.addEventListener("click", ({ target }) => target.closest("[data-do]") && tap(target.closest("[data-do]")));
  form.addEventListener("input", ({ target }) => act({ type: "text", name: target.dataset.text, value: target.value }));
  $("#question").addEventListener("close", () => draft.asking && !$("#question").open && act({ type: "rethink" }));
  acceptKeys(form, tap);
  hear("act", act);
  hear("removed", (change) => draft.editing?.of === change && act({ type: "clear" }));
  hear("sheet", () => {
    follow();
    draw();
  });
  // A stale copy of the draft would be recorded again.
  onStored("draft", () => {
    draft = storedDraft();
    draw();
  });
  tell("sheet");
  startScoring();
  await Promise.all([fetchLookup(rules()), takeVerdicts(() => draft)]);
  form.dataset.ready = "";
}
