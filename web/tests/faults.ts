// Finds what is wrong with the layout of the screen that is in front. It runs in the page.

export function layoutFaults(): string[] {
  const front = Array.from(document.querySelectorAll("dialog[open]")).at(-1) ?? document.body;
  const faults: string[] = [];
  const named = (node: Node) =>
    JSON.stringify(
      (node.textContent || (node as Element).ariaLabel || node.nodeName).trim().slice(0, 30),
    );
  const cut = (box: DOMRect, { left, top, right, bottom }: DOMRect) => {
    const [x, y] = [Math.max(box.left, left), Math.max(box.top, top)];
    return new DOMRect(
      x,
      y,
      Math.max(0, Math.min(box.right, right) - x),
      Math.max(0, Math.min(box.bottom, bottom) - y),
    );
  };
  const isShown = (part: Element) =>
    part.checkVisibility() && !part.closest(".unseen, [inert], option");

  /** The part of a box that is in sight, and whether some of it is lost where nobody can scroll. */
  const inSight = (box: DOMRect, part: Element): [DOMRect, boolean] => {
    let [seen, isLost] = [box, false];
    for (
      let frame: Element | null = part;
      frame;
      frame =
        frame === front && front.matches("dialog") ? document.documentElement : frame.parentElement
    ) {
      const { overflowX, overflowY } = getComputedStyle(frame);
      if (overflowX === "visible") continue;
      const less = cut(seen, frame.getBoundingClientRect());
      const [isNarrower, isLower] = [
        less.width < seen.width - 1.5,
        less.height < seen.height - 1.5,
      ];
      // A row of clues drops those that do not fit, whole.
      const isDropped = less.width * less.height === 0;
      isLost ||=
        !isDropped &&
        ((isNarrower && overflowX === "hidden") || (isLower && overflowY === "hidden"));
      seen = less;
    }
    return [seen, isLost];
  };

  const words: [Node, DOMRect][] = [];
  const texts = document.createTreeWalker(front, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const part = text.parentElement;
    if (!part || !isShown(part) || part.closest("svg")) continue;
    for (const { 0: word, index } of (text.textContent ?? "").matchAll(/[\p{L}\d$']+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const boxes = Array.from(range.getClientRects()).filter(({ width }) => width > 0);
      if (new Set(boxes.map(({ top }) => Math.round(top / 8))).size > 1)
        faults.push(`${word} is broken`);
      for (const { x, y, width, height } of boxes) {
        // Letters fill about the middle half of their line.
        const [seen, isLost] = inSight(new DOMRect(x, y + height / 4, width, height / 2), part);
        // A name can be longer than any purse, and then ends in dots.
        const isShortened =
          part.matches("bdi") && getComputedStyle(part).textOverflow === "ellipsis";
        if (isLost && !isShortened) faults.push(`${named(text)} is clipped`);
        if (seen.width * seen.height > 0) words.push([text, seen]);
      }
    }
  }
  for (const [index, [one, box]] of words.entries())
    for (const [other, its] of words.slice(0, index)) {
      const { width, height } = cut(box, its);
      if (one !== other && width > 2 && height > 1)
        faults.push(`${named(one)} is over ${named(other)}`);
    }

  for (const guard of front.querySelectorAll("[data-covered]"))
    guard.removeAttribute("data-covered");
  for (const control of front.querySelectorAll("button, select, input, summary")) {
    const box = control.getBoundingClientRect();
    const [seen] = inSight(box, control.parentElement ?? control);
    if (!isShown(control) || Math.min(seen.width, seen.height) < 8) continue;
    const isCovered = (down: number) => {
      const hit = document.elementFromPoint(seen.x + seen.width / 2, seen.y + seen.height * down);
      return !control.contains(hit) && !hit?.closest("label")?.contains(control);
    };
    if ([0.25, 0.5, 0.75].some(isCovered)) faults.push(`${named(control)} is covered`);
    if (control.matches("input:not([type])") && box.width < 88)
      faults.push(`the field ${named(control)} is ${box.width} px wide`);
  }
  for (const board of front.querySelectorAll(".board > svg")) {
    const { height } = board.getBoundingClientRect();
    if (height < 190) faults.push(`the board is ${height} px high`);
    const lines = Array.from(
      board.querySelectorAll<SVGPathElement>(":is(.ways-on, .reach) > path"),
    );
    for (const ring of board.querySelectorAll<SVGGElement>(".ring")) {
      const { e: x = 0, f: y = 0 } = ring.transform.baseVal.consolidate()?.matrix ?? {};
      if (lines.some((line) => line.isPointInStroke(new DOMPoint(x, y))))
        faults.push(`a dot or a line is over ${ring.dataset.space}`);
    }
  }
  return [...new Set(faults)];
}
