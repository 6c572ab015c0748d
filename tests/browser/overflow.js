// Evaluated in a page. Lists text that cannot be read where it stands, as [fault, text] pairs.
() => {
  const SLACK = 1.5;
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const faults = [];
  const report = (fault, ...nodes) =>
    faults.push([fault, nodes.map((node) => node.textContent.trim().slice(0, 40)).join(" | ")]);

  const scrolls = (overflow) => ["auto", "scroll"].includes(overflow);
  const isCard = (style) =>
    style.display !== "inline" &&
    (style.backgroundColor !== "rgba(0, 0, 0, 0)" || parseFloat(style.borderRightWidth) > 0);
  const leavesSideways = (line, box) => line.left < box.left - SLACK || line.right > box.right + SLACK;
  const leavesUpOrDown = (line, box) => line.top < box.top - SLACK || line.bottom > box.bottom + SLACK;
  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = ({ left, right, top, bottom }) => right - left > SLACK && bottom - top > SLACK;

  // A line's box is taller than its letters, and may rightly overlap the next line's.
  function linesOf(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()]
      .map(({ left, right, top, bottom, height }) => ({
        left,
        right,
        top: top + height / 4,
        bottom: bottom - height / 4,
      }))
      .filter(hasArea);
  }

  // Gives the lines as far as they show, and the sticky or fixed layer that they are on.
  function place(node, lines) {
    let [card, layer, scrolled] = [null, null, false];
    for (let parent = node.parentElement; parent; parent = parent.parentElement) {
      const style = getComputedStyle(parent);
      const box = parent.getBoundingClientRect();
      const leaves = lines.some(
        (line) =>
          leavesSideways(line, box) || (!scrolled && !scrolls(style.overflowY) && leavesUpOrDown(line, box)),
      );
      if (style.overflowX !== "visible" && style.display !== "inline") {
        // A name may end in an ellipsis, as long as its first letters show.
        const shortened = style.textOverflow === "ellipsis" && box.width > 2 * parseFloat(style.fontSize);
        if (leaves && !shortened) report("clipped", node);
        lines = lines.map((line) => common(line, box)).filter(hasArea);
        scrolled ||= scrolls(style.overflowY);
      } else if (!card && leaves && (isCard(style) || parent.matches("button, td, th"))) {
        report("leaves its card", node);
      }
      if (isCard(style)) card ??= parent;
      if (!layer && ["sticky", "fixed"].includes(style.position)) layer = parent;
      if (style.position === "fixed") break;
    }
    return { node, lines, layer };
  }

  for (const one of [document.documentElement, ...root.querySelectorAll("*")]) {
    const mayScroll = one === document.documentElement || scrolls(getComputedStyle(one).overflowX);
    if (mayScroll && one.scrollWidth > one.clientWidth + 1) report("scrolls sideways", one);
  }

  const placed = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const shows = node.parentElement.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    if (!node.data.trim() || !shows || node.parentElement.closest(".unseen")) continue;
    for (const { 0: number, index } of node.data.matchAll(/(?<!\S)−?\d{2,4}(?!\S)/g))
      if (linesOf(node, index, index + number.length).length > 1) report("splits a number", node);
    placed.push(place(node, linesOf(node)));
  }

  placed.forEach((one, index) => {
    for (const other of placed.slice(index + 1))
      if (one.layer === other.layer && one.lines.some((a) => other.lines.some((b) => hasArea(common(a, b)))))
        report("overprints", one.node, other.node);
  });
  return faults;
};
