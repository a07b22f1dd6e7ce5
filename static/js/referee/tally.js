// Counts a pile with a key for each rank. Each tap puts one more card of that rank into the address.
import { $, all } from "../page.js";

// The last trick has a key like a card's, and a field of its own in the address.
const LAST = "last_trick";

export function tally(page) {
  const { name } = page.dataset;
  const query = new URLSearchParams(location.search);
  const keys = all("[data-cards]", page).map((button) => ({ button, cards: button.dataset.cards.split(".") }));
  const given = [...(query.get(name) ?? "").split("."), query.get(LAST) === "yes" && LAST];
  const taken = [...new Set(given)].filter((card) => keys.some(({ cards }) => cards.includes(card)));

  function draw() {
    let total = 0;
    for (const { button, cards } of keys) {
      const times = cards.filter((card) => taken.includes(card)).length;
      total += times * button.dataset.worth;
      $(".times", button).textContent = times ? `×${times}` : "";
      button.classList.toggle("taken", times > 0);
    }
    $("#total").textContent = total;
    $("#take-back").disabled = !taken.length;
    query.set(name, taken.filter((card) => card !== LAST).join("."));
    query.set(LAST, taken.includes(LAST) ? "yes" : "no");
    query.delete("edit");
    $("#done").search = query;
    const form = $("form", page);
    form?.setAttribute("action", `${form.getAttribute("action").split("?")[0]}?${query}`);
    history.replaceState(null, "", `?${query}&edit=${name}`);
  }

  for (const { button, cards } of keys) {
    button.onclick = () => {
      const next = cards.find((card) => !taken.includes(card));
      if (next) taken.push(next);
      else if (cards.length === 1) taken.splice(taken.indexOf(cards[0]), 1);
      draw();
    };
  }
  $("#take-back").onclick = () => {
    taken.pop();
    draw();
  };
  draw();
  page.dataset.ready = "";
}
