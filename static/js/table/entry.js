// The entry form of any game: taps and keys change the draft, and the referee's preview follows.
import { $, all, figure, hear, load, say, store, tell } from "../page.js";
import { ask, lookup, other, state } from "./match.js";
import { draft, editing, finish, isBlank, keep, takeUp } from "./draft.js";
import * as outbox from "./outbox.js";
import { acceptKeys } from "./keyboard.js";
import "./waiting.js";

const form = $("#entry");
const tiles = all("[data-field]");
const only = (facts, names) => Object.fromEntries(Object.entries(facts).filter(([name]) => names.includes(name)));
let game;
let preview = {};

// What the keypad is typing: count, tricks, points, adjust, nothing ("done"), or no keypad at all ("none").
const numbers = () => (draft.guessing ? "points" : draft.mode === "adjust" ? "adjust" : game.numbers());
const focus = () => draft.side ?? game.firstSide(numbers()) ?? tiles[0].dataset.field;
const typedNumbers = () => Object.fromEntries(Object.entries(draft.typed).filter(([, text]) => /\d/.test(text)).map(([side, text]) => [side, +text]));

const unnamed = () => numbers() !== "adjust" && game.unnamed(draft.facts);
const hint = () => say(draft.guessing ? "ask_points" : `hint.${unnamed() || numbers() === "none" ? "bid" : numbers()}`);
const untype = () => Object.assign(draft, { side: null, box: null, held: false, typed: { a: "", b: "" } });

function hand() {
  if (draft.guessing) return draft.guessing;
  if (unnamed()) return null;
  const kind = numbers();
  const typed = typedNumbers();
  const { reason, redeal, ...facts } = draft.facts;
  if (kind === "done" || (kind === "none" && "made" in facts)) return facts;
  if (!Object.keys(typed).length) return redeal ? draft.facts : null;
  if (kind === "adjust") return { ...only(draft.facts, ["reason", "note"]), adjust: typed };
  return { ...(draft.mode === "points" ? only(facts, ["note"]) : facts), [kind]: typed };
}

const pressed = (button) => Object.entries(JSON.parse(button.dataset.set)).every(([name, value]) => draft.facts[name] === value);

function localPreview(entered) {
  if (entered.redeal) return { points: { a: 0, b: 0 } };
  const given = entered.adjust ?? entered.points;
  return given ? { points: { a: 0, b: 0, ...given } } : ((lookup() && game.lookUp(entered, lookup())) ?? {});
}

async function fetchPreview(entered) {
  const key = entered && JSON.stringify([entered, draft.place, state().revision]);
  if (key === preview.key) return;
  const mine = (preview = { key, ...(entered && localPreview(entered)) });
  if (!entered || draft.guessing) return;
  try {
    const response = await ask(`/preview?${new URLSearchParams({ hand: JSON.stringify(entered), place: draft.place ?? 0 })}`);
    const reply = await response.json();
    if (response.ok) Object.assign(mine, { points: null, errors: null }, reply);
  } catch {
    mine.offline = true;
  }
  if (mine === preview) draw();
}

function message(kind) {
  const faults = draft.refusal ?? preview.errors?.map((error) => error.text).join(" ");
  // The first digit of 14 is no fault yet.
  const early = !draft.insisted && kind !== "tricks" && /^\d$/.test(draft.typed[focus()]);
  if (faults && !early) return [faults, true];
  if (draft.guessing) return [hint()];
  const tags = all("[data-tag][aria-pressed=true]").map((button) => button.textContent);
  if (kind === "tricks") tags.unshift(game.label(draft.facts));
  if (hand()?.redeal) return [label(hand())];
  const half = kind === "points" && !(draft.typed.a && draft.typed.b);
  const told = !half && preview.warnings?.length ? preview.warnings : kind === "points" ? [] : (preview.steps ?? []);
  const next = !hand() ? hint() : half ? say("hint.other") : "";
  if (draft.facts.foul && draft.facts.contract) return [[...tags, say("hint.foul")].join(" · ")];
  return [[...tags, preview.outcome, told.join(" ") || next].filter(Boolean).join(" · ")];
}

