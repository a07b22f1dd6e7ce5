// Brings what an earlier release left on this phone for a match up to date, once.
import { load, store } from "../page.js";
import { plus } from "./sides.js";

// Qaid 1.0 kept only hands, and marked a withdrawal with `withdraws`.
function asChange({ withdraws, stuck, was, tried: _, ...item }) {
  if (withdraws) return { kind: "remove", id: item.id, of: withdraws, revision: item.revision, name: item.label };
  const gain = was && item.points && plus(item.points, was, -1);
  // Sending a duplicate or a paused hand again would save it unasked.
  const held = stuck && stuck.kind !== "conflict" ? { reason: stuck.reason ?? "" } : null;
  return { ...item, kind: item.place ? "amend" : "add", name: item.label, gain, stuck: held };
}

export function upgrade(id) {
  // A draft of 1.0 has `typed`, and a correction of 1.1 has rules that lack the projects' worth.
  const { typed, editing } = load(`draft.${id}`, {});
  if (typed || (editing?.entry?.abnat && !editing.entry.projects)) store(`draft.${id}`, null);
  const items = load(`outbox.${id}`, []);
  const changes = items.map((item) => (item.kind ? item : asChange(item)));
  if (items.some((item) => !item.kind)) store(`outbox.${id}`, changes);
}
