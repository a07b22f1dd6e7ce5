// The two sides, and sums of their points. A score is `{ a, b }`, where a missing side is 0.
export const other = (side) => (side === "a" ? "b" : "a");
export const sideOf = (seat) => (seat % 2 ? "a" : "b");

export const plus = (score, gain, times = 1) => ({
  a: (score?.a ?? 0) + times * (gain?.a ?? 0),
  b: (score?.b ?? 0) + times * (gain?.b ?? 0),
});
export const leader = ({ a, b }) => (a === b ? null : a > b ? "a" : "b");
export const same = (one, another) => JSON.stringify(one ?? null) === JSON.stringify(another ?? null);

// The referee's tables are made for side a. This names a side as if `side` were a.
export const seenFrom = (side) => (each) => (each && side === "b" ? other(each) : each);
export const scoreFrom = (side, [own, theirs]) => (side === "a" ? { a: own, b: theirs } : { a: theirs, b: own });
