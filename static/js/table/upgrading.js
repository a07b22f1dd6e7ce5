// Hands that Qaid 1.0 left waiting on a phone are rewritten once as changes. It marked a withdrawal with `withdraws`.
import { load, store } from "../page.js";
import { plus } from "./sides.js";

function asChange({ withdraws, stuck, was, tried: _, ...item }) {
  if (withdraws) return { kind: "remove", id: item.id, of: withdraws, revision: item.revision, name: item.label };
  const gain = was && item.points && plus(item.points, was, -1);
  // Sending a duplicate or a paused hand again would save it unasked.
  const held = stuck && stuck.kind !== "conflict" ? { reason: stuck.reason ?? "" } : null;
  return { ...item, kind: item.place ? "amend" : "add", name: item.label, gain, stuck: held };
}

export function upgradeOutbox(key) {
  const items = load(key, []);
  if (items.every((item) => item.kind)) return;
  const changes = items.map((item) => (item.kind ? item : asChange(item)));
  store(key, changes);
}
