// Reordering a list by its grips, with a mouse, a pen or a finger.

import { update } from "../store.js";

export const dragging = { from: -1, to: -1 };

/** @param {PointerEvent} down @param {number} from @param {(from: number, to: number) => void} move */
export function startDragging(down, from, move) {
  const grip = down.currentTarget;
  if (!(grip instanceof HTMLElement) || down.button !== 0) return;
  const rows = [...(grip.closest("ol")?.children ?? [])];
  const until = new AbortController();

  const follow = (/** @type {PointerEvent} */ event) => {
    const above = rows.findLastIndex((row) => row.getBoundingClientRect().top <= event.clientY);
    update(dragging, { from, to: Math.max(above, 0) });
    rows[dragging.to].scrollIntoView({ block: "nearest" });
  };
  const end = (/** @type {PointerEvent} */ event) => {
    const { to } = dragging;
    until.abort();
    update(dragging, { from: -1, to: -1 });
    if (event.type === "pointerup") move(from, to);
  };
  grip.setPointerCapture(down.pointerId);
  grip.addEventListener("pointermove", follow, { signal: until.signal });
  grip.addEventListener("pointerup", end, { signal: until.signal });
  grip.addEventListener("pointercancel", end, { signal: until.signal });
}
