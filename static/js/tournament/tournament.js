// A tournament's pages: boards that keep themselves up to date, and the team that this phone follows.
import { ask, follow } from "../live/follow.js";
import { $, all, load, store } from "../page.js";
import { redraw } from "./boards.js";

function followBoard(board, { seconds = () => Number(board.dataset.every), drawn = () => {} } = {}) {
  const check = follow(() => redraw(board, drawn), { seconds });
  // A shared board may be a few seconds older than the page, so one that came with the page waits its turn.
  if (!board.dataset.shown) check();
  return check;
}

function followTeam(card) {
  const [picker, lines] = [$("#team"), $("#whereabouts")];
  const key = `team.${card.dataset.tournament}`;
  // A team's token outlasts a new draw and a substitute. Release 1.1.0 stored its name.
  const mine = () => all("p", lines).find(({ dataset }) => [dataset.token, dataset.name].includes(load(key)));

  function mark() {
    const line = mine();
    for (const each of all("p", lines)) each.hidden = each !== line;
    for (const each of all("[data-team]")) each.classList.toggle("mine", each.dataset.team === line?.dataset.number);
  }

  function offer() {
    const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
    const teams = all("p", lines).map(({ dataset }) => new Option(dataset.name, dataset.token));
    teams.sort((a, b) => compare(a.text, b.text));
    // Filling it again would close it under the thumb.
    if (picker.length !== teams.length + 1 || teams.some((team, at) => team.text !== picker[at + 1].text)) {
      picker.replaceChildren(picker[0], ...teams);
    }
    picker.value = mine()?.dataset.token ?? "";
    mark();
  }

  // Until a team is picked only the names are of use, and they seldom change.
  const seconds = () => (lines.dataset.shown && !load(key) ? 60 : Number(lines.dataset.every));
  const check = followBoard(lines, { seconds, drawn: offer });
  picker.onchange = () => {
    store(key, picker.value || null);
    mark();
    check();
  };
  followBoard($("#shown"), { drawn: mark });
}

// Hamzas, dots on a final letter and the kind of digits make no difference.
const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}ـ]/gu, "")
    .replace(/[ةى]/g, (letter) => (letter === "ة" ? "ه" : "ي"))
    .replace(/[٠-٩]/g, (digit) => digit.charCodeAt(0) - 0x660)
    .trim()
    .toLowerCase();

function narrow() {
  const wanted = plain($("#find")?.value ?? "");
  for (const row of all(".list > li")) {
    const [table, names] = [$(".table-number b", row), all("bdi, .listed small", row)];
    const atTable = table && plain(table.textContent) === wanted;
    row.hidden = !(!wanted || atTable || names.some((name) => plain(name.textContent).includes(wanted)));
  }
}

function followTables(board) {
  const calls = () => all("li:has(.calling, .abandoned)", board).map((row) => row.dataset.fixture);
  let known = calls();
  followBoard(board, {
    drawn() {
      narrow();
      const buzz = document.documentElement.dataset.vibration !== "off" && navigator.userActivation?.hasBeenActive;
      if (buzz && calls().some((call) => !known.includes(call))) navigator.vibrate?.([200, 100, 200]);
      known = calls();
    },
  });
}

// A free table's address leads on as soon as a fixture is called to it.
async function awaitFixture() {
  const reply = await ask(location.href);
  if (reply.redirected) location.replace(reply.url);
  return reply.status;
}

// Shows how the list is being read.
function readEntrants(shown) {
  const form = shown.closest("form");
  const read = () => shown.dispatchEvent(new Event("read"));
  form.addEventListener("input", ({ target }) => ["teams", "kind", "file"].includes(target.name) && read());
  addEventListener("pageshow", () => $("#teams").value && read());
}

function typeResult(form) {
  const [typed, reason] = [all("input:not([type=hidden])", form), form.elements.reason];
  const always = reason.required;
  // Back empties a form, and is how one leaves the preview to mend a figure.
  for (const [at, was] of (history.state?.typed ?? []).entries()) Object.assign(typed[at], was);
  form.addEventListener("submit", () => {
    history.replaceState({ typed: typed.map(({ value, checked }) => ({ value, checked })) }, "");
  });
  form.addEventListener("input", ({ target }) => {
    // Typing a score and marking a team absent exclude each other.
    if (target.name.startsWith("score.")) for (const box of all("[name=absent]")) box.checked = false;
    reason.required = always || Boolean($("[name=absent]:checked"));
  });
}

if ($("#typed")) typeResult($("#typed"));
if ($("#my-team")) followTeam($("#my-team"));
if ($("#tables")) followTables($("#tables"));
if ($("#own")) followBoard($("#own"));
if ($("#entrants")) readEntrants($("#entrants"));
if ($("#free[data-waiting]")) follow(awaitFixture, { seconds: () => 5 });
$("#find")?.addEventListener("input", narrow);

// In a large bracket, a round's button leads to the followed team's own tie.
document.addEventListener("click", (event) => {
  const round = event.target.closest(".rounds a");
  if (!round) return;
  event.preventDefault();
  const mine = $(`${round.hash} .mine`);
  (mine ?? $(round.hash)).scrollIntoView({ block: mine ? "center" : "start" });
});
