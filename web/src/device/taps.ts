// A control that has just appeared ignores a tap that was meant for the one before it.

import { type Signal, signal } from "@preact/signals";

/** How long a control ignores taps after a tap on or near it. */
const DOUBLE_TAP_MS = 350;
/** How long a control ignores taps after it has appeared by itself. */
const REACTION_MS = 500;
/** A change this soon after a tap or a key is the answer to it. */
const MAX_RESPONSE_MS = 250;
/** A second tap lands within this many pixels of the first. */
const NEAR_PX = 26;
/** A control that uncovers a secret waits until the screen has not been touched for this long. */
const UNCOVER_DELAY_MS = 700;
/** A longer press is a resting finger, and not a tap. */
const MAX_TAP_MS = 1000;
const UNCOVERS = "[data-uncovers]";
const PRESSABLE = "button, label, summary";

interface Seen {
  label: string;
  box: DOMRect;
}

/** Whether a finger has rested on a control that uncovers a secret, which must then say so. */
export const wasHeldTooLong: Signal<boolean> = signal(false);
export const HELD_TOO_LONG = "A long press does nothing. Tap briefly.";

let holdTimer: ReturnType<typeof setTimeout> | undefined;
let seen = new Map<Element, Seen>();
let lastInput = { time: -Infinity, x: Number.NaN, y: Number.NaN };
let calmAt = 0;
let lastPress: { time: number; control: Element | null } | undefined;
let lastTapY = Number.NaN;
const timers = new WeakMap<Element, ReturnType<typeof setTimeout>>();

function ignoreTaps(control: Element, milliseconds: number): void {
  control.setAttribute("data-covered", "");
  clearTimeout(timers.get(control));
  timers.set(
    control,
    setTimeout(() => control.removeAttribute("data-covered"), milliseconds),
  );
}

function isNear({ left, right, top, bottom }: DOMRect): boolean {
  const { x, y } = lastInput;
  return x > left - NEAR_PX && x < right + NEAR_PX && y > top - NEAR_PX && y < bottom + NEAR_PX;
}

/** A control's label without its small print, which may change while its purpose does not. */
function labelOf(control: Element): string {
  if (control.matches("label")) return "";
  const named = control.getAttribute("aria-label");
  return named ?? (control.querySelector("b") ?? control).textContent ?? "";
}

function noteChanges(): void {
  const top = Array.from(document.querySelectorAll("dialog[open]")).at(-1) ?? document;
  const all = Array.from(top.querySelectorAll(PRESSABLE));
  const controls = all.filter((control) => !control.closest("[inert]"));
  const isNew = (control: Element): boolean => seen.get(control)?.label !== labelOf(control);
  // Measuring is slow, and most changes leave the controls alone.
  if (controls.length === seen.size && !controls.some(isNew)) return;
  const now = new Map<Element, Seen>();
  for (const control of controls)
    now.set(control, { label: labelOf(control), box: control.getBoundingClientRect() });

  // A key press can go astray only if a control has gone or has changed its label.
  const hasLost = Array.from(seen).some(
    ([control, { label }]) => now.get(control)?.label !== label,
  );
  const since = performance.now() - lastInput.time;
  for (const [control, { box }] of seen.size > 0 ? now : []) {
    const { x, y } = seen.get(control)?.box ?? box;
    if (!isNew(control) && Math.hypot(box.x - x, box.y - y) < NEAR_PX) continue;
    if (control.matches(UNCOVERS) && !Number.isNaN(lastInput.x))
      ignoreTaps(control, UNCOVER_DELAY_MS);
    else if (since > MAX_RESPONSE_MS) {
      ignoreTaps(control, REACTION_MS);
      if (hasLost) calmAt = performance.now() + REACTION_MS;
    } else if (isNear(box)) ignoreTaps(control, DOUBLE_TAP_MS);
  }
  seen = now;
}

/** Whether the controls have just changed by themselves, so that a key was meant for the old ones. */
export function haveControlsJustChanged(): boolean {
  return performance.now() < calmAt;
}

/** Whether the last tap was above the middle of the board, which ends where the dock begins. */
export function wasLastTapHigh(): boolean {
  const board = document.querySelector(".table .board")?.getBoundingClientRect();
  return board !== undefined && lastTapY < board.top + board.height / 2;
}

const uncoverer = ({ target }: Event): Element | null =>
  target instanceof Element ? target.closest(UNCOVERS) : null;

/** Somebody who is tapping elsewhere is not asking for a secret. */
function noteFinger(event: PointerEvent): void {
  const time = performance.now();
  const control = uncoverer(event);
  if (event.type === "pointerdown") lastPress = { time, control };
  else lastInput = { time, x: event.clientX, y: event.clientY };
  lastTapY = event.clientY;
  clearTimeout(holdTimer);
  if (control && event.type === "pointerdown")
    holdTimer = setTimeout(() => {
      wasHeldTooLong.value = true;
    }, MAX_TAP_MS);
  if (!control)
    for (const each of document.querySelectorAll(UNCOVERS)) ignoreTaps(each, UNCOVER_DELAY_MS);
}

/** Only a short tap that began on the control uncovers a secret. */
function ignoreRestingFinger(click: MouseEvent): void {
  const control = uncoverer(click);
  if (!control || click.detail === 0) return;
  if (lastPress?.control !== control || performance.now() - lastPress.time > MAX_TAP_MS)
    click.stopImmediatePropagation();
  else wasHeldTooLong.value = false;
}

/** A double tap counts once, unless the control has `data-repeats`. */
function countOnce(click: MouseEvent): void {
  const control = click.target instanceof Element ? click.target.closest("button") : null;
  // A click from the keyboard has no `detail`, and cannot be half of a double tap.
  if (click.detail > 0 && control && !control.hasAttribute("data-repeats"))
    ignoreTaps(control, DOUBLE_TAP_MS);
}

function noteKey(event: KeyboardEvent): void {
  const isStray = haveControlsJustChanged() && document.activeElement?.hasAttribute("data-covered");
  if (isStray && (event.key === "Enter" || event.key === " ")) event.preventDefault();
  lastInput = { time: performance.now(), x: Number.NaN, y: Number.NaN };
}

export function guardAgainstStrayTaps(): void {
  addEventListener("pointerdown", noteFinger, { capture: true });
  addEventListener("pointerup", noteFinger, { capture: true });
  addEventListener("click", ignoreRestingFinger, { capture: true });
  addEventListener("click", countOnce, { capture: true });
  addEventListener("keydown", noteKey, { capture: true });
  new MutationObserver(noteChanges).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["inert", "open"],
  });
}
