// Where the match stands once the waiting changes are added to the confirmed state. `table` is referee/forecast.py's.
import { heldUp, isStep, net, outdatesBid } from "./changes.js";
import { leader, plus, seenFrom, sideOf } from "./sides.js";

function winnerBy(totals, target, table) {
  const enough = Math.min(totals.a, totals.b) === 0 ? (table?.shutout ?? target) : target;
  return Math.max(totals.a, totals.b) >= enough ? leader(totals) : null;
}

function afterHand(standing, { hand, points, outcome }, table) {
  const counted = { ...standing, hands: standing.hands + 1, bid: hand.adjust ? standing.bid : null };
  if (standing.over) return counted;
  const totals = plus(standing.totals, points);
  const taker = leader(plus(points));
  const played = !hand.redeal && !hand.adjust;
  const asDealer = (side) => seenFrom(sideOf(standing.dealer))(side) ?? "";
  const moves = played
    ? table?.deal_moves[`${asDealer(taker)}|${asDealer(leader(totals))}`]
    : table?.redeals[hand.redeal];
  const winsAtOnce = table?.wins[standing.first_hand ? "first" : "later"].includes(outcome);
  const winner = winsAtOnce ? taker : winnerBy(totals, standing.target, table);
  const dealer = moves ? (standing.dealer % standing.seats) + 1 : standing.dealer;
  return { ...counted, totals, dealer, winner, over: !!winner, first_hand: standing.first_hand && !played };
}

// `way` is 1 for doing or redoing it, and -1 for undoing it.
function afterDeed(standing, deed, way, table) {
  const totals = plus(standing.totals, deed.gain, way);
  const after = {
    ...standing,
    totals,
    hands: standing.hands + way * ({ add: 1, remove: -1 }[deed.kind] ?? 0),
    dealer: (way > 0 ? deed.dealer : deed.dealt) ?? standing.dealer,
    bid: deed.kind === "bid" ? (way > 0 ? deed.bid : null) : standing.bid,
  };
  if (!deed.gain?.a && !deed.gain?.b && !(deed.kind === "stop" && way < 0)) return after;
  const winner = winnerBy(totals, standing.target, table);
  return { ...after, winner, over: !!winner, first_hand: !totals.a && !totals.b };
}

// The standing, with `lines`: each change that counts, and the totals and the number of hands after it.
export function provisional(state, changes, table) {
  const counting = net(changes);
  const held = heldUp(counting);
  // Taking a change back does not bring back the bid that it outdated.
  const takenBack = changes.filter((change) => !counting.some(({ id }) => id === change.id));
  let standing = takenBack.some(outdatesBid) ? { ...state, bid: null } : state;
  const lines = counting.map((change) => {
    if (held.includes(change)) {
      const played = Object.entries(standing.bid ?? {}).every(([name, value]) => change.hand[name] === value);
      if (played) standing = { ...standing, bid: null };
      return { change };
    }
    if (change.kind === "add") standing = afterHand(standing, change, table);
    else standing = afterDeed(standing, change.deed ?? change, change.kind === "undo" ? -1 : 1, table);
    return { change, totals: standing.totals, number: standing.hands };
  });
  return { ...standing, lines };
}

// The deeds that undo and redo would take next. Of the confirmed ones, the phone knows only the nearest.
export function nextSteps(state, changes) {
  let done = state.undo ? [state.undo] : [];
  let undone = state.redo ? [state.redo] : [];
  for (const change of changes) {
    if (isStep(change)) {
      const [from, to] = change.kind === "undo" ? [done, undone] : [undone, done];
      from.pop();
      to.push(change.deed);
      continue;
    }
    if (outdatesBid(change)) done = done.filter((deed) => deed.kind !== "bid");
    if (change.kind !== "bid" || change.bid) done.push(change);
    undone = [];
  }
  return { undo: done.at(-1), redo: undone.at(-1) };
}
