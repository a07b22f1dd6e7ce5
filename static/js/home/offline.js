// Stands in for a page that cannot be reached: lists the matches that open with no connection, and tries again.
import { ask, follow } from "../live/follow.js";
import { $, clock, make, root } from "../page.js";
import { recentMatches } from "../table/confirmed.js";

async function list() {
  for (const { id, title, at } of recentMatches()) {
    const href = `${root}/m/${id}`;
    if (!(await window.caches?.match(href, { ignoreVary: true }))) continue;
    const what = make("span", "what", make("strong", "", title), make("small", "", clock.format(at)));
    $("#recent ul").append(make("li", "", Object.assign(make("a", "listed", what), { href })));
    $("#recent").hidden = false;
  }
  $("#to-pocket").hidden = !(await window.caches?.has(`qaid-pocket:${root}/pocket/`));
}

async function retry() {
  // A captive portal answers too, but not in JSON.
  const { status, json } = await ask(`${root}/health`);
  if (status !== 200 || !json) return;
  if (location.pathname === `${root}/offline`) location.replace(`${root}/`);
  else location.reload();
}

list();
follow(retry);
