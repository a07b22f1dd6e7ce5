// What a draft can mean. A reading is a whole `hand`, with the `points` that it scores, or `impossible`.
// One reading is recorded as it stands; with a `question`, the scorer chooses among them.
import { say } from "../page.js";
import { only } from "./draft.js";
import { other, plus, same } from "./sides.js";

// A pair's rarity is the fewest projects, baloots and raises that give it; see referee/baloot/lookup.py.
const RAREST_UNASKED = 3;
const RIVAL_WITHIN = 2;
const MOST_POINTS = 1000;

const scoreOf = (boxes) => ({ a: Number(boxes.a) || 0, b: Number(boxes.b) || 0 });

function rarity(boxes, table) {
  const { a, b } = scoreOf(boxes);
  return table?.pairs[`${Math.min(a, b)}-${Math.max(a, b)}`] ?? Infinity;
}

// The ways of reading a run of digits as our points and then theirs: 610 is 6-10, or 61-0.
function splits(digits, [first, second]) {
  const cuts = [...digits].map((_, cut) => [digits.slice(0, cut), digits.slice(cut)]).slice(1);
  const sound = cuts.filter((numbers) => numbers.every((number) => /^(0|[1-9]\d{0,2})$/.test(number)));
  return sound.map(([ours, theirs]) => ({ [first]: ours, [second]: theirs }));
}

const isFarLikelier = (one, another, table) =>
  rarity(one, table) <= RAREST_UNASKED && rarity(one, table) + RIVAL_WITHIN < rarity(another, table);

function pairsIn(draft, sides, table) {
  const [first, second] = sides;
  if (draft.box) {
    const boxes = { [draft.box]: draft.digits, [other(draft.box)]: draft.beside };
    // Both numbers may have been typed into the one box.
    const runs = splits(draft.digits, sides).filter((run) => isFarLikelier(run, boxes, table));
    return { boxes, pairs: [boxes, ...runs], sure: rarity(boxes, table) < Infinity && !runs.length };
  }
  const every = splits(draft.digits, sides);
  const least = Math.min(...every.map((boxes) => rarity(boxes, table)));
  if (least <= RAREST_UNASKED) {
    const pairs = every.filter((boxes) => rarity(boxes, table) <= least + RIVAL_WITHIN);
    pairs.sort((one, another) => rarity(one, table) - rarity(another, table));
    return { boxes: pairs[0], pairs, sure: pairs.length === 1 };
  }
  const cut = draft.digits[0] === "0" ? 1 : 2;
  const alone = draft.digits.length > 3 ? [] : sides.map((side) => ({ [side]: draft.digits, [other(side)]: "" }));
  const boxes = { [first]: draft.digits.slice(0, cut), [second]: draft.digits.slice(cut) };
  return { boxes, pairs: [...alone, ...every].concat(alone.length || every.length ? [] : [boxes]), sure: false };
}

function readPoints(draft, sides, table) {
  const { boxes, pairs, sure } = pairsIn(draft, sides, table);
  const focus = draft.box ?? sides[boxes[sides[1]] ? 1 : 0];
  if (!boxes.a && !boxes.b) return { boxes, focus, lacks: "points" };
  const readings = pairs.map(scoreOf).map((points) => ({
    hand: { ...only(draft.facts, ["note"]), points },
    points,
    impossible: Math.max(points.a, points.b) > MOST_POINTS,
  }));
  const odd = table && pairs.every((each) => rarity(each, table) === Infinity);
  return { boxes, focus, readings: distinct(readings), question: !sure && say(odd ? "ask.odd" : "ask.pair") };
}

function readAdjustment({ facts, digits, box, beside }) {
  const boxes = { [box]: digits, [other(box)]: beside };
  const typed = Object.entries(boxes).filter(([, text]) => Number(text));
  if (!typed.length || !facts.reason?.trim()) return { boxes, focus: box, lacks: typed.length ? "reason" : "adjust" };
  const adjust = Object.fromEntries(typed.map(([side, text]) => [side, Number(text)]));
  const impossible = Object.values(adjust).some((points) => Math.abs(points) > MOST_POINTS);
  const hand = { ...only(facts, ["reason", "note"]), adjust };
  return { boxes, focus: box, readings: [{ hand, points: plus(adjust), impossible }] };
}

// Of readings that score alike, the first stands for all. Impossible ones remain only when there is no other.
export function distinct(readings) {
  const possible = readings.filter((reading) => !reading.impossible);
  const isFirst = ({ points }, index) => !points || possible.findIndex((each) => same(each.points, points)) === index;
  return possible.length ? possible.filter(isFirst) : readings.slice(0, 1);
}

export const redealt = (hand) => ({ hand, points: plus() });

// Gives the kind of `numbers` being typed, what the `boxes` hold, the one in `focus`, and `readings` or what it `lacks`.
export function read(draft, game, { sides, table, prompts }) {
  const numbers = game.numbers(draft);
  const nothing = { numbers, boxes: { a: "", b: "" }, focus: null, readings: [] };
  if (draft.facts.redeal) return { ...nothing, readings: [redealt(draft.facts)] };
  if (numbers === "points") return { ...nothing, ...readPoints(draft, sides, table) };
  if (numbers === "adjust") return { ...nothing, ...readAdjustment(draft) };
  return { ...nothing, ...game.read(draft, { sides, table, prompts }) };
}
