// Sends what was left waiting when a table was closed, and tells of matches that this phone can no longer score.
// Anything that needs a choice waits for the table.
import { $, all, alone, hear, load, make, root, say, toast } from "../page.js";
import { net } from "../table/changes.js";
import { confirmedOf, forget, recentMatches } from "../table/confirmed.js";
import { install } from "../table/installing.js";
import { Outbox } from "../table/outbox.js";

const linkTo = (id) => $(`a[data-match="${id}"]`);

function withChangesWaiting() {
  try {
    const ids = Object.keys(localStorage).map((key) => key.match(/\.outbox\.(\w{32})$/)?.[1]);
    return ids.filter((id) => id && load(`outbox.${id}`));
  } catch {
    return all("a[data-match]").map((link) => link.dataset.match);
  }
}

function tellOfLoss(id, status, hands) {
  const title = recentMatches().find((each) => each.id === id)?.title ?? say("a_sheet");
  const words = [say(status === 403 ? "stopped_scoring" : "sheet_deleted", { title })];
  if (hands.length) words.push(say("never_sent", { hands: hands.map((change) => change.label).join(" / ") }));
  const watch = Object.assign(make("a", "button", say("see_sheet")), { href: `${root}/w/${id}` });
  const done = make("button", "", say("forget_it"));
  const buttons = make("div", "spread", status === 403 ? watch : "", done);
  const notice = make("div", "warning stack stopped", ...words.map((line) => make("p", "", line)), buttons);
  done.onclick = () => {
    forget(id);
    notice.remove();
  };
  $("main").prepend(notice);
}

// Resolves to whether the server took anything.
async function visit(id) {
  const outbox = new Outbox(id);
  const before = outbox.changes.length;
  await outbox.send();
  const hands = net(outbox.changes).filter((change) => change.hand);
  const status = linkTo(id) ? 200 : await outbox.refresh(confirmedOf(id)?.state.revision);
  if (status === 404 && !hands.length) forget(id);
  else if (status === 403 || status === 404) tellOfLoss(id, status, hands);
  else if (hands.length) {
    const count = make("em", "", say("hands_waiting", { count: hands.length }));
    const unlisted = Object.assign(make("a", "warning"), { href: `${root}/m/${id}` });
    (linkTo(id)?.querySelector(".what") ?? $("main").insertAdjacentElement("afterbegin", unlisted)).append(count);
  }
  return outbox.changes.length < before;
}

hear("dropped", ({ kind, reason }) => kind === "bid" || toast(reason));
if (!alone) install();

const ids = new Set([...withChangesWaiting(), ...recentMatches().map(({ id }) => id)]);
Promise.all([...ids].map(visit)).then((sent) => sent.includes(true) && location.reload());
