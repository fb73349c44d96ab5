// Lists the screen's text that is cut off, lies over other text or is too small to read.
() => {
  const SMALLEST_PX = innerWidth > 1000 ? 13 : 8.5;
  // A name may end in an ellipsis, so long as this many of its letters' heights are left.
  const SHORTEST_EM = 3;
  // A line's box is taller than its letters, by about this much at each end.
  const LEADING = 0.2;
  const flaws = new Set();
  const pieces = [];

  function visiblePart(node, { left, right, top, bottom, height }, size) {
    const box = { left, right, top: top + LEADING * height, bottom: bottom - LEADING * height };
    for (let parent = node.parentElement; parent; parent = parent.parentElement) {
      const style = getComputedStyle(parent);
      const isRoot = parent === document.documentElement;
      if (style.overflowX === "visible" && !isRoot && !parent.matches(".picture")) continue;
      const edge = parent.getBoundingClientRect();
      if (style.textOverflow === "ellipsis" && box.right > edge.right + 1) {
        box.right = edge.right;
        if (edge.width < SHORTEST_EM * size) flaws.add(`squeezed out: ${node.data}`);
      }
      if (box.left < edge.left - 1 || box.right > edge.right + 1) flaws.add(`cut: ${node.data}`);
      if (style.overflowY === "auto") {
        // What is scrolled out of sight lies over nothing.
        box.bottom = Math.min(box.bottom, edge.bottom);
        break;
      }
      if (box.top < edge.top - 1 || box.bottom > edge.bottom + 1) flaws.add(`cut: ${node.data}`);
    }
    return box;
  }

  for (const root of document.querySelectorAll(".tv, .remote > header, .scores, .controls")) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      const parent = node.parentElement;
      // Darts lie over the board's marks, and a remark over the heading, by design.
      if (!node.data.trim() || parent.closest(".board, .unseen, .remarks, .moment")) continue;
      if (getComputedStyle(parent).visibility === "hidden") continue;
      const range = document.createRange();
      range.selectNodeContents(node);
      const scale = parent.getScreenCTM ? Math.abs(parent.getScreenCTM().d) : 1;
      const size = scale * parseFloat(getComputedStyle(parent).fontSize);
      for (const rect of range.getClientRects()) {
        if (size < SMALLEST_PX) flaws.add(`${size.toFixed(1)}px: ${node.data}`);
        pieces.push({ node, ...visiblePart(node, rect, size) });
      }
    }
    for (const element of root.matches(".tv") ? root.querySelectorAll("*") : []) {
      // Stylelint sees a gap in a flex box only where one rule sets both.
      const { display, rowGap, columnGap } = getComputedStyle(element);
      if (display.endsWith("flex") && (parseFloat(rowGap) || parseFloat(columnGap)))
        flaws.add(`a flex gap, which old TVs lack: ${element.className}`);
    }
  }

  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
  pieces.forEach((a, place) => {
    for (const b of pieces.slice(0, place)) {
      if (a.node !== b.node && shared(a, b, "left", "right") > 1 && shared(a, b, "top", "bottom") > 1)
        flaws.add(`overlap: ${a.node.data} / ${b.node.data}`);
    }
  });
  return [...flaws];
}
