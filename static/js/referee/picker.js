// Picks cards from the pack into piles, and keeps them in the address.
import { $, all, load, make, say, store } from "../page.js";

export function pick(picker) {
  const query = new URLSearchParams(location.search);
  const { name, least, opens } = picker.dataset;
  const ordered = "ordered" in picker.dataset;
  const rows = all(".pile", picker);
  const sizes = rows.map((row) => Number(row.dataset.size));
  const deck = new Map(all("[data-card]:not([data-taken])", picker).map((button) => [button.dataset.card, button]));
  const memory = `picked.${location.pathname}.${name}`;
  // In playing order a card that is taken back leaves a gap, so that the cards after it keep their places.
  let piles, active, picks;

  function read(text) {
    const seen = new Set();
    const sound = (card) => (deck.has(card) && !seen.has(card) && seen.add(card) ? card : "");
    piles = sizes.map((size, at) => tidy((text.split("-")[at] ?? "").split(".").slice(0, size).map(sound)));
    picks = piles.flat().filter(Boolean);
    active = Number(opens);
    moveOn();
  }

  const tidy = (pile) => (ordered ? pile.slice(0, pile.findLastIndex(Boolean) + 1) : pile.filter(Boolean));
  const hasRoom = (at) => piles[at].filter(Boolean).length < sizes[at];
  const written = () =>
    piles
      .map((pile) => pile.join("."))
      .join("-")
      .replace(/-+$/, "");

  function moveOn() {
    const open = [...piles.keys()].filter(hasRoom);
    active = open.find((at) => at >= active) ?? open[0] ?? active;
  }

  function ready() {
    const last = piles.findLastIndex((pile) => pile.length);
    const gap = ordered && piles.some((pile, at) => pile.includes("") || (at < last && hasRoom(at)));
    return !gap && picks.length >= least;
  }

  function address(changes) {
    const changed = new URLSearchParams({ ...Object.fromEntries(query), [name]: written(), ...changes });
    for (const key of ["edit", "lang"]) if (!(key in changes)) changed.delete(key);
    return `?${changed}`;
  }

  function slot(at, place) {
    const card = piles[at][place];
    if (!card) return make("span", "slot", ordered ? String(place + 1) : "");
    const button = make("button", "", deck.get(card).firstElementChild.cloneNode(true));
    button.setAttribute("aria-label", say("take_back", { card: deck.get(card).getAttribute("aria-label") }));
    // The next card slides under the finger, and must not go with the second tap of a double tap.
    button.onclick = ({ detail }) => detail < 2 && takeBack(card);
    return button;
  }

  function draw() {
    rows.forEach((row, at) => {
      const shown = ordered || sizes[at] <= 5 ? sizes[at] : Math.min(piles[at].length + 1, sizes[at]);
      $(".laid", row).replaceChildren(...Array.from({ length: shown }, (_, place) => slot(at, place)));
      row.classList.toggle("active", at === active);
      $(".holder", row)?.setAttribute("aria-pressed", at === active);
    });
    for (const [card, button] of deck) button.disabled = picks.includes(card);
    $("#take-back").disabled = !picks.length;
    $("#done").disabled = !ready();
    $("#restore").hidden = picks.length > 0 || !(load(memory, {}).at > Date.now() - 900_000);
    ($(".slot", rows[active]) ?? rows[active]).scrollIntoView({ block: "nearest" });
  }

  function changed() {
    history.replaceState(null, "", address({ edit: name }));
    store(memory, picks.length ? { cards: written(), at: Date.now() } : null);
    draw();
  }

  function add(card) {
    if (!hasRoom(active)) return;
    const gap = piles[active].indexOf("");
    piles[active][gap < 0 ? piles[active].length : gap] = card;
    picks.push(card);
    moveOn();
    changed();
    if (!hasRoom(active)) location.assign(address({}));
  }

  function takeBack(card) {
    active = piles.findIndex((pile) => pile.includes(card));
    piles[active] = tidy(piles[active].map((each) => (each === card ? "" : each)));
    picks = picks.filter((each) => each !== card);
    changed();
  }

  for (const [card, button] of deck) button.onclick = () => add(card);
  for (const [at, row] of rows.entries()) {
    row.addEventListener("click", ({ target }) => {
      if (!target.closest(".holder, .slot") && target !== $(".laid", row)) return;
      active = at;
      draw();
    });
  }
  $("#take-back").onclick = () => takeBack(picks.at(-1));
  $("#done").onclick = () => location.assign(address({}));
  $("#restore").onclick = (event) => {
    event.preventDefault();
    read(load(memory, {}).cards ?? "");
    changed();
  };
  read(query.get(name) ?? "");
  draw();
  picker.dataset.ready = "";
}
