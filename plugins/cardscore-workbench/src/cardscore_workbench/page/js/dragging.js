// Reordering a list by its grips, with a mouse, a pen or a finger.

export function dragToReorder(list, move) {
  list.addEventListener("pointerdown", (down) => {
    const grip = down.target.closest(".grip");
    if (!grip || down.button !== 0) return;
    const rows = [...list.children];
    const from = rows.indexOf(grip.closest("li"));
    const until = new AbortController();
    let to = from;

    const follow = (event) => {
      const above = rows.findLastIndex((row) => row.getBoundingClientRect().top <= event.clientY);
      to = Math.max(above, 0);
      for (const [index, row] of rows.entries()) {
        row.classList.toggle("dragged", index === from);
        row.classList.toggle("drop-here", index === to && to !== from);
      }
      rows[to].scrollIntoView({ block: "nearest" });
    };
    const end = (event) => {
      until.abort();
      for (const row of rows) row.classList.remove("dragged", "drop-here");
      if (event.type === "pointerup") move(from, to);
    };
    grip.setPointerCapture(down.pointerId);
    grip.addEventListener("pointermove", follow, { signal: until.signal });
    grip.addEventListener("pointerup", end, { signal: until.signal });
    grip.addEventListener("pointercancel", end, { signal: until.signal });
  });
}
