// A tournament's pages: boards that keep themselves up to date, and the team that this phone follows.
import { $, all, load, make, store } from "../page.js";

// The board's address answers 204 while it is as shown. `wanted` may leave a turn out.
function follow(board, { wanted = () => true, drawn = () => {} } = {}) {
  let timer;
  async function check() {
    clearTimeout(timer);
    if (document.hidden) return;
    // At random, so that a hall does not ask all at once.
    timer = setTimeout(check, board.dataset.every * (800 + Math.random() * 400));
    if (!wanted()) return;
    try {
      const reply = await fetch(`${board.dataset.board}?shown=${board.dataset.shown ?? ""}`);
      if (reply.status === 200) {
        board.innerHTML = await reply.text();
        board.dataset.shown = reply.headers.get("Qaid-Board");
        drawn();
      }
      $("#cut-off").hidden = reply.ok;
    } catch {
      $("#cut-off").hidden = false;
    }
  }
  for (const name of ["online", "visibilitychange"]) addEventListener(name, check);
  // A shared board may be a few seconds older than the page, so one that came with the page waits its turn.
  if (board.dataset.shown) timer = setTimeout(check, board.dataset.every * 1000);
  else check();
  return check;
}

function followTeam(card) {
  const [picker, lines] = [$("#team"), $("#whereabouts")];
  // A new draw changes a team's number, and a substitute may change its name, so both are kept.
  const [key, placeKey] = ["team", "team-place"].map((name) => `${name}.${card.dataset.tournament}`);
  const placeOf = (line) => `${line.dataset.draw}.${line.dataset.number}`;

  function mine() {
    const [name, place, every] = [load(key), load(placeKey), all("p", lines)];
    return every.find((line) => line.dataset.name === name) ?? every.find((line) => placeOf(line) === place);
  }

  function mark() {
    const line = mine();
    if (line) {
      store(key, line.dataset.name);
      store(placeKey, placeOf(line));
    }
    for (const each of all("p", lines)) each.hidden = each !== line;
    for (const each of all("[data-team]")) each.classList.toggle("mine", each.dataset.team === line?.dataset.number);
  }

  function offer() {
    const names = all("p", lines).map((line) => line.dataset.name);
    names.sort(new Intl.Collator(document.documentElement.lang, { numeric: true }).compare);
    const offered = [...picker.options].slice(1).map((option) => option.value);
    if (String(names) !== String(offered)) {
      picker.length = 1;
      picker.append(...names.map((name) => Object.assign(make("option", "", name), { value: name })));
    }
    picker.value = mine()?.dataset.name ?? "";
    mark();
  }

  const check = follow(lines, { wanted: () => !lines.dataset.shown || load(key), drawn: offer });
  picker.onchange = () => {
    store(key, picker.value || null);
    store(placeKey, null);
    mark();
    check();
  };
  follow($("#shown"), { drawn: mark });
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
  const calls = () => all("li:has(.calling)", board).map((row) => row.dataset.fixture);
  let known = calls();
  follow(board, {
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
  const reply = document.hidden ? null : await fetch(location.href).catch(() => null);
  if (reply?.redirected) location.replace(reply.url);
  else setTimeout(awaitFixture, 5000);
}

function typeResult(form) {
  const [typed, reason] = [all("[name^='score.'], [name=reason]", form), form.elements.reason];
  const always = reason.required;
  // Browsers empty these fields on Back, which is how one leaves the preview to mend a figure.
  for (const [at, value] of (history.state?.typed ?? []).entries()) typed[at].value = value;
  form.addEventListener("submit", () => history.replaceState({ typed: typed.map((field) => field.value) }, ""));
  form.addEventListener("input", ({ target }) => {
    // Typing a score and marking a team absent exclude each other.
    if (target.name.startsWith("score.")) for (const box of all("[name=absent]")) box.checked = false;
    reason.required = always || Boolean($("[name=absent]:checked"));
  });
}

if ($("#typed")) typeResult($("#typed"));
if ($("#my-team")) followTeam($("#my-team"));
if ($("#tables")) followTables($("#tables"));
if ($("#free[data-waiting]")) setTimeout(awaitFixture, 5000);
$("#find")?.addEventListener("input", narrow);

// In a large bracket, a round's button leads to the followed team's own tie.
document.addEventListener("click", (event) => {
  const round = event.target.closest(".rounds a");
  if (!round) return;
  event.preventDefault();
  const mine = $(`${round.hash} .mine`);
  (mine ?? $(round.hash)).scrollIntoView({ block: mine ? "center" : "start" });
});
