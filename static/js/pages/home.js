// Sends hands that were left waiting when their table was closed. Anything that needs a choice waits for the table.
import { $, all, load, make, say, store } from "../page.js";

async function send(link) {
  const key = `outbox.${link.dataset.match}`;
  let sent = false;
  for (let item; (item = load(key, [])[0]) && !item.stuck && !item.withdraws; sent = true) {
    store(key, load(key, []).map((each) => (each.id === item.id ? { ...each, tried: true } : each)));
    const body = new URLSearchParams({ request_id: item.id, revision: item.revision, own: item.own, hand: JSON.stringify(item.hand) });
    const headers = { "X-CSRFToken": $("[name=csrf]").content };
    const response = await fetch(`${link.pathname}/hands${item.place ? `/${item.place}` : ""}`, { method: "POST", headers, body }).catch(() => null);
    const written = Number(response?.headers.get("Qaid-Written"));
    if (!written) break;
    const rest = load(key, []).filter((each) => each.id !== item.id).map((each) => ({ ...each, own: [...each.own, written] }));
    store(key, rest.length ? rest : null);
    // These hands are no news to the one that was left half typed.
    const draft = load(`draft.${link.dataset.match}`);
    for (let each = draft; each; each = each.beneath) each.own.push(written);
    store(`draft.${link.dataset.match}`, draft);
  }
  const count = load(key, []).filter((each) => !each.withdraws).length;
  if (count) $(".what", link).append(make("em", "", say("hands_waiting", { count })));
  return sent;
}

if ((await Promise.all(all("a[data-match]").map(send))).includes(true)) location.reload();
