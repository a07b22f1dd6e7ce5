// Stands in for a page that cannot be reached: lists the matches that open with no connection, and tries again.
import { $, make, root } from "../page.js";
import { kept } from "../table/confirmed.js";

const RETRY = 3000;
const clock = new Intl.DateTimeFormat(`${document.documentElement.lang}-u-nu-latn-ca-gregory`, {
  weekday: "long",
  hour: "numeric",
  minute: "2-digit",
});

async function list() {
  for (const { id, title, at } of kept()) {
    const href = `${root}/m/${id}`;
    if (!(await window.caches?.match(href, { ignoreVary: true }))) continue;
    const what = make("span", "what", make("strong", "", title), make("small", "", clock.format(at)));
    $("#kept ul").append(make("li", "", Object.assign(make("a", "listed", what), { href })));
    $("#kept").hidden = false;
  }
  $("#to-pocket").hidden = !(await window.caches?.has(`qaid-pocket:${root}/pocket/`));
}

async function retry() {
  const health = await fetch(`${root}/health`).catch(() => null);
  // A captive portal answers too, but not in JSON.
  if (!health?.ok || !health.headers.get("Content-Type")?.includes("json")) setTimeout(retry, RETRY);
  else if (location.pathname === `${root}/offline`) location.replace(`${root}/`);
  else location.reload();
}

list();
setTimeout(retry, RETRY);
