// Keeps the table screen up with other phones, and says when it cannot.
import { keepAwake } from "../live/awake.js";
import { cheer } from "../live/cheer.js";
import { follow } from "../live/follow.js";
import { $, alone, hear, make, root, say } from "../page.js";
import { remember } from "./confirmed.js";
import { install } from "./installing.js";
import { id, outbox, refresh, served, state, waiting } from "./match.js";
import "./notices.js";
import { names, sides } from "./sheet.js";

const lost = $("h1").appendChild(make("small", "hint"));
const ended = Object.assign(make("div", "notice"), { id: "revoked" });
ended.setAttribute("role", "alert");

function tellOf(status) {
  lost.textContent = status && status < 500 ? "" : say("lost");
  if (status && status < 400) ended.remove();
  if ((status !== 403 && status !== 404) || ended.isConnected) return;
  const watch = Object.assign(make("a", "button", say("watch")), { href: `${root}/w/${id}` });
  ended.replaceChildren(...(status === 403 ? [make("p", "", say("revoked")), watch] : [say("gone")]));
  $("#notices").before(ended);
}

async function catchUp(heard, outOfTouch) {
  // News of this phone's own change outruns the reply to it.
  if (heard > state().revision && outbox.sending) {
    await Promise.race([outbox.sending, new Promise((done) => setTimeout(done, 1000))]);
    if (heard <= state().revision) return 200;
  }
  const status = await (outOfTouch ? outbox.refresh() : refresh());
  tellOf(status);
  return status;
}

const readyCard = async () => (await import("../group/pictures.js")).readyPicture($("#share-win").href);

function mark({ before, now }) {
  // The form's names and buttons were drawn for the match as it was. The draft outlives the reload.
  if (now.form !== served.state.form && now.form !== before.form) return location.reload();
  // A queue that empties is marked once.
  if (now.hands > before.hands && !waiting().length) setTimeout(cheer, 0, now.outcome, !before.winner && now.winner);
  // A share sheet opens only soon after its tap. In the pocket edition, drawing the card would hold up the next tap.
  if (now.winner && !before.winner && navigator.canShare && !alone) readyCard().catch(() => {});
}

export function startScoring() {
  remember(id, `${$("h1").firstChild.data}: ${sides.map((side) => names(side).name).join(" × ")}`);
  hear("confirmed", mark);
  addEventListener("online", () => outbox.send());
  if (alone) addEventListener("pageshow", (event) => event.persisted && refresh());
  // The page has just been served to this phone, so a hand refused for want of a key or a token may now pass.
  const locked = waiting().some(({ stuck }) => [400, 401, 403].includes(stuck?.status));
  if (locked) outbox.release();
  else outbox.send();
  keepAwake();
  if (alone) return;
  const check = follow(catchUp, { match: () => ({ id, ...state() }) });
  check();
  install(`${root}/m/${id}`);
}
