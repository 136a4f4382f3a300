// Finds numbers and chances on the board that something covers. It runs in the page.

/** `picture` is the SVG of the board's image, whose text the page itself cannot look into. */
export function coveredNumbers(picture: string): string[] {
  const board = Array.from(document.querySelectorAll(".board > svg")).at(-1);
  const image = board?.querySelector("image");
  if (!board || !image) throw new Error("no board is drawn");

  // A copy of the picture in the image's place lets the browser say where each number is.
  const original = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
  const copy = document.importNode(original, true);
  for (const size of ["width", "height"]) copy.setAttribute(size, image.getAttribute(size) ?? "");
  image.after(copy);
  const numbers = Array.from(copy.querySelectorAll("text"))
    .filter((text) => /^\d{3}$/.test(text.textContent))
    .map((text) => {
      // A line of text is taller than its digits, by a sixth above and a fifth below.
      const { x, y, width, height } = text.getBoundingClientRect();
      return { name: text.textContent, box: new DOMRect(x, y + height / 6, width, height * 0.63) };
    });
  copy.remove();
  if (numbers.length === 0) throw new Error("the picture has no numbers");

  const drawn = (kind: string, selector: string) =>
    Array.from(board.querySelectorAll(selector), (part) => ({
      name: `the ${kind} "${part.parentElement?.textContent}"`,
      box: part.getBoundingClientRect(),
    }));
  const tags = [
    ...drawn("pawn", ".pawn circle"),
    ...drawn("chance", ".chances rect"),
    ...drawn("badge", ".ring .badge"),
    ...drawn("clue", ".trail circle"),
  ];
  // The browser rounds the boxes of text to whole pixels.
  const SLACK = 0.75;
  const overlap = (one: DOMRect, other: DOMRect) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > SLACK;
  return tags.flatMap((tag, index) =>
    [...numbers, ...tags.slice(0, index)]
      .filter(({ box }) => overlap(tag.box, box))
      .map(({ name }) => `${tag.name} is over ${name}`),
  );
}
