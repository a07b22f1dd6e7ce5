// Hands that wait on this phone are sent before the referee is asked: a verdict must rest on the whole sheet.
import { $, hear } from "../page.js";
import { Outbox } from "../table/outbox.js";

// Returns whether any are waiting. If so the page is shut until they have gone, and then loads again.
export function sendWaiting() {
  const notice = $("#waiting");
  const outbox = notice && new Outbox(notice.dataset.match);
  if (!outbox?.changes.length) return false;
  document.body.classList.add("waits");
  notice.hidden = false;
  hear("sheet", () => {
    if (!outbox.changes.length) location.reload();
    $("#waiting-stuck").hidden = !outbox.changes.some((change) => change.stuck);
  });
  outbox.send();
  return true;
}
