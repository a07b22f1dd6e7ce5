// The hand being entered, as one value, and the one function that changes it.
import { other, same, sideOf } from "./sides.js";

export const BLANK = {
  // The hand's tapped fields.
  facts: {},
  // What the scorer asked to type: "points", "tricks" or "adjust"; or "bids", for nothing.
  mode: "",
  // The number being typed; the side whose box he tapped for it; and, of a pair, the number in the other box.
  digits: "",
  box: null,
  beside: "",
  // The field that the digits came from, when a saved hand or the referee gave them.
  unit: null,
  // The next digit starts a new number.
  replaces: false,
  // For a correction: the saved hand's `place`, or the waiting change that it is `of`, with its number and points.
  editing: null,
  // The revision at the first tap. A hand saved elsewhere after that may be this one.
  seen: null,
  // He tapped record, and the hand has a question or a fault.
  asking: false,
};

const UNTYPED = { digits: "", box: null, beside: "", unit: null, replaces: false };
const NUMBERS = ["count", "rounded", "points", "tricks", "adjust"];
// The ways in which a hand can end, and what cannot stand beside each.
const RIVALS = { kaboot: ["foul", "made"], foul: ["kaboot", "reverse", "made"], made: ["kaboot", "reverse", "foul"] };
const LONGEST = { count: 4, tricks: 1, points: 6, adjust: 4 };

export const isPair = (numbers) => numbers === "points" || numbers === "adjust";
export const isBlank = (draft) => same({ ...draft, seen: null, asking: false, replaces: false }, BLANK);
export const only = (facts, names) => Object.fromEntries(names.filter((n) => n in facts).map((n) => [n, facts[n]]));
export const without = (facts, names) => Object.fromEntries(Object.entries(facts).filter(([n]) => !names.includes(n)));
export const holds = (draft, facts) => Object.entries(facts).every(([name, value]) => draft.facts[name] === value);

// A fact of null is taken away. The last of two rivals stands, and a player leaves with his side.
function withFacts(draft, given) {
  const rivals = Object.keys(given).flatMap((name) => (given[name] === null ? [] : (RIVALS[name] ?? [])));
  const merged = { ...without(draft.facts, [...rivals, "redeal"]), ...given };
  const facts = Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null));
  if (sideOf(facts.seat) !== (facts.buyer ?? facts.bidder)) delete facts.seat;
  return { ...draft, facts, ...(given.kaboot || given.foul ? { ...UNTYPED, mode: "" } : {}) };
}

function withNumbers(draft, hand, { sides }) {
  const unit = NUMBERS.find((name) => Object.keys(hand[name] ?? {}).length);
  if (!unit) return draft;
  const box = sides.find((side) => side in hand[unit]);
  const beside = isPair(unit) ? `${hand[unit][other(box)] ?? ""}` : "";
  const mode = isPair(unit) || unit === "tricks" ? unit : "";
  const facts = without(draft.facts, unit === "rounded" ? [] : ["made"]);
  return { ...draft, facts, mode, digits: `${hand[unit][box]}`, box, beside, unit, replaces: true };
}

