// Draws the entry form from a draft and its readings. It keeps nothing.
import { $, all, figure, make, say } from "../page.js";
import { holds, isBlank, isPair } from "./draft.js";
import { names, redraw, result, sides } from "./sheet.js";

const form = $("#entry");
export const write = (element, text) => redraw(element, text, () => [text]);

function drawBoxes({ numbers, boxes, focus, unit = numbers, most, readings, rest }) {
  const gets = readings.length === 1 && !isPair(numbers) && readings[0].points;
  for (const side of sides) {
    const box = $(`#field-${side}`);
    const typing = focus && (most || unit !== numbers || isPair(numbers));
    box.setAttribute("aria-pressed", side === focus);
    write($("small", box), typing ? say(`label.${unit}`, { ...names(side), most }) : names(side).name);
    write($(".typed", box), figure(boxes[side] || (rest ?? "")));
    $(".typed", box).classList.toggle("own", !!boxes[side]);
    write($(".gets", box), gets ? figure(gets[side]) : "");
  }
}

function hint(code) {
  const [first, second] = sides.map((side) => names(side).us);
  return say(`hint.${code}`, { first, second });
}

// What the hand holds that no button in sight shows.
function tagsOf({ facts }, { numbers, named }) {
  const chosen = isPair(numbers) ? [] : all("[data-tag][aria-pressed=true]:not(.no-trumps .trumps *)");
  return [named, ...chosen.map((button) => button.textContent), facts.note].filter(Boolean);
}

// The text, and whether it is a fault. `told` is the server's word on the one reading.
function message(draft, { numbers, readings, lacks, question }, { tags, told, label }) {
  const line = (...parts) => [...new Set([...tags, ...parts])].filter(Boolean).join(" · ");
  const [{ hand, impossible } = {}] = readings;
  if (lacks) return [line(hint(lacks)), draft.asking];
  if (told.errors || impossible)
    return [line(told.errors?.map(({ text }) => text).join(" ") ?? say("impossible")), true];
  // One digit is most often the start of a longer number.
  if (question) return [line(draft.digits.length > 1 && numbers !== "points" ? question : hint(numbers))];
  if (hand.redeal) return [line(label(hand))];
  if (hand.foul && hand.contract) return [line(hint("foul"))];
  const steps = told.warnings?.length ? told.warnings : isPair(numbers) ? [] : told.steps;
  return [line(told.outcome, steps?.join(" "))];
}

function drawQuestion(draft, { readings, question, remembers }, record) {
  const dialog = $("#question");
  if (!draft.asking || !question || readings[0].impossible) return dialog.close();
  write($("#question-title"), question);
  $("#remembers").hidden = !remembers;
  const answer = (reading, index) => {
    const button = make("button", "answer", make("strong", "", reading.answer ?? ""), result(reading.points));
    return Object.assign(button, { id: reading.id ?? `answer-${index}`, onclick: () => record(reading) });
  };
  redraw($("#answers"), readings, () => readings.map(answer));
  if (!dialog.open) dialog.showModal();
}

export function drawForm(draft, meaning, { told, label, record }) {
  const { editing, facts } = draft;
  form.dataset.numbers = meaning.numbers;
  $("#table").classList.toggle("editing", !!editing);
  $("#table").classList.toggle("begun", !!(editing || facts.foul) || (meaning.numbers !== "none" && !isBlank(draft)));
  $("#editing").hidden = !editing;
  write($("#editing"), editing ? say(editing.place ? "editing" : "mending", editing) : "");
  for (const button of all("[data-do=set]")) {
    button.setAttribute("aria-pressed", holds(draft, JSON.parse(button.dataset.facts)));
  }
  for (const field of all("[data-text]")) {
    if (field.value !== (facts[field.dataset.text] ?? "")) field.value = facts[field.dataset.text] ?? "";
  }
  drawBoxes(meaning);
  const tags = tagsOf(draft, meaning);
  const [text, fault] = message(draft, meaning, { tags, told, label });
  $("#message").classList.toggle("tagged", tags.length > 0);
  write($("#message"), text);
  $("#message").classList.toggle("fault", !!fault);
  drawQuestion(draft, meaning, record);
}
