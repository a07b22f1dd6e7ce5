// The changes that wait to be sent, as plain values. Each has an `id`, the `revision` that the scorer saw, and a `kind`:
//
//   add            a `hand`, with its `label` and `points`
//   amend, remove  of the saved hand at `place`, or `of` the change that added it
//   undo, redo     of a `deed`; `of` is its id if it was itself waiting
//   bid            the `bid` that the table has heard, or null
//   any other      posted to its `path`, with its `fields`
//
// `follows` marks the last entry that the scorer saw stored. A restored backup may lack it.
// A `gain` is what a change adds to the totals. One that the server refused is `stuck` until the scorer decides.
import { plus } from "./sides.js";

export const isStep = (change) => change.kind === "undo" || change.kind === "redo";
// A bid stands until the next one, or until a hand of cards is recorded.
export const outdatesBid = (change) => change.kind === "bid" || (change.kind === "add" && !change.hand.adjust);

// Only the scorer's last word on a saved hand is asked about.
export const outdates = (later, { kind, place }) =>
  kind === "amend" && !!place && later.place === place && ["amend", "remove"].includes(later.kind);

export function requestFor({ id, revision, follows = "", kind, place, of, hand, bid, path, fields }) {
  const form = { request_id: id, revision, follows, of: of ?? "", ...fields };
  const paths = {
    add: "/hands",
    amend: place ? `/hands/${place}` : "/mend",
    remove: place ? `/hands/${place}/remove` : "/withdraw",
  };
  const sent = hand ?? bid;
  return [path ?? paths[kind] ?? `/${kind}`, { ...form, hand: sent ? JSON.stringify(sent) : "" }];
}

// What the changes come to: without those that were undone, and with each hand as it was last corrected.
export function net(changes) {
  const ids = new Set(changes.map((change) => change.id));
  const stands = ({ id }) => changes.findLast((step) => isStep(step) && step.of === id)?.kind !== "undo";
  const standing = changes.filter(stands);
  return standing.flatMap((change) => {
    if (ids.has(change.of)) return [];
    const later = standing.findLast((each) => each.of === change.id && !isStep(each));
    if (!later) return [change];
    const { hand, label, points, outcome } = later;
    const gain = change.gain && plus(change.gain, later.gain);
    return later.kind === "remove" ? [] : [{ ...change, hand, label, points, outcome, gain, stuck: null }];
  });
}

// A stuck change holds up the hands after it. Corrections of saved hands pass: they may be what it needs.
export function heldUp(changes) {
  const first = changes.findIndex((change) => change.stuck);
  return first < 0 ? [] : changes.slice(first).filter((change) => change.stuck || change.kind === "add");
}
