// Keeping the keyboard's place when a drawing removes or disables the control that has the focus.

/** Not fields, for which a phone would open its keyboard. */
const CONTROLS = 'button:not([tabindex="-1"]), summary';

/** @param {HTMLElement} control */
const isUsable = (control) => control.isConnected && !control.matches(":disabled");

/** @typedef {{ focused: HTMLElement, around: HTMLElement[], later: Set<Element> }} Spot */

/** Where the focus is, before a drawing. @returns {Spot | null} */
export function spotOfFocus() {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement) || focused === document.body) return null;
  const around = [];
  for (let part = focused.parentElement; part; part = part.parentElement) around.push(part);
  const follows = (/** @type {Element} */ control) =>
    focused.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
  const later = new Set([...document.querySelectorAll(CONTROLS)].filter(follows));
  return { focused, around, later };
}

/** Lost focus goes back, or else to the next control in the smallest part that has any. @param {Spot} spot */
export function restoreFocus({ focused, around, later }) {
  const active = document.activeElement;
  if (active instanceof HTMLElement && active !== document.body && isUsable(active)) return;
  if (isUsable(focused)) return focused.focus();
  for (const part of around) {
    /** @type {NodeListOf<HTMLElement>} */
    const all = part.querySelectorAll(CONTROLS);
    const controls = [...all].filter(isUsable);
    const nearest = controls.find((control) => later.has(control)) ?? controls.at(-1);
    if (nearest) return nearest.focus({ preventScroll: true });
  }
}
