// Every hand waits here, in storage, until the server has it. Its id makes a second sending harmless.
import { hear, load, newId, store, tell } from "../page.js";
import { ask, id, own, refresh, show } from "./match.js";

const KEY = `outbox.${id}`;
export const waiting = () => load(KEY, []);
// Why sending is held up: nothing, "offline", or the server's own words.
export let trouble = "";
let sending = false;
let timer;

// Storage is read afresh each time, because another tab may share it.
function change(edit) {
  const items = edit(waiting());
  store(KEY, items.length ? items : null);
  tell("outbox");
}
const update = (item, facts) => change((items) => items.map((each) => (each.id === item.id ? { ...each, ...facts } : each)));
export const drop = (item) => change((items) => items.filter((each) => each.id !== item.id));
const excuse = (revision) => change((items) => items.map((each) => ({ ...each, own: [...each.own, revision] })));

export function post({ mends, ...item }) {
  const { hand, label, points, guessed } = item;
  if (waiting().some((each) => each.id === mends)) update({ id: mends }, { id: newId(), hand, label, points, guessed, stuck: null });
  else change((items) => [...items, { ...item, id: newId(), own: [...new Set([...item.own, ...own])].filter((each) => each > item.revision) }]);
  send();
}

// The scorer has seen the other phone's hands, so they are no conflict for any waiting hand.
export function settle(item, keep) {
  const seen = item.stuck.revision ?? 0;
  const kept = (each) => keep || each.id !== item.id;
  const moved = (each) => ({ ...each, revision: Math.max(each.revision, seen), ...(each.id === item.id && { stuck: null }) });
  change((items) => items.filter(kept).map(moved));
  send();
}

// A hand that was sent may have been saved although no reply came, so the server must be told.
export function withdraw(item) {
  item.tried && !item.place ? update(item, { id: newId(), withdraws: item.id }) : drop(item);
  send();
}

// The hand keeps its turn, unsent, until the scorer says what becomes of it.
export function pause(item) {
  const paused = { ...item, id: newId(), tried: false, stuck: { kind: "paused" } };
  change((items) => items.flatMap((each) => (each.id === item.id ? [each, paused] : [each])));
  withdraw(item);
}

// Corrections of saved hands pass a hand that is held up: they may be what it is waiting for.
function next() {
  const items = waiting().filter((each) => each.stuck?.kind !== "duplicate");
  return items[0]?.stuck ? items.find((each) => each.place) : items[0];
}

async function deliver(item) {
  const fields = { request_id: item.id, revision: item.revision, own: item.own.join() };
  const response = item.withdraws
    ? await ask("/withdraw", { ...fields, of: item.withdraws })
    : await ask(item.place ? `/hands/${item.place}` : "/hands", { ...fields, hand: JSON.stringify(item.hand) });
  const text = await response.text();
  // A captive portal answers 200 too, so only the server's own mark counts as saved.
  if (response.headers.has("Qaid-Written") || (item.withdraws && response.status === 204)) {
    trouble = "";
    await show(response, text);
    drop(item);
    if (!item.withdraws) tell("saved", item);
    return;
  }
  const reply = JSON.parse(text);
  const reason = reply.errors.map((error) => error.text).join(" ");
  if (response.status >= 500 || response.status === 429) throw Object.assign(new Error(), { reason });
  trouble = "";
  if (reply.duplicate) excuse(reply.duplicate);
  const kind = reply.duplicate ? "duplicate" : reply.theirs ? "conflict" : "refused";
  const stuck = { kind, reason, code: reply.errors[0].code, status: response.status, theirs: reply.theirs, revision: reply.revision };
  item.withdraws ? drop(item) : update(item, { stuck, tried: false });
  if (!item.withdraws) tell("stuck", { ...item, stuck });
  await refresh();
}

export async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(timer);
  try {
    for (let item; (item = next()) && !item.stuck; ) {
      update(item, { tried: true });
      await deliver(item);
    }
  } catch (error) {
    trouble = error.reason ?? "offline";
    timer = setTimeout(send, 2000);
  }
  sending = false;
  tell("outbox");
}

hear("written", excuse);
addEventListener("online", send);
addEventListener("storage", (event) => event.key === `qaid.${KEY}` && (tell("outbox"), refresh()));
