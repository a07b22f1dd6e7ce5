// Lists the text on a page that is cut off, out of sight, spilt from its box or broken in the middle of a word,
// and the rows that have wrapped. With a dialog open, it looks at that alone.
(options) => {
  const SLACK = 1.5;
  // Lists of any length, which may scroll within the page. A picker's rows are players, up to six, or else tricks.
  const LONG_LISTS = "dialog, #paper, .regulars, .front, .piles:not(:has(.holder:is(.a, .b)))";
  // A trick's cards, and tabs.
  const ROWS = ".scene .laid:not(:has(> :nth-child(7))), .segments, .sections";
  // Nobody can tap a TV to see the rest of a name. Only its queue may be longer than the screen.
  const onTv = innerWidth >= 1280 && document.querySelector(".as-tv, #slides");
  const mayBeCut = (element) => !options?.nothingCut && element.closest(onTv ? ".queue .shortened" : ".shortened");

  const root = document.querySelector("dialog[open]") ?? document.body;
  const width = document.documentElement.clientWidth;
  const faults = new Set();
  const note = (fault, element) => faults.add(`${fault} in ${element.closest("[class], [id]").cloneNode().outerHTML}`);

  const range = new Range();
  const boxesOf = (text, start, end) => {
    range.setStart(text, start);
    range.setEnd(text, end);
    return [...range.getClientRects()].filter((box) => box.width > 0);
  };
  const middle = (box) => (box.top + box.bottom) / 2;
  const beside = (word, box) => word.left < box.left - SLACK || word.right > box.right + SLACK;
  const beyond = (word, box) => middle(word) < box.top || middle(word) > box.bottom;
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  const clips = (overflow) => overflow === "hidden" || overflow === "clip";

  const measured = new Map();
  function measure(element) {
    if (!measured.has(element)) {
      const { overflowX, overflowY, clipPath, display, backgroundColor } = getComputedStyle(element);
      const drawn = display !== "inline" && backgroundColor !== "rgba(0, 0, 0, 0)";
      const skipped = clipPath === "inset(50%)" || (scrolls(overflowX) && element.scrollWidth > element.clientWidth);
      measured.set(element, { overflowX, overflowY, drawn, skipped, box: element.getBoundingClientRect() });
    }
    return measured.get(element);
  }

  function misplaced(word, element) {
    let inScroller = false;
    for (let each = element; each !== root.parentElement; each = each.parentElement) {
      const { overflowX, overflowY, drawn, skipped, box } = measure(each);
      if (skipped) return null;
      if (scrolls(overflowY) && !inScroller && beyond(word, box) && !each.matches(LONG_LISTS)) return "out of sight";
      inScroller ||= scrolls(overflowY);
      if (clips(overflowX) && beside(word, box)) return "clipped";
      if (clips(overflowY) && !inScroller && beyond(word, box)) return "clipped";
      if (drawn && box.width && beside(word, box)) return "spilt";
    }
    return beside(word, { left: 0, right: width }) ? "off the screen" : null;
  }

  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [text, element] = [walker.currentNode, walker.currentNode.parentElement];
    if (!text.data.trim() || element.closest(".unseen, select, textarea, svg")) continue;
    if (!element.checkVisibility({ visibilityProperty: true })) continue;
    const lines = boxesOf(text, 0, text.length);
    if (lines.every((line) => !beyond(line, lines[0]) && !misplaced(line, element))) continue;
    // An address has no words.
    const words = text.data.replace(/\S*:\/\/\S*/g, (url) => " ".repeat(url.length)).matchAll(/[\p{L}\p{M}\d]+/gu);
    for (const word of words) {
      const boxes = boxesOf(text, word.index, word.index + word[0].length);
      const broken = boxes.some((box) => beyond(box, boxes[0])) && "broken";
      const fault = broken || (!mayBeCut(element) && boxes.length && misplaced(boxes[0], element));
      if (fault) note(`${fault}: ${word[0]}`, element);
    }
  }

  for (const row of root.querySelectorAll(ROWS)) {
    const boxes = [...row.children].map((each) => each.getBoundingClientRect()).filter((box) => box.height);
    if (boxes.some((box) => box.top >= boxes[0].bottom - SLACK)) note("wrapped", row);
  }
  if (document.documentElement.scrollWidth > width) faults.add(`${document.documentElement.scrollWidth} wide`);
  return [...faults];
}