function draw() {
  const kind = (form.dataset.numbers = numbers());
  const typing = kind !== "done" && kind !== "none";
  form.classList.toggle("editing", editing());
  $("#editing").hidden = !editing();
  $("#editing strong").textContent = say(draft.place ? "editing" : "mending", draft);
  for (const button of all("[data-set]", form)) button.setAttribute("aria-pressed", pressed(button));
  for (const field of all("[data-text]", form)) if (field !== document.activeElement) field.value = draft.facts[field.dataset.text] ?? "";
  for (const tile of tiles) {
    const side = tile.dataset.field;
    const points = preview.errors || kind === "points" || kind === "adjust" ? null : preview.points?.[side];
    tile.setAttribute("aria-pressed", typing && side === focus());
    $("small", tile).textContent = say(`label.${typing ? kind : "points"}`, tile.dataset);
    $(".typed", tile).textContent = typing ? figure(draft.typed[side]) : "";
    $(".typed", tile).classList.toggle("own", !!draft.typed[side]);
    $(".gets", tile).textContent = points ?? "";
  }
  game.draw(kind);
  const [text, fault] = message(kind);
  $("#message").textContent = text;
  $("#message").classList.toggle("fault", !!fault);
}

function redraw() {
  fetchPreview(hand());
  draw();
}

export function changed() {
  keep();
  redraw();
}

function label(entered) {
  if (entered.redeal) return $(`#${entered.redeal}`).textContent;
  return entered.points ? say("kind.points") : entered.adjust ? say("kind.adjust") : game.label(entered);
}

export function save(entered) {
  const known = { ...localPreview(entered), ...(preview.key === JSON.stringify([entered, draft.place, state().revision]) && preview) };
  const offline = known.offline || outbox.trouble === "offline" || !navigator.onLine;
  if (known.errors) return Object.assign(draft, { insisted: true });
  if (offline && !known.points && !draft.guessing) return Object.assign(draft, { guessing: entered, unguessed: draft.typed, typed: { a: "", b: "" }, side: null });
  const points = draft.guessing ? { a: 0, b: 0, ...typedNumbers() } : known.points;
  const { revision = state().revision, own, place, number, was, mends } = draft;
  const item = { hand: entered, label: label(entered), points, guessed: !!draft.guessing, revision, own, place, number, was, mends, at: Date.now() };
  finish();
  outbox.post(item);
  tell("recorded", item);
}

function stopGuessing() {
  if (draft.guessing) Object.assign(draft, { guessing: null, typed: draft.unguessed, side: null });
}

function set(button) {
  const facts = JSON.parse(button.dataset.set);
  const side = () => draft.facts.buyer ?? draft.facts.bidder;
  const [was, bought] = [numbers(), side()];
  // Untapping a player leaves his side as the buyer.
  if (pressed(button)) for (const name of facts.seat ? ["seat"] : Object.keys(facts)) delete draft.facts[name];
  else {
    Object.assign(draft.facts, facts);
    if (facts.contract || facts.bid || facts.foul || facts.kaboot) {
      if (draft.mode) untype().mode = "";
      delete draft.facts.redeal;
    }
  }
  if (side() !== bought && !facts.seat) delete draft.facts.seat;
  game.tidy?.(was, numbers(), bought);
}

function digit(key) {
  if (numbers() === "none") draft.mode = draft.facts.bid ? "tricks" : "points";
  if (numbers() === "done") for (const name of ["kaboot", "foul", "reverse"]) delete draft.facts[name];
  const [kind, side] = [numbers(), (draft.side = focus())];
  const [, sign, digits] = draft.typed[side].match(/(-?)(.*)/);
  const text = ((draft.replaces || kind === "tricks" ? "" : digits) + key).replace(/^0(?=.)/, "");
  if (text.length <= (kind === "count" ? 3 : 4)) draft.typed[side] = sign + text;
  draft.replaces = false;
  // Two digits are nearly always a side's whole points. Tapping a box first lets it take more.
  if (kind === "points" && !draft.held && (text.length === 2 || text === "0")) Object.assign(draft, { side: other(side), held: true, replaces: true });
}

function field(side) {
  if (numbers() === "count" && side !== focus()) {
    draft.typed = { [side]: draft.typed[other(side)], [other(side)]: "" };
    if (!editing()) game.switched(side);
  } else Object.assign(draft, { replaces: true, held: true, sure: numbers() === "points" });
  if (numbers() === "adjust" && draft.typed[other(side)] === "-") draft.typed = { [side]: draft.typed[side] || "-", [other(side)]: "" };
  draft.side = draft.box = side;
}

