// Shows numbers in Arabic digits. Only the text on the screen changes: values, attributes and addresses stay as they are.
const ARABIC = "٠١٢٣٤٥٦٧٨٩";
// A name between isolates, or a word such as A4, is passed over whole.
const NUMBER = /\u2068[^\u2069]*\u2069|https?:\S+|[A-Za-z]+\d\w*|(\d+)/g;
const written = (text) => text.replace(NUMBER, (all, digits) => digits?.replace(/\d/g, (digit) => ARABIC[digit]) ?? all);

function rewrite(node) {
  if (node.nodeType !== Node.TEXT_NODE) return node.childNodes.forEach(rewrite);
  if (!/\d/.test(node.data) || !node.parentElement) return;
  // An option with no value sends its text.
  if (node.parentElement.closest("script, textarea, code, pre, option:not([value]), [translate=no]")) return;
  const text = written(node.data);
  if (text !== node.data) node.data = text;
}

new MutationObserver((changes) => {
  for (const change of changes) change.type === "childList" ? change.addedNodes.forEach(rewrite) : rewrite(change.target);
}).observe(document.documentElement, { childList: true, characterData: true, subtree: true });
rewrite(document.documentElement);
