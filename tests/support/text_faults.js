// Lists the text on a page that is cut off, spills out of its box, or breaks in the middle of a word.
() => {
  const SLACK = 1.5;
  const width = document.documentElement.clientWidth;
  const faults = new Set();

  const boxesOf = (text, start, end) => {
    const range = new Range();
    range.setStart(text, start);
    range.setEnd(text, end);
    return [...range.getClientRects()].filter((box) => box.width > 0);
  };
  const middle = (box) => (box.top + box.bottom) / 2;
  const beside = (word, box) => word.left < box.left - SLACK || word.right > box.right + SLACK;
  const beyond = (word, box) => middle(word) < box.top || middle(word) > box.bottom;
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  const clips = (overflow) => overflow === "hidden" || overflow === "clip";
  const isDrawn = (style) => style.display !== "inline" && style.backgroundColor !== "rgba(0, 0, 0, 0)";

  function misplaced(word, element) {
    let inScroller = false;
    for (let each = element; each !== document.documentElement; each = each.parentElement) {
      const [style, box] = [getComputedStyle(each), each.getBoundingClientRect()];
      const forScreenReaders = style.clipPath === "inset(50%)";
      if (forScreenReaders || (scrolls(style.overflowX) && each.scrollWidth > each.clientWidth)) return null;
      inScroller ||= scrolls(style.overflowY);
      if (clips(style.overflowX) && beside(word, box)) return "clipped";
      if (clips(style.overflowY) && !inScroller && beyond(word, box)) return "clipped";
      if (isDrawn(style) && box.width && beside(word, box)) return "spilt";
    }
    return beside(word, { left: 0, right: width }) ? "off the screen" : null;
  }

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [text, element] = [walker.currentNode, walker.currentNode.parentElement];
    if (element.closest(".unseen, select, textarea, svg") || !element.checkVisibility({ visibilityProperty: true })) continue;
    // An address has no words.
    for (const word of text.data.replace(/\S*:\/\/\S*/g, (url) => " ".repeat(url.length)).matchAll(/[\p{L}\p{M}\d]+/gu)) {
      const boxes = boxesOf(text, word.index, word.index + word[0].length);
      const broken = boxes.some((box) => beyond(box, boxes[0])) && "broken";
      // These are cut on purpose, with an ellipsis.
      const fault = broken || (!element.closest(".shortened") && boxes.length && misplaced(boxes[0], element));
      if (fault) faults.add(`${fault}: ${word[0]} in ${element.closest("[class], [id]").cloneNode().outerHTML}`);
    }
  }
  if (document.documentElement.scrollWidth > width) faults.add(`${document.documentElement.scrollWidth} wide`);
  return [...faults];
}
