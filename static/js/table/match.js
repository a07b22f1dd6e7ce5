// This page's match: the last state that the server confirmed, what waits to be sent, and the referee's results.
import { $, hear, load, store, tell } from "../page.js";
import { askMatch, confirmedOf } from "./confirmed.js";
import { Outbox } from "./outbox.js";

export const id = $("#table").dataset.match;
export const served = { state: JSON.parse($("#board").dataset.state), parts: {}, rows: [] };

// A page that opens with no connection may be older than the last reply.
const atStart = confirmedOf(id);
const outdated = atStart?.state.revision <= served.state.revision ? JSON.stringify(atStart.state) : null;

function newest() {
  const stored = confirmedOf(id);
  return stored && JSON.stringify(stored.state) !== outdated ? stored : served;
}

let latest = newest();
// This listener is the first, so that every other sees the new state.
hear("sheet", () => {
  latest = newest();
});

export const confirmed = () => latest;
export const state = () => latest.state;

export const outbox = new Outbox(id, () => {
  const stored = confirmedOf(id)?.state;
  return stored?.revision === state().revision && stored.reader === served.state.reader ? stored.revision : "";
});

// A change whose reply was lost may already be in the confirmed state.
export const waiting = () => outbox.changes.filter((change) => !state().received.includes(change.id));

export const refresh = () => outbox.refresh(state().revision);
export const send = (change) => outbox.push({ revision: state().revision, follows: state().follows, ...change });

// Another tab, or a page that Back brings up, shares this phone's storage.
export function onStored(name, listener) {
  addEventListener("storage", (event) => event.key?.endsWith(`.${name}.${id}`) && listener());
  addEventListener("pageshow", (event) => event.persisted && listener());
}

for (const name of ["sheet", "outbox"]) onStored(name, () => tell("sheet"));

// The referee's results for each set of rules are kept, so that every hand can be worked out with no connection.
const MOST_TABLES = 3;
const tables = new Map(load("lookups", []));
const fetching = new Map();

// `rules` is the server's stamp of them.
export const lookup = (rules) => tables.get(rules);

async function download(wanted, place) {
  const { rules, table } = (await askMatch(id, `/lookup?place=${place}`)).json ?? {};
  fetching.delete(wanted);
  if (!table) return;
  tables.set(rules, table);
  store("lookups", [...tables].slice(-MOST_TABLES));
  if (rules === wanted) tell("sheet");
}

// `place` names a saved hand, whose rules may be older than the next hand's.
export function fetchLookup({ rules, place = 0 }) {
  if (!tables.has(rules) && !fetching.has(rules)) fetching.set(rules, download(rules, place));
  return fetching.get(rules);
}
