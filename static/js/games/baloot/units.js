// A typed number is in one of three units: a "count" of abnat, "rounded" card points, or points as they go on the
// "sheet", with projects. The phone remembers which of them its table may be using, and each answer narrows that.
import { load, say, store } from "../../page.js";
import { distinct } from "../../table/readings.js";
import { other, same } from "../../table/sides.js";
import { scored } from "./results.js";

export const saysPoints = document.documentElement.dataset.entry === "points";
const POINTS = ["rounded", "sheet"];
// The option to type points starts a memory of its own, so that choosing it always has an effect.
const KEY = saysPoints ? "units.points" : "units";

export const unitsInUse = () => load(KEY, saysPoints ? POINTS : ["count", ...POINTS]);
export const useUnits = (units) => store(KEY, units);

const unique = (values) => [...new Set(values)];
const unitsOf = (readings) => unique(readings.map((each) => each.unit ?? "sheet"));
const isPossible = (reading) => !reading.impossible && !reading.unsettled;

// Each of these takes what was `typed`: the hand's `facts`, the `side` whose box it is, and the `number`.
function asCount({ facts, side, number }, context, named) {
  const usual = { id: "as-count", unit: "count", answer: say("answer.count", { number }) };
  return scored({ ...facts, count: { [side]: number } }, context, { ...usual, ...named });
}

function asPoints(unit, { facts, side, number }, context) {
  const { projects, baloot, base } = context.prompts;
  const held = (facts.projects?.[side] ?? []).map((name) => projects[facts.contract][name] ?? 0);
  const extras = held.reduce((sum, worth) => sum + worth, facts.baloot === side ? baloot : 0);
  const [id, cards] = unit === "sheet" && extras ? ["as-sheet", number - extras] : ["as-points", number];
  const hand = { ...facts, rounded: { [side]: cards } };
  const answer = say(`answer.${extras ? unit : "points"}`, { number });
  if (cards < 0 || cards > base[facts.contract]) return [{ hand, unit, impossible: true }];
  const reading = scored(hand, context, { id, unit, answer });
  if (!reading.unsettled) return [reading];
  // Level points do not say who won, so they are two readings.
  return ["made", "lost"].map((result) => {
    const told = { id: `${id.replace("-points", "")}-${result}`, answer: `${answer} · ${say(`answer.${result}`)}` };
    return scored({ ...hand, made: result === "made" }, context, { ...told, unit, level: true });
  });
}

// The endings that give one side the whole hand. Nobody counts those, so every table names them by their figure.
function asWholeHand({ facts: { made, ...facts }, number }, context) {
  const endings = (made === undefined ? [true, false] : [made]).flatMap((won) => {
    const taker = won ? facts.buyer : other(facts.buyer);
    return [
      facts.raised ? ["as-won", "won", { made: won }] : ["as-khasara", "khasara", { made: won }],
      ["swept-yes", "kaboot", { kaboot: taker }],
      ["as-reverse", "reverse", { kaboot: taker, reverse: true }],
      ["as-foul", "foul", { foul: other(taker) }],
    ];
  });
  return endings
    .map(([id, answer, ending]) => scored({ ...facts, ...ending }, context, { id, answer: say(`answer.${answer}`) }))
    .filter(({ points }) => points && points.a + points.b === number);
}

// One answer stands for all the readings that score alike, and `leaves` their units in use. Abnat come last.
function asking(code, { number }, readings, { insists = false, remembers = false } = {}) {
  const byCount = (one, another) => (one.unit === "count") - (another.unit === "count");
  const answers = distinct([...readings].sort((one, another) => byCount(another, one))).map((reading) => {
    const alike = readings.filter((each) => isPossible(each) && same(each.points, reading.points));
    const answer = unique([reading, ...alike].map((each) => each.answer)).join(" / ");
    return { ...reading, answer, leaves: remembers && alike.every((each) => each.unit) && unitsOf(alike) };
  });
  const question = (insists || answers.length > 1) && say(`ask.${code}`, { number });
  return { readings: answers.sort(byCount), units: unitsOf(readings), question, remembers };
}

function askAmong(typed, readings) {
  const units = unitsOf(readings.filter((each) => each.unit));
  const results = (unit) => readings.filter((each) => each.unit === unit).map((each) => each.points);
  if (units.some((unit) => !same(results(unit), results(units[0])))) {
    return asking(units.includes("count") ? "unit" : "projects", typed, readings, { remembers: true });
  }
  if (readings.some((each) => each.level)) return asking("level", typed, readings);
  return asking(readings.some((each) => each.hand.kaboot) ? "kaboot" : "which", typed, readings);
}

// `savedUnit` is that of a saved hand's number. Gives the `readings`, their `units`, and any `question`.
export function readNumber(typed, savedUnit, context) {
  const { facts, side, number } = typed;
  const abnat = context.prompts.abnat[facts.contract];
  const counted = asCount(typed, context);
  if (savedUnit) return asking("level", typed, savedUnit === "count" ? [counted] : asPoints(savedUnit, typed, context));
  if (number === 0 || number === abnat) {
    const swept = { ...facts, kaboot: number ? side : other(side), made: undefined };
    const kaboot = scored(swept, context, { id: "swept-yes", answer: say("answer.kaboot") });
    const played = asCount(typed, context, { id: "swept-no", answer: say("answer.no_kaboot") });
    return { ...asking("kaboot", typed, [kaboot, played]), units: number ? ["count"] : unitsInUse() };
  }
  const whole = asWholeHand(typed, context);
  // A khasara's figure is said of the buyer too, though it goes to the other side.
  const said = whole.filter(({ id, points }) => id === "as-khasara" || (points[side] && id !== "as-foul"));
  const own = [...POINTS.flatMap((unit) => asPoints(unit, typed, context)), ...said].filter(isPossible);
  // The other side's figure, or a foul's, is offered only if nothing likelier gives this number.
  const possible = [...(own.length ? own : whole), counted].filter(isPossible);
  if (!possible.length) return asking("which", typed, [counted]);
  const inUse = possible.filter((each) => !each.unit || unitsInUse().includes(each.unit));
  if (inUse.some((each) => each === counted || own.includes(each))) return askAmong(typed, inUse);
  // Half the abnat or more is plainly a count. Less would lose the hand, so it is never taken unasked.
  const [unit, ...more] = unitsOf(possible);
  return asking(more.length ? "which" : `only_${unit}`, typed, possible, { insists: number * 2 < abnat });
}
