// The second half of a double tap must not press whatever the first half put under the finger.

/** The second half comes within this many milliseconds, and this many pixels. */
const SOON = 400;
const NEAR = 26;
const PRESSABLE = "button, label, summary";

let release: () => void = () => {};

function isNear(button: Element, { clientX: x, clientY: y }: MouseEvent): boolean {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  return x > left - NEAR && x < right + NEAR && y > top - NEAR && y < bottom + NEAR;
}

function guard(tap: MouseEvent): void {
  const { target, detail } = tap;
  // A click that a key made has no place.
  if (detail === 0 || !(target instanceof Element)) return;
  // A third tap is as stray as a second.
  if (Array.from(document.querySelectorAll("[data-covered]")).some((button) => isNear(button, tap)))
    return;
  release();
  const tapped = target.closest(`${PRESSABLE}, dialog`);
  const label = tapped?.matches(PRESSABLE) ? tapped.textContent : undefined;
  const known = new Set(document.querySelectorAll(PRESSABLE));
  const changes = new MutationObserver(() => {
    const isGone = tapped && (!tapped.isConnected || (label && label !== tapped.textContent));
    for (const button of document.querySelectorAll(PRESSABLE)) {
      if ((isGone || !known.has(button)) && isNear(button, tap))
        button.setAttribute("data-covered", "");
    }
  });
  changes.observe(document.body, { subtree: true, childList: true, characterData: true });
  const timer = setTimeout(() => release(), SOON);
  release = (): void => {
    clearTimeout(timer);
    changes.disconnect();
    for (const button of document.querySelectorAll("[data-covered]"))
      button.removeAttribute("data-covered");
  };
}

export function guardAgainstDoubleTaps(): void {
  addEventListener("click", guard, { capture: true });
}
