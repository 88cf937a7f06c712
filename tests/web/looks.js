// What is wrong with how a page looks: words that are too small, cut off or on top of others, and small touch targets.
// On the board also: pointer lines that stray, markers and models that overlap, and a camera that looks off the map.
// This runs in the page, and gives a list of faults.

(() => {
  const faults = [];
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const name = (element) => `${element.localName} "${(element.textContent || element.ariaLabel || "").trim().slice(0, 40)}"`;
  const shown = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !element.closest(".unseen, defs, title, option") &&
    getComputedStyle(element).clipPath !== "inset(50%)";
  const common = (one, other) => ({
    left: Math.max(one.left, other.left),
    right: Math.min(one.right, other.right),
    top: Math.max(one.top, other.top),
    bottom: Math.min(one.bottom, other.bottom),
  });
  const solid = (box, least) => box.right - box.left > least && box.bottom - box.top > least;

  // What can be scrolled or panned into view is out of sight, but not cut off.
  const inSight = (element, box) => {
    let [seen, reachable] = [box, false];
    for (let around = element; around && around !== document.documentElement; around = around.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(around);
      if (overflowX === "visible" && overflowY === "visible") continue;
      // Each page of a printed map is a window on the whole, and the rest is on the next page.
      reachable ||= around.matches("#board, .p-leaf svg svg") || /auto|scroll/.test(overflowX + overflowY);
      seen = common(seen, around.getBoundingClientRect());
      const lost = box.right - box.left - (seen.right - seen.left) + box.bottom - box.top - (seen.bottom - seen.top);
      if (!reachable && lost > 2) faults.push(`cut off: ${name(element)}`);
      if (around === root) break;
    }
    return seen;
  };

  const words = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement;
    if (!walker.currentNode.data.trim() || !shown(element)) continue;
    const matrix = element.getScreenCTM?.();
    const size = Number.parseFloat(getComputedStyle(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
    const range = document.createRange();
    range.selectNodeContents(walker.currentNode);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const spare = Math.max(0, (bottom - top - 0.75 * size) / 2);
      const box = inSight(element, { left, right, top: top + spare, bottom: bottom - spare });
      if (!solid(box, 1)) continue;
      // A printout's preview is a picture of paper, which shrinks to the window.
      if (size < 10.95 && !element.closest(".p-leaf")) faults.push(`${size.toFixed(1)} px: ${name(element)}`);
      words.push({ element, box });
    }
  }

  // Counters lie on the map and on one another, and so hide what is printed there.
  const layer = ({ element }) => {
    const floating = element.closest("#peek, #banner, #headline, .turned, [data-layer=effects], .odds .working");
    if (floating) return floating;
    if (!element.closest("#board")) return root;
    return element.closest(".label, .badge") ? "labels" : (element.closest(".piece") ?? "map");
  };
  for (const [index, one] of words.entries()) {
    for (const other of words.slice(index + 1)) {
      if (one.element === other.element || !solid(common(one.box, other.box), 1.5) || layer(one) !== layer(other)) continue;
      const { left, right, top, bottom } = common(one.box, other.box);
      // Words that are scrolled under a fixed bar are hidden by it.
      const over = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
      const bar = over.find((part) => /sticky|fixed/.test(getComputedStyle(part).position) && part !== root);
      if (bar && bar.contains(one.element) !== bar.contains(other.element)) continue;
      faults.push(`overlap: ${name(one.element)} and ${name(other.element)}`);
    }
  }

  const board = root.querySelector("#board");
  if (board && shown(board)) {
    const all = (selector) => [...root.querySelectorAll(selector)].filter(shown);
    const boxOf = (element) => element.getBoundingClientRect();
    const pairs = (things) => things.flatMap((one, index) => things.slice(index + 1).map((other) => [one, other]));
    const frame = boxOf(board);
    const inFrame = (element) => solid(common(boxOf(element), frame), 1);
    const labels = words.filter(({ element }) => element.closest("#board :is(.label, .burst, .about-dice)"));
    const badges = all("#board .badge rect").map((element) => ({ element: element.parentElement, box: boxOf(element) }));

    for (const { element, box } of labels) {
      const { left, right } = boxOf(element);
      const tall = 0.7 * Number.parseFloat(getComputedStyle(element).fontSize) * element.getScreenCTM().a;
      if (left < frame.left - 1 || right > frame.right + 1 || box.bottom - box.top < tall)
        faults.push(`cut by the edge: ${name(element)}`);
      if (all(".zoom, #overview, #trays, #budget").some((cover) => solid(common(box, boxOf(cover)), 1)))
        faults.push(`under a control: ${name(element)}`);
      const later = (token) => element.compareDocumentPosition(token) & Node.DOCUMENT_POSITION_FOLLOWING;
      const tokens = all("#board [data-piece] .token").filter(later);
      if (tokens.some((token) => solid(common(box, boxOf(token)), 3))) faults.push(`under a piece: ${name(element)}`);
    }

    const lines = all("#board .leader").map((leader) => {
      const path = leader.firstElementChild;
      const label = [...leader.parentElement.querySelectorAll(":scope > .label")].find(
        ({ textContent }) => textContent === leader.dataset.to,
      );
      const dots = Array.from({ length: 41 }, (_, step) =>
        path.getPointAtLength((step * path.getTotalLength()) / 40).matrixTransform(path.getScreenCTM()),
      );
      return { label, dots };
    });
    for (const { label, dots } of lines) {
      if (!shown(label)) faults.push(`a line without its label: ${name(label)}`);
      for (const { element, box } of [...labels, ...badges]) {
        const within = ({ x, y }) => x > box.left && x < box.right && y > box.top && y < box.bottom;
        if (element !== label && dots.some(within)) faults.push(`under a line: ${name(element)}`);
      }
    }
    for (const [one, other] of pairs(lines)) {
      const meet = one.dots.some(({ x, y }) => other.dots.some((dot) => Math.hypot(dot.x - x, dot.y - y) < 1.5));
      if (meet) faults.push(`lines cross: ${name(one.label)} and ${name(other.label)}`);
    }

    const disc = (element) => {
      const [{ x, y, width, height }, { a, b }] = [boxOf(element), element.getScreenCTM()];
      const own = element.getBBox();
      const across = Math.min(own.width, own.height) * Math.hypot(a, b);
      return { x: x + width / 2, y: y + height / 2, across, owner: element.closest("[role=button]") };
    };
    const [markers, models] = ["#board .control.solid > use", "#board .model.enlarged[data-piece] .token"].map((selector) =>
      all(selector).filter(inFrame).map(disc),
    );
    for (const [one, other] of [...pairs(markers), ...pairs(models)]) {
      if (Math.hypot(one.x - other.x, one.y - other.y) < (one.across + other.across) / 2 - 1)
        faults.push(`one on another: ${name(one.owner)} and ${name(other.owner)}`);
    }
    if (pairs(models).some(([one, other]) => Math.abs(one.across - other.across) > 1)) faults.push("models at two scales");

    // The small map has the board's bounds. A strip is allowed for the margin, and for pieces that wait beside the map.
    const bounds = root.querySelector("#overview")?.viewBox.baseVal;
    if (bounds) {
      const corner = (x, y) => new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
      const [from, to] = [corner(bounds.x, bounds.y), corner(bounds.x + bounds.width, bounds.y + bounds.height)];
      const sides = [
        [from.x - frame.left, frame.right - to.x],
        [from.y - frame.top, frame.bottom - to.y],
      ];
      if (sides.some((bare) => Math.max(...bare) > 80 && Math.min(...bare) < -60)) faults.push("the camera is off the map");
    }
  }

  for (const control of root.querySelectorAll("button, .button, select")) {
    if (!shown(control)) continue;
    const box = control.getBoundingClientRect();
    inSight(control, box);
    if (control.scrollHeight > control.clientHeight + 3) faults.push(`spills over: ${name(control)}`);
    const small = Math.min(box.width, box.height) < 43.5;
    if (small && matchMedia("(pointer: coarse)").matches) faults.push(`small for a finger: ${name(control)}`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return [...new Set(faults)];
})();
