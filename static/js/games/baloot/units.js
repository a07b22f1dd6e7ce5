// A typed number is in one of three units: a "count" of abnat, "rounded" card points, or points as they go on the
// "sheet", with projects and raises. The phone remembers which of them its table may be using, and each answer narrows that.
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

function extrasOf(side, { contract, projects, baloot }, prompts) {
  const held = (projects?.[side] ?? []).map((name) => prompts.projects[contract][name] ?? 0);
  return held.reduce((sum, worth) => sum + worth, baloot === side ? prompts.baloot : 0);
}

// Level points do not say who won, so they are two readings.
function asCardPoints(facts, rounded, context, { id, ...named }) {
  const plain = scored({ ...facts, rounded }, context, { id, ...named });
  if (!plain.unsettled) return [plain];
  return Object.entries({ made: true, lost: false }).map(([result, made]) => {
    const told = { ...named, id: `${id.replace("-points", "")}-${result}`, result: say(`answer.${result}`) };
    return scored({ ...facts, rounded, made }, context, told);
  });
}

// Every way for the hand to end with no count, and with all the points on one side.
function sweeps(facts, context) {
  const { buyer, made, raised, ...bought } = facts;
  const endings = [true, false]
    .filter((won) => made === undefined || made === won)
    .flatMap((won) => {
      const [taker, loser] = won ? [buyer, other(buyer)] : [other(buyer), buyer];
      return [
        [raised ? "as-won" : "as-khasara", raised ? "won" : "khasara", { made: won }],
        ["swept-yes", "kaboot", { kaboot: taker }],
        ["as-reverse", "reverse", { kaboot: taker, reverse: true }],
        ["as-foul", "foul", { foul: loser }],
      ];
    });
  const reading = ([id, answer, ending]) => {
    const hand = { ...bought, buyer, ...(raised && { raised }), ...ending };
    // Nobody counts a kaboot or a raised hand, so a table that counts abnat names them by their figure too.
    const unit = answer === "khasara" ? "sheet" : null;
    return scored(hand, context, { id, unit, answer: say(`answer.${answer}`) });
  };
  return endings.map(reading).filter((each) => each.points);
}

function asCount(facts, side, number, context, more) {
  const named = { id: "as-count", unit: "count", answer: say("answer.count", { number }) };
  return scored({ ...facts, count: { [side]: number } }, context, { ...named, ...more });
}

function asPoints(unit, facts, side, number, context) {
  const extras = extrasOf(side, facts, context.prompts);
  const cards = unit === "sheet" ? number - extras : number;
  if (cards < 0 || cards > context.prompts.base[facts.contract]) return [];
  const id = extras && unit === "sheet" ? "as-sheet" : "as-points";
  const answer = say(`answer.${extras ? unit : "points"}`, { number });
  return asCardPoints(facts, { [side]: cards }, context, { id, unit, answer });
}

function everyReading(facts, side, number, context) {
  const giving = sweeps(facts, context).filter(({ points }) => points[side] + points[other(side)] === number);
  const own = giving.filter(({ points, hand }) => points[side] && !hand.foul);
  const points = [...POINTS.flatMap((unit) => asPoints(unit, facts, side, number, context)), ...own];
  // The other side's figure, or a foul's, is offered only if nothing likelier gives this number.
  const figures = points.some(isPossible) ? points : giving.map((each) => ({ ...each, unit: null, unlikely: true }));
  return [...figures, asCount(facts, side, number, context)];
}

// One answer stands for all the readings that score alike. It `leaves` their units in use.
function answersFrom(readings, teaches) {
  const countFirst = [...readings].sort((one, another) => (another.unit === "count") - (one.unit === "count"));
  const answers = distinct(countFirst).map((reading) => {
    const alike = readings.filter((each) => isPossible(each) && same(each.points, reading.points) && each.unit);
    const words = [reading, ...alike].map(({ answer, result }) => (result ? `${answer} · ${result}` : answer));
    const answer = unique(words).join(" / ");
    const leaves = unitsOf(alike);
    return { ...reading, answer, ...(teaches && leaves.length && { leaves }) };
  });
  return answers.sort((one, another) => (one.unit === "count") - (another.unit === "count"));
}

function asking(code, number, readings, { insists = false, teaches = false, units = unitsOf(readings) } = {}) {
  const answers = answersFrom(readings, teaches);
  const question = (insists || answers.length > 1) && say(`ask.${code}`, { number });
  return { readings: answers, units, question, remembers: teaches };
}

// A count of nothing or everything may be a kaboot, or a trick with no abnat in it.
function allOrNothing(facts, side, number, context) {
  const swept = { ...facts, kaboot: number ? side : other(side), made: undefined };
  const kaboot = scored(swept, context, { id: "swept-yes", answer: say("answer.kaboot") });
  const played = asCount(facts, side, number, context, { id: "swept-no", answer: say("answer.no_kaboot") });
  return asking("kaboot", number, [kaboot, played], { units: number ? ["count"] : unitsInUse() });
}

function amongLikely(number, readings) {
  const inUnits = readings.filter((each) => each.unit);
  const results = (unit) =>
    unique(inUnits.filter((each) => each.unit === unit).map(({ points }) => `${points.a}-${points.b}`));
  const units = unitsOf(inUnits);
  if (units.some((unit) => !same(results(unit), results(units[0])))) {
    return asking(units.includes("count") ? "unit" : "projects", number, readings, { teaches: true });
  }
  if (readings.some((each) => each.result)) return asking("level", number, readings);
  return asking(readings.some((each) => each.hand.kaboot) ? "kaboot" : "which", number, readings);
}

// `given` is the unit of a saved hand's number. Gives the `readings`, their `units`, and the `question` if there is one.
export function readNumber(facts, side, number, given, context) {
  const abnat = context.prompts.abnat[facts.contract];
  const counted = { readings: [asCount(facts, side, number, context)], units: ["count"] };
  if (given === "count") return counted;
  if (given) {
    const named = { id: "as-points", unit: given, answer: say("answer.points", { number }) };
    return asking("level", number, asCardPoints(facts, { [side]: number }, context, named));
  }
  if (number === 0 || number === abnat) return allOrNothing(facts, side, number, context);
  const possible = everyReading(facts, side, number, context).filter(isPossible);
  if (!possible.length) return counted;
  const inUse = possible.filter((each) => !each.unit || unitsInUse().includes(each.unit));
  if (inUse.some((each) => !each.unlikely)) return amongLikely(number, inUse);
  // Half the abnat or more is plainly a count. Less would lose the hand, so it is never taken unasked.
  const units = unitsOf(possible);
  const insists = number * 2 < abnat;
  return asking(units.length > 1 ? "which" : `only_${units[0]}`, number, possible, { insists });
}
