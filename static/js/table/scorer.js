// Keeps the table screen up with other phones.
import { $, hear, make, root, say } from "../page.js";
import { id, refresh, state } from "./match.js";
import { trouble, waiting } from "./outbox.js";
import { cheer, follow, keepCopy } from "../live/live.js";

const lost = $("h1").appendChild(make("small", "passing hint"));
const ended = make("div", "passing notice");
const watch = Object.assign(make("a", "button", say("watch")), { href: `${root}/w/${id}` });
Object.assign(ended, { id: "revoked", role: "alert" });

follow(() => ({ id, ...state() }), async (heard) => {
  // News of this phone's own save outruns the reply to it.
  while (heard > state().revision) {
    await new Promise((done) => setTimeout(done, 250));
    if (heard <= state().revision) return 200;
    if (trouble || !waiting().some((item) => item.tried)) break;
  }
  const status = await refresh();
  lost.textContent = status && status < 500 ? "" : ` · ${say("lost")}`;
  if (status && status < 400) ended.remove();
  if ((status === 403 || status === 404) && !ended.isConnected) {
    ended.replaceChildren(...(status === 403 ? [make("p", "", say("revoked")), watch] : [say("gone")]));
    $("#notices").before(ended);
  }
  return status;
});

let before = state();
hear("shown", (now) => {
  // A queue that empties is marked once.
  if (now.hands > before.hands && waiting().length < 2) setTimeout(cheer, 0, $("#last .last").dataset.outcome, !before.winner && now.winner);
  before = now;
  keepCopy();
});
keepCopy();
