// The referee's results for a set of rules, kept so that every hand can be worked out with no connection.
import { load, store, tell } from "../page.js";
import { ask } from "./confirmed.js";
import { id } from "./match.js";

const MOST_KEPT = 3;
const tables = new Map(load("lookups", []));
const fetching = new Map();

// `rules` is the server's stamp of them.
export const lookup = (rules) => tables.get(rules);

async function download(place) {
  const { rules, table } = JSON.parse((await ask(id, `/lookup?place=${place}`)).text);
  if (!table) return;
  tables.set(rules, table);
  store("lookups", [...load("lookups", []).filter(([each]) => each !== rules), [rules, table]].slice(-MOST_KEPT));
  return rules;
}

// `place` names a saved hand, whose rules may be older than the next hand's.
export function fetchLookup({ rules, place = 0 }) {
  if (!tables.has(rules) && !fetching.has(rules)) {
    const finish = (fetched) => {
      fetching.delete(rules);
      if (fetched === rules) tell("sheet");
    };
    const failed = () => finish(null);
    fetching.set(rules, download(place).then(finish, failed));
  }
  return fetching.get(rules);
}

store("lookup", null);
