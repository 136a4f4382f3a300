// Finds the text that is printed on the engine's picture of the board, so that nothing covers it.

import type { Box } from "./geometry";

export interface PrintedText {
  text: string;
  box: Box;
}

/** A digit's height above its baseline, and the margin above and below, as shares of the font size. */
const DIGIT_HEIGHT = 0.74;
const MARGIN = 0.08;

/** Widths are measured, because each device has its own font. */
export function printedText(picture: string): PrintedText[] {
  // The paths are most of the picture, and are slow to parse.
  const withoutPaths = picture.replace(/<path [^>]*\/>/g, "");
  const svg = new DOMParser().parseFromString(withoutPaths, "image/svg+xml").documentElement;
  const pen = document.createElement("canvas").getContext("2d");
  if (!pen) return [];
  pen.font = `${svg.getAttribute("font-weight")} 100px ${svg.getAttribute("font-family")}`;
  return Array.from(svg.querySelectorAll("text"), (element) => {
    const read = (attribute: string): number => Number(element.getAttribute(attribute));
    const text = element.textContent ?? "";
    const size = read("font-size");
    const width = (pen.measureText(text).width * size) / 100;
    const y = read("y") - (DIGIT_HEIGHT + MARGIN) * size;
    const height = (DIGIT_HEIGHT + 2 * MARGIN) * size;
    return { text, box: { x: read("x") - width / 2, y, width, height } };
  });
}