const actions = {
  erase() {
    if (!draft.typed[focus()] && draft.typed[other(focus())]) Object.assign(draft, { side: other(focus()), held: true });
    draft.typed[focus()] = draft.typed[focus()].slice(0, -1);
    draft.replaces = false;
    if (!draft.typed.a && !draft.typed.b && numbers() === "points") untype();
  },
  sign() {
    const text = draft.typed[focus()];
    draft.typed[focus()] = text[0] === "-" ? text.slice(1) : `-${text}`;
  },
  record() {
    const entered = hand();
    if (!entered || (draft.guessing && !draft.typed.a && !draft.typed.b)) draft.refusal = hint();
    else if (draft.guessing || !game.asksFirst?.(entered, preview)) save(entered);
  },
  cancel: finish,
  clear: finish,
};

function mode(name) {
  if (name === "adjust" && !editing()) takeUp({}, {});
  else if (draft.mode === "adjust" && !editing()) return finish();
  untype().mode = name;
  if (name === "adjust") draft.typed[focus()] = "-";
  if (name) delete draft.facts.made;
}

function tap(button) {
  const { dataset } = button;
  delete draft.refusal;
  delete draft.insisted;
  if (!(dataset.digit || dataset.field || dataset.do)) stopGuessing();
  if (dataset.set) set(button);
  if ("mode" in dataset) mode(dataset.mode);
  for (const name of dataset.drop?.split(" ") ?? []) delete draft.facts[name];
  if (dataset.digit) digit(dataset.digit);
  if (dataset.field) field(dataset.field);
  if (dataset.do) actions[dataset.do]();
  if (dataset.now) {
    // A redeal leaves a half-typed hand where it is.
    if (!editing() && !isBlank() && game.numbers() !== "none") takeUp({}, {});
    save(JSON.parse(dataset.now));
  }
  game.tap(button);
  changed();
}

// The referee's pages hand over a verdict as `#fill=` and the hand's fields.
function fill() {
  const [, sent] = location.hash.match(/^#fill=(.+)/) ?? [];
  if (!sent) return;
  history.replaceState(null, "", location.pathname);
  const { save: now, count, ...facts } = JSON.parse(decodeURIComponent(sent));
  // The verdict is about the hand being played, never one that is open for correction.
  if (editing()) finish();
  const [was, bought] = [numbers(), draft.facts.buyer];
  if (draft.mode) untype();
  if (facts.contract === "sun" && draft.facts.contract === "ashkal") delete facts.contract;
  if (facts.foul || count) for (const name of ["kaboot", "foul", "reverse", "made"]) delete draft.facts[name];
  Object.assign(draft, { facts: { ...draft.facts, ...facts }, mode: "" });
  for (const name in facts) if (facts[name] === null) delete draft.facts[name];
  game.tidy?.(was, numbers(), bought);
  for (const [side, abnat] of Object.entries(count ?? {})) Object.assign(draft, { side, box: side, typed: { a: "", b: "", [side]: `${abnat}` }, replaces: true });
  // A watcher could send the scorer such a link, so it records by itself only straight after the referee's own page.
  if (now && hand() && load("verdict", 0) > Date.now() - 3600000) save(hand());
  store("verdict", null);
}

export function begin(rules) {
  game = rules;
  form.addEventListener("click", ({ target }) => target.closest("button") && tap(target.closest("button")));
  form.addEventListener("input", ({ target }) => {
    target.value ? (draft.facts[target.dataset.text] = target.value) : delete draft.facts[target.dataset.text];
    delete draft.refusal;
    changed();
  });
  acceptKeys(form, tap, focus);
  document.addEventListener("click", ({ target }) => {
    if (!target.dataset.edit) return;
    const { points, ...line } = JSON.parse(target.dataset.edit);
    tell("take", { ...line, was: points });
  });
  hear("take", ({ hand: taken, place, number, was, revision, own = [], mends, stuck }) => {
    const { rules: _, dealer, ...facts } = taken;
    takeUp(facts, { place, number, was, revision, own, mends, refusal: stuck?.reason, insisted: !!stuck });
    scrollTo(0, 0);
    changed();
  });
  hear("stuck", (item) => {
    // A lone hand that the referee refused goes straight back into the form, with its reason.
    if (item.stuck.status !== 422 || item.stuck.code === "match_over" || !isBlank() || outbox.waiting().length > 1) return;
    tell("take", item);
    outbox.drop(item);
  });
  hear("shown", changed);
  hear("draft", redraw);
  addEventListener("online", () => ((preview = {}), redraw()));
  fill();
  addEventListener("hashchange", () => (fill(), changed()));
  changed();
  form.dataset.ready = "";
}