// Each takes the draft, the action, and the form as it is shown: its `numbers`, `boxes`, `sides`, and the
// names of the facts that are `announced` before play.
const ACTIONS = {
  set(draft, { facts }, { announced }) {
    const { buyer, raised, made } = draft.facts;
    // A raised hand's buttons name its winner, who is still the winner when the buyer is corrected.
    const turned = raised && made !== undefined && buyer && facts.buyer === other(buyer);
    if (!holds(draft, facts)) return withFacts(draft, turned ? { ...facts, made: !made } : facts);
    // Another scorer may have just entered this very bid, so a tap never withdraws it. Undo does.
    if (announced[0] in facts) return draft;
    const names = facts.seat ? ["seat"] : Object.keys(facts);
    return withFacts(draft, Object.fromEntries(names.map((name) => [name, null])));
  },

  project(draft, { side, project, most }) {
    const held = draft.facts.projects?.[side] ?? [];
    const full = held.filter((name) => name === project).length >= most;
    const names = full ? held.filter((name) => name !== project) : [...held, project].sort();
    const both = Object.entries({ ...draft.facts.projects, [side]: names }).filter(([, each]) => each.length);
    return withFacts(draft, { projects: both.length ? Object.fromEntries(both) : null });
  },

  text: (draft, { name, value }) => withFacts(draft, { [name]: value || null }),

  digit(before, { digit }, { numbers }) {
    // A saved pair is typed over as it was first typed: in one run.
    const draft = before.unit === "points" ? { ...before, ...UNTYPED } : before;
    const [, sign, typed] = draft.digits.match(/(-?)(.*)/);
    const joined = (draft.replaces || numbers === "tricks" ? "" : typed) + digit;
    // In points typed one after the other, a leading 0 is the first side's.
    const inOneRun = numbers === "points" && !draft.box;
    const digits = inOneRun ? joined : joined.replace(/^0(?=.)/, "");
    if (digits.length > (numbers === "points" && draft.box ? 4 : (LONGEST[numbers] ?? 3))) return draft;
    const facts = without(draft.facts, ["kaboot", "reverse", "foul", "redeal"]);
    return { ...draft, facts, digits: sign + digits, unit: null, replaces: false };
  },

  erase(draft) {
    const erased = { ...draft, unit: null, replaces: false };
    if (draft.digits || !draft.beside) return { ...erased, digits: draft.digits.slice(0, -1) };
    return { ...erased, digits: draft.beside.slice(0, -1), box: other(draft.box), beside: "" };
  },

  box(draft, { side }, { numbers, boxes }) {
    if (!isPair(numbers)) return { ...draft, box: side };
    // A minus sign with no number yet goes along.
    if (draft.digits === "-" && !boxes[side]) return { ...draft, box: side };
    return { ...draft, box: side, digits: boxes[side], beside: boxes[other(side)], unit: null, replaces: true };
  },

  sign: (draft) => ({ ...draft, digits: draft.digits[0] === "-" ? draft.digits.slice(1) : `-${draft.digits}` }),

  mode(draft, { mode }, { sides }) {
    const facts = without(draft.facts, ["foul", "made", "redeal", "reason"]);
    return { ...draft, ...UNTYPED, facts, mode, ...(mode === "adjust" && { digits: "-", box: sides[0] }) };
  },

  // Opens a whole hand for correction.
  take(_, { hand, editing, seen = null }, form) {
    const facts = without(hand, [...NUMBERS, "rules", "dealer"]);
    const taken = { ...BLANK, facts, editing, seen };
    return hand.kaboot ? taken : withNumbers(taken, hand, form);
  },

  // Merges in what the referee found.
  fill(draft, { hand }, form) {
    const given = without(hand, NUMBERS);
    if (given.contract === "sun" && draft.facts.contract === "ashkal") delete given.contract;
    const ends = hand.count ? { kaboot: null, reverse: null, foul: null } : {};
    const before = hand.count === null ? { ...draft, ...UNTYPED } : draft;
    return withNumbers(withFacts(before, { ...ends, ...given }), hand, form);
  },

  // Takes up the facts that the table has heard announced.
  hear: (draft, { facts }, { announced }) => ({ ...BLANK, facts: { ...without(draft.facts, announced), ...facts } }),

  // Drops what was begun. A bid that the table has heard is still to be played.
  cancel({ facts, editing }, _, { announced }) {
    return editing || !(announced[0] in facts) ? BLANK : { ...BLANK, facts: only(facts, announced), mode: "bids" };
  },

  ask: (draft) => ({ ...draft, asking: true }),
  rethink: (draft) => draft,
  clear: () => BLANK,
};

// Digits that were typed as points become one number when a fact shows that they are a count.
function fitted(draft, after, form) {
  const named = after.mode === "points" && !same(without(after.facts, ["note"]), without(draft.facts, ["note"]));
  const next = named && draft.mode === "points" && after.editing === draft.editing ? { ...after, mode: "" } : after;
  if (!next.beside || isPair(form.numbersOf(next))) return next;
  const digits = form.sides.map((side) => (side === next.box ? next.digits : next.beside)).join("");
  return { ...next, digits, beside: "", unit: null, replaces: true };
}

export function changed(draft, action, form) {
  const after = fitted(draft, ACTIONS[action.type]({ ...draft, asking: false }, action, form), form);
  return { ...after, seen: isBlank(after) ? null : (after.seen ?? form.revision) };
}
