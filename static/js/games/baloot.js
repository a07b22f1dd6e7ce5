// Baloot's entry form: contracts, projects, and what a typed number means. Every result is looked up; see
// referee/baloot/lookup.py.
import { $, all, load, say, store, tell } from "../page.js";
import { without } from "../table/draft.js";
import { begin } from "../table/entry.js";
import { write } from "../table/form.js";
import { distinct } from "../table/readings.js";
import { names } from "../table/sheet.js";
import { other, same, scoreFrom, seenFrom } from "../table/sides.js";

const PLAYED = ["contract", "buyer", "projects", "baloot", "raised", "made", "reverse"];
const saysPoints = document.documentElement.dataset.entry === "points";
// Whose count this phone types: the "buyer"'s, "ours", or that of the side that counts under the "rules".
const whose = () => load("whose", "buyer");

function numbers({ facts, mode, digits, beside }) {
  if (mode === "adjust") return mode;
  if (facts.kaboot || facts.foul) return "done";
  if (PLAYED.some((name) => name in facts)) return "count";
  return !facts.redeal && (mode || digits || beside || saysPoints) ? "points" : "none";
}

const buyerCounts = ({ raised = "none" }, prompts) => prompts.buyer_counts[raised];

function usualSide(facts, sides, prompts) {
  if (whose() === "ours" || !facts.buyer) return sides[0];
  return whose() === "buyer" || buyerCounts(facts, prompts) ? facts.buyer : other(facts.buyer);
}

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
function scored(hand, context, more) {
  if (!context.table) return { hand, ...more };
  if (!hand.contract) return { hand, points: scoreFrom(hand.foul, context.table.foul_before_buying) };
  const [first, ...rest] = results(hand, context);
  if (!first) return { hand, impossible: true, ...more };
  if (rest.some((each) => !same(each, first))) return { hand, unsettled: true };
  return { hand, points: scoreFrom(hand.buyer, first), outcome: hand.raised, ...more };
}

// A small number may be abnat or points, and a count of all or nothing may be a kaboot.
// Gives the question, the readings, and whether to ask even if they come to one.
function readNumber(facts, side, number, given, context) {
  const { abnat, base } = context.prompts;
  const reading = (answer, id, unit, more) =>
    scored({ ...facts, ...more }, context, { id, unit, answer: say(`answer.${answer}`, { number }) });
  const count = { count: { [side]: number } };
  const kaboot = reading("kaboot", "swept-yes", "count", { kaboot: number ? side : other(side), made: undefined });
  if (!given && (number === 0 || number === abnat[facts.contract])) {
    return [say("ask.kaboot"), [reading("no_kaboot", "swept-no", "count", count), kaboot]];
  }
  const asCount = reading("count", "as-count", "count", count);
  if (given === "count") return ["", [asCount]];
  if (!given && number > base[facts.contract]) {
    // A table that says points may have added its projects, or named a kaboot's. As abnat, so few would lose the hand.
    if (!saysPoints || number * 2 >= abnat[facts.contract]) return ["", [asCount]];
    if (kaboot.points?.[side] === number) return [say("ask.kaboot"), [kaboot, asCount], true];
    return [say("ask.abnat", { number }), [asCount], true];
  }
  const rounded = { rounded: { [side]: number } };
  const plain = reading("rounded", "as-points", "rounded", rounded);
  const level = [true, false].map((made) =>
    reading(made ? "made" : "lost", made ? "as-made" : "as-lost", "rounded", { ...rounded, made }),
  );
  const asPoints = plain.unsettled ? level : [plain];
  if (given === "rounded" || saysPoints) return [say("ask.level"), asPoints];
  return [say("ask.unit", { number }), [asCount, ...asPoints]];
}

function read(draft, context) {
  const { sides, prompts } = context;
  const hasTrumps = prompts.scored_as[draft.facts.contract] === "hokum";
  const facts = without(draft.facts, hasTrumps ? ["reason"] : ["reason", "trump"]);
  const bought = facts.contract && facts.buyer;
  if (numbers(draft) !== "count") {
    const beforeBuying = facts.foul && !PLAYED.some((name) => name in facts);
    return bought || beforeBuying ? { readings: [scored(facts, context)] } : { lacks: "bid" };
  }
  const focus = draft.box ?? usualSide(facts, sides, prompts);
  const boxes = { [focus]: draft.digits, [other(focus)]: "" };
  if (!bought) return { boxes, focus, lacks: "bid" };
  const shown = (unit) => ({
    boxes,
    focus,
    unit,
    most: (unit === "count" ? prompts.abnat : prompts.base)[facts.contract],
  });
  const usual = saysPoints ? "rounded" : "count";
  if (!draft.digits) {
    const uncounted = scored(facts, context);
    if (uncounted.impossible || ("made" in facts && !uncounted.unsettled))
      return { ...shown(usual), readings: [uncounted] };
    return { ...shown(usual), lacks: "made" in facts ? "figure" : "count" };
  }
  const number = Number(draft.digits);
  const given = ["count", "rounded"].find((unit) => unit === draft.unit);
  const [question, every, insists] = readNumber(facts, focus, number, given, context);
  const readings = distinct(every);
  const box = shown(readings[0].unit);
  const rest = box.most >= number ? box.most - number : null;
  // The question names points before abnat.
  readings.sort((one, another) => (one.unit === "count") - (another.unit === "count"));
  return { ...box, rest, readings, question: (insists || readings.length > 1) && question };
}

function draw({ facts }, prompts) {
  const contract = prompts.scored_as[facts.contract];
  $("#entry").classList.toggle("sun", contract === "sun");
  $("#entry").classList.toggle("no-trumps", contract === "sun");
  for (const chip of all("[data-project]")) {
    const { side, project } = chip.dataset;
    const times = (facts.projects?.[side] ?? []).filter((name) => name === project).length;
    chip.setAttribute("aria-pressed", times > 0);
    if (times > 1) chip.dataset.times = times;
    else delete chip.dataset.times;
  }
  // A raised hand is told by who won it.
  const byWinner = !!facts.buyer && (!!facts.raised || facts.made === true);
  $("#won").hidden = !byWinner;
  $("#won").className = `pick ${facts.buyer ?? ""}`;
  $("#lost").className = `pick ${byWinner ? other(facts.buyer) : ""}`;
  write($("#won"), byWinner ? say("wins", names(facts.buyer)) : "");
  write($("#lost"), byWinner ? say("wins", names(other(facts.buyer))) : say("khasara"));
  write($("#whose"), say(`whose.${whose()}`));
  for (const button of all("[data-whose]")) button.setAttribute("aria-pressed", button.dataset.whose === whose());
}

function label({ contract, buyer, count, rounded, made, raised, kaboot, foul }) {
  const buttons = [`${contract}-${buyer}`, raised, `kaboot-${kaboot}`, `foul-${foul}`].map((id) => $(`#${id}`));
  const figures = Object.values({ ...rounded, ...count });
  const words = [...buttons.map((button) => button?.textContent), ...figures, made === false ? say("khasara") : null];
  // The buyer's own kaboot names the side once.
  if (kaboot && kaboot === buyer) words[2] = buttons[2].firstChild.data.trim();
  return words.filter((word) => word != null).join(" · ");
}

for (const button of all("[data-whose]")) {
  button.onclick = () => {
    store("whose", button.dataset.whose);
    tell("sheet");
  };
}

begin({ numbers, read, draw, label, announced: [] });
