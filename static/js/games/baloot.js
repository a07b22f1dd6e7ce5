// Baloot's entry form: contracts, projects, and whose count is typed.
import { $, all, load, say, store } from "../page.js";
import { other, state } from "../table/match.js";
import { draft } from "../table/draft.js";
import { begin, changed, save } from "../table/entry.js";

const plain = (contract) => (contract === "ashkal" ? "sun" : contract);
const held = (side) => draft.facts.projects?.[side] ?? [];

function hold(side, names) {
  const projects = Object.entries({ ...draft.facts.projects, [side]: names }).filter(([, each]) => each.length);
  projects.length ? (draft.facts.projects = Object.fromEntries(projects)) : delete draft.facts.projects;
}

function numbers() {
  const { contract, kaboot, foul } = draft.facts;
  return kaboot || foul ? "done" : contract ? "count" : "points";
}

function firstSide(kind) {
  const { buyer, raised = "none" } = draft.facts;
  if (kind !== "count" || !buyer) return null;
  // One switch holds for both buyers, until the scorer switches for the other buyer too.
  const switched = load("buyer_counts", {});
  return (switched[buyer] ?? switched[other(buyer)] ?? state().entry.buyer_counts[raised]) ? buyer : other(buyer);
}

function tidy(was, now, bought) {
  const { facts, typed } = draft;
  if (plain(facts.contract) === "sun") delete facts.baloot, delete facts.trump;
  if (facts.contract === "hokum") for (const side of "ab") hold(side, held(side).filter((name) => name !== "four_hundred"));
  if (now !== "count") return;
  // The count goes where it would have gone had this buyer been tapped first, unless its box was chosen.
  const digits = all("[data-field]").map((tile) => typed[tile.dataset.field]).join("");
  if (digits && was !== "points" && bought === facts.buyer && typed[draft.side] === digits) return;
  const side = draft.box ?? firstSide(now) ?? "a";
  Object.assign(draft, { typed: { [side]: digits, [other(side)]: "" }, side: digits ? side : draft.box, sure: false });
  if (was === "points") draft.replaces = false;
}

const unnamed = ({ contract, buyer, kaboot, projects, baloot, raised }) =>
  !(contract && buyer) && (contract || buyer || kaboot || projects || baloot || raised);

function tap({ dataset: { project, side, most = 2 } }) {
  if (!project) return;
  const full = held(side).filter((name) => name === project).length >= (project === "four_hundred" ? 1 : most);
  hold(side, full ? held(side).filter((name) => name !== project) : [...held(side), project]);
}

function draw(kind) {
  const { contract, buyer } = draft.facts;
  $("#entry").classList.toggle("sun", plain(contract) === "sun");
  if (contract === "ashkal") $(`#sun-${buyer}`)?.setAttribute("aria-pressed", true);
  for (const chip of all("[data-project]")) {
    const times = held(chip.dataset.side).filter((name) => name === chip.dataset.project).length;
    chip.setAttribute("aria-pressed", times > 0);
    times > 1 ? (chip.dataset.times = times) : delete chip.dataset.times;
  }
  const rest = state().entry.abnat[contract] - draft.typed[draft.side];
  if (kind === "count" && draft.typed[draft.side] && rest >= 0) $(`#field-${other(draft.side)} .typed`).textContent = rest;
}

function asksFirst(hand, { warnings }) {
  // A count typed without its contract looks like points.
  if (hand.points && !draft.mode && !draft.sure && (!draft.typed.a || !draft.typed.b || warnings?.length)) {
    return Object.assign(draft, { sure: true, insisted: true, refusal: say("really_points") });
  }
  const [side, count] = Object.entries(hand.count ?? {})[0] ?? [];
  if (count !== 0 && count !== state().entry.abnat[hand.contract] || !side) return false;
  const { count: _, ...swept } = hand;
  $("#swept-yes").onclick = () => (save({ ...swept, kaboot: count ? side : other(side) }), changed());
  $("#swept-no").onclick = () => (save(hand), changed());
  $("#swept").showModal();
  return true;
}

// The table has side a as the buyer; see referee/baloot/lookup.py.
function lookUp(hand, table) {
  const as = (side) => (hand.buyer === "a" ? side : other(side));
  const contract = plain(hand.contract);
  const [side, count] = Object.entries(hand.count ?? {})[0] ?? [];
  const { total, refused } = table.counts[contract] ?? {};
  if (side && (count > total || refused.includes(count))) return { errors: [{ text: say("impossible_count", { count }) }] };
  const projects = Object.entries(hand.projects ?? {}).map(([holder, names]) => `${as(holder)}:${[...names].sort()}`);
  const entry = table.hands[[contract, hand.raised, projects.join(""), hand.baloot && as(hand.baloot)].join("|")];
  if (!entry || !hand.buyer || hand.foul || hand.reverse) return null;
  const bought = side === hand.buyer ? count : total - count;
  const [a, b] = hand.kaboot ? entry[as(hand.kaboot) === "a" ? 0 : 1] : entry.slice(2).find(([last]) => last >= bought).slice(1);
  return { points: { [as("a")]: a, [as("b")]: b } };
}

function label({ contract, buyer, count, kaboot, foul }) {
  const parts = [$(`#${plain(contract)}-${buyer}`), $(`#kaboot-${kaboot}`), $(`#foul-${foul}`)].map((button) => button?.textContent);
  return [...parts, ...Object.values(count ?? {})].filter((part) => part != null).join(" · ");
}

const switched = (side) => store("buyer_counts", { ...load("buyer_counts", {}), [draft.facts.buyer]: side === draft.facts.buyer });

begin({ numbers, firstSide, switched, unnamed, tidy, tap, draw, asksFirst, lookUp, label });
