// What a Baloot hand scores. Every result is looked up; see referee/baloot/lookup.py.
import { other, same, scoreFrom, seenFrom } from "../../table/sides.js";

export const buyerCounts = ({ raised = "none" }, prompts) => prompts.buyer_counts[raised];

function keyOf(hand, contract, table) {
  const asBuyer = seenFrom(hand.buyer);
  const holders = Object.entries(hand.projects ?? {}).filter(([, held]) => held.length);
  const projects = holders.map(([side, held]) => `${asBuyer(side)}:${table.alike[contract][[...held].sort()]}`);
  return [contract, hand.raised, projects.join(), asBuyer(hand.baloot)].join("|");
}

// The results of every count that fits the hand's `count`, `rounded` and `made`.
function fitting(hand, contract, runs, { table, prompts }) {
  const { total, refused } = table.counts[contract];
  const rounded = table.rounded[contract][buyerCounts(hand, prompts) ? "a" : "b"];
  const agrees = (given = {}, buyers, whole) =>
    Object.entries(given).every(([side, number]) => number === (side === hand.buyer ? buyers : whole - buyers));
  return [...rounded.keys()]
    .filter((count) => !refused.includes(count) && agrees(hand.count, count, total))
    .filter((count) => agrees(hand.rounded, rounded[count], prompts.base[contract]))
    .map((count) => runs.find(([last]) => last >= count).slice(1))
    .filter(([buyers]) => hand.made === undefined || hand.made === buyers > 0);
}

function results(hand, context) {
  const { table, prompts } = context;
  const contract = prompts.scored_as[hand.contract];
  const key = keyOf(hand, contract, table);
  if (!table.hands[key]) return [];
  const [buyersKaboot, defendersKaboot, ...differences] = table.hands[key];
  const [buyersFoul, defendersFoul, reverse] = table.others[Object.keys(table.hands).indexOf(key)];
  if (hand.reverse) return reverse && hand.kaboot === other(hand.buyer) ? [reverse] : [];
  if (hand.kaboot) return [hand.kaboot === hand.buyer ? buyersKaboot : defendersKaboot];
  if (hand.foul) return [hand.foul === hand.buyer ? buyersFoul : defendersFoul];
  const runs = [];
  for (const step of differences) runs.push(step.map((more, index) => more + (runs.at(-1)?.[index] ?? 0)));
  return fitting(hand, contract, runs, context);
}

// A reading of one hand. It is `unsettled` if its facts allow more than one result.
export function scored(hand, context, more) {
  if (!context.table) return { hand, ...more };
  if (!hand.contract) return { hand, points: scoreFrom(hand.foul, context.table.foul_before_buying) };
  const [first, ...rest] = results(hand, context);
  if (!first) return { hand, impossible: true, ...more };
  if (rest.some((each) => !same(each, first))) return { hand, unsettled: true };
  return { hand, points: scoreFrom(hand.buyer, first), outcome: hand.raised, ...more };
}
