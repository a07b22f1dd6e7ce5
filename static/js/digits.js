// Shows numbers in Arabic digits. Only what is on the screen changes: values and addresses stay as they are.
const ARABIC = "٠١٢٣٤٥٦٧٨٩";
// A name between isolates, or a word such as A4, is passed over whole.
const NUMBER = /\u2068[^\u2069]*\u2069|https?:\S+|[A-Za-z]+\d\w*|([\d·]+)/g;
// The dot that parts two phrases looks like an Arabic zero, and would turn table 2 into table 20.
const written = (text) =>
  text.replace(NUMBER, (all, signs) => signs?.replace(/./g, (sign) => ARABIC[sign] ?? "|") ?? all);

// A score of ٠ is a speck, so it is spelt out.
const SCORES = ".total, .cell, .gets, #key-0, .facing b, .result b, .share b, .tally b, .gains b, .final b";
const nil = () => Object.assign(document.createElement("span"), { className: "nil", textContent: "صفر" });

// The attributes whose text is drawn.
const DRAWN = ["placeholder", "data-times"];

function rewrite(node) {
  for (const name of DRAWN) {
    const text = node.getAttribute?.(name);
    if (text && written(text) !== text) node.setAttribute(name, written(text));
  }
  if (node.nodeType !== Node.TEXT_NODE) return [...node.childNodes].forEach(rewrite);
  if (!/[\d·]/.test(node.data) || !node.parentElement) return;
  // An option with no value sends its text.
  if (node.parentElement.closest("script, textarea, code, pre, option:not([value]), [translate=no]")) return;
  if (node.data.trim() === "0" && node.parentElement.closest(SCORES)) return node.replaceWith(nil());
  const text = written(node.data);
  if (text !== node.data) node.data = text;
}

new MutationObserver((changes) => {
  for (const change of changes)
    change.type === "childList" ? change.addedNodes.forEach(rewrite) : rewrite(change.target);
}).observe(document.documentElement, { childList: true, characterData: true, attributeFilter: DRAWN, subtree: true });
rewrite(document.documentElement);
