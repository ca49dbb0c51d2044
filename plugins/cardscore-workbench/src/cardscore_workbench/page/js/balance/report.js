// A whole game's report, which is the page that `cardscore balance --html` writes.

import { call } from "../api.js";
import { box, button, download, quiet } from "../dom.js";
import { update } from "../store.js";

/** Each answer's page, or the words to show in its place. @type {WeakMap<Table, Table>} */
const reports = new WeakMap();

/** @param {Table} answer @returns {Table} */
function reportOf(answer) {
  const known = reports.get(answer);
  if (known) return known;
  const report = { words: "Drawing the report…" };
  reports.set(answer, report);
  call("report", { answer }).then(({ data, fault }) => update(report, data ?? fault));
  return report;
}

/** @param {Table} answer */
export function wholeGame(answer) {
  const { page, fragment, words } = reportOf(answer);
  if (!page) return quiet(words);
  const drawn = box("balance");
  drawn.innerHTML = fragment; // The server escaped its texts.
  const save = () => download("cardscore-report.html", "text/html", page);
  return [drawn, box("row", button("Save report", save))];
}
