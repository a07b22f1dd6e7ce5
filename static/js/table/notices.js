// Asks the scorer what becomes of hands that the server did not take.
import { $, hear, make, say, tell, toast } from "../page.js";
import { heldUp, isStep } from "./changes.js";
import { outbox, state, waiting } from "./match.js";
import { redraw, result, standingWith } from "./sheet.js";
import { same } from "./sides.js";

// Two phones may have typed different counts, or just points, for one hand. They would not differ in these.
const TELLING = ["contract", "buyer", "bid", "bidder", "redeal"];

function mayBeOne(mine, theirs) {
  if (!theirs.hand || !same(mine.points, theirs.points)) return false;
  return TELLING.every((name) => !mine.hand[name] || !theirs.hand[name] || mine.hand[name] === theirs.hand[name]);
}

// The ids of the waiting hands that seem to be on the sheet. Each hand there answers for one.
function repeated(mine, missed) {
  const unmatched = [...missed];
  const repeats = mine.filter((change) => {
    const index = unmatched.findIndex((theirs) => mayBeOne(change, theirs));
    return index >= 0 && unmatched.splice(index, 1);
  });
  return repeats.map((change) => change.id);
}

function choice(name, code, act) {
  const button = make("button", "", make("span", "", say(code)));
  button.dataset.choice = name;
  button.onclick = () => act(button);
  return button;
}

// A button that leaves out some of the changes that are `asked` about, and sends the rest. It shows the totals that
// this gives, without the other held changes, which have questions of their own.
function settling(name, code, leftOut, asked) {
  const ids = asked.map((change) => change.id);
  const seen = () => ({ revision: asked[0].stuck.revision, follows: state().follows, fields: null });
  const button = choice(name, code, () => outbox.release(leftOut, ids, seen()));
  const changes = waiting();
  const held = heldUp(changes);
  const sent = changes.filter((each) => (ids.includes(each.id) ? !leftOut.includes(each.id) : !held.includes(each)));
  button.append(result(standingWith(sent.map((change) => ({ ...change, stuck: null }))).totals));
  return button;
}

function described({ label, points, corrects, name }) {
  return make("span", "hand", corrects ? `${name}: ${label}` : label, points?.a || points?.b ? result(points) : "");
}

const column = (code, items) => make("div", "column", make("h2", "", say(code)), ...items);

function comparison(held) {
  const [first] = held;
  const { missed, revision } = first.stuck;
  const amends = first.kind === "amend";
  const wentBack = missed[0].kind === "backup";
  const adds = held.filter((change) => change.kind === "add");
  const mine = amends ? [first] : adds;
  // If a correction's question shows all that he missed, the hands behind it need none.
  const showsAll = amends && !wentBack && revision - first.revision === missed.length;
  const asked = showsAll ? [first, ...adds.filter((change) => change.revision >= first.revision)] : mine;
  const ids = mine.map((change) => change.id);
  const repeats = repeated(mine, missed);
  const isWanted = ({ id, corrects }) => !repeats.includes(id) && (wentBack || !corrects);
  const ticks = mine.map((change) => Object.assign(make("input"), { type: "checkbox", checked: isWanted(change) }));
  const forOne = amends ? ["keep_theirs", "overwrite"] : ["same", "anyway"];
  const [leave, record] =
    mine.length > 1 ? ["none_of_mine", "all_of_mine"] : wentBack ? ["leave_out", "put_in"] : forOne;
  const title = say(wentBack ? "conflict.backup" : amends ? "conflict.amend" : "conflict");
  const choices = make("div", "choices");

  function offer() {
    const unticked = ids.filter((_, index) => !ticks[index].checked);
    const some = unticked.length > 0 && unticked.length < ids.length;
    choices.replaceChildren(
      some ? settling("ticked", "ticked", unticked, asked) : "",
      settling("discard", leave, ids, asked),
      settling("anyway", record, [], asked),
    );
  }

  const own = mine.map((change, index) =>
    mine.length > 1 ? make("label", "", ticks[index], described(change)) : described(change),
  );
  const columns = make("div", "columns", column("theirs", missed.map(described)), column("mine", own));
  columns.onchange = offer;
  offer();
  return make("div", "notice conflict", make("p", "", title), columns, choices);
}

function refusal(change) {
  const { id, hand, label, points, stuck } = change;
  const over = stuck.code === "match_over";
  const again = choice("again", "again", () => outbox.release());
  const mend = choice("mend", "mend", () => tell("act", { type: "take", hand, editing: { of: id, points } }));
  const discard = choice("discard", "discard", (button) => {
    if (button.dataset.sure) return outbox.release([id]);
    button.dataset.sure = "yes";
    button.textContent = say("sure");
  });
  const words = [say("refused", { hand: label }), over ? say("over") : stuck.reason].join(" ");
  return make("div", "notice refused", make("p", "", words), make("div", "spread", again, over ? "" : mend, discard));
}

hear("sheet", () => {
  const held = heldUp(waiting());
  const notice = () => (held[0].stuck.missed?.length ? comparison(held) : refusal(held[0]));
  redraw($("#notices"), held.length && [waiting(), standingWith([]).totals], () => (held.length ? [notice()] : []));
});

hear("rescored", (deed) => toast(say("rescored", deed)));
hear("dropped", (change) => {
  // A bid is mostly dropped because another phone has recorded its hand, which needs no telling.
  if (change.kind === "bid" && change.code !== "went_back") return;
  const name = isStep(change) ? `${$(`#${change.kind} b`).textContent} (${change.name})` : change.name;
  toast(say("not_done", { ...change, name }));
});
