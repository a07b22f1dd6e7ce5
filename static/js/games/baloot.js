// Baloot's entry form: contracts, projects, and whose number is typed.
import { $, all, load, say, store, tell } from "../page.js";
import { without } from "../table/draft.js";
import { begin } from "../table/entry.js";
import { write } from "../table/form.js";
import { names } from "../table/sheet.js";
import { other, same } from "../table/sides.js";
import { buyerCounts, scored } from "./baloot/results.js";
import { readNumber, saysPoints, unitsInUse, useUnits } from "./baloot/units.js";

const PLAYED = ["contract", "buyer", "projects", "baloot", "raised", "made", "reverse"];
// Whose count this phone types: the "buyer"'s, "ours", or that of the side that counts under the "rules".
const whose = () => load("whose", "buyer");

function numbers({ facts, mode, digits, beside }) {
  if (mode === "adjust") return mode;
  if (facts.kaboot || facts.foul) return "done";
  if (PLAYED.some((name) => name in facts)) return "count";
  return !facts.redeal && (mode || digits || beside || saysPoints) ? "points" : "none";
}

function usualSide(facts, sides, prompts) {
  if (whose() === "ours" || !facts.buyer) return sides[0];
  return whose() === "buyer" || buyerCounts(facts, prompts) ? facts.buyer : other(facts.buyer);
}

// What the box calls its number, and how high that goes.
function boxFor(units, { contract }, prompts) {
  const hasCount = units.includes("count");
  if (units.length > 1) return { unit: hasCount ? "either" : "points" };
  if (!hasCount) return { unit: units[0], most: units[0] === "rounded" ? prompts.base[contract] : null };
  return { unit: same(unitsInUse(), units) ? "abnat" : "count", most: prompts.abnat[contract] };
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
  if (!draft.digits) {
    const expected = unitsInUse().includes("count") ? ["count"] : unitsInUse();
    const shown = { boxes, focus, ...boxFor(expected, facts, prompts) };
    const uncounted = scored(facts, context);
    if (uncounted.impossible || ("made" in facts && !uncounted.unsettled)) return { ...shown, readings: [uncounted] };
    return { ...shown, lacks: "made" in facts ? "figure" : "count" };
  }
  const number = Number(draft.digits);
  const savedUnit = ["count", "rounded"].find((unit) => unit === draft.unit);
  const { units, ...meaning } = readNumber({ facts, side: focus, number }, savedUnit, context);
  const box = boxFor(units, facts, prompts);
  return { boxes, focus, ...box, ...meaning, rest: box.most >= number ? box.most - number : null };
}

function draw({ facts }, prompts) {
  const contract = prompts.scored_as[facts.contract];
  $("#entry").classList.toggle("sun", contract === "sun");
  $("#entry").classList.toggle("no-trumps", contract ? contract !== "hokum" : !!facts.foul);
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
  for (const button of all("[data-unit]"))
    button.setAttribute("aria-pressed", same(unitsInUse(), [button.dataset.unit]));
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

$("#habits").addEventListener("click", ({ target }) => {
  const chosen = target.closest("button")?.dataset ?? {};
  if (chosen.whose) store("whose", chosen.whose);
  if (chosen.unit) useUnits([chosen.unit]);
  tell("sheet");
});

const learn = ({ leaves }) => leaves && useUnits(leaves);

begin({ numbers, read, draw, label, learn, announced: [] });
