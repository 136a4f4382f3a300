// Keyboards of every layout.

/** The key's name. A letter that is not Latin, or a digit that needs Shift, counts by its place. */
export function keyOf({ key, code, shiftKey }: KeyboardEvent): string {
  const [, digit] = code.match(/^Digit(\d)$/) ?? [];
  const [, letter] = code.match(/^Key(.)$/) ?? [];
  if (digit && !shiftKey) return digit;
  return letter && !/^[ -~]$/.test(key) ? letter.toLowerCase() : key;
}
