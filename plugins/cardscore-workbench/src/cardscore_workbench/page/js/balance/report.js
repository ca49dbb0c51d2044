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

/** @param {Table} answer @param {string[]} remarks what it is about, and why it may no longer hold */
export function wholeGame(answer, remarks) {
  const { page, fragment, words } = reportOf(answer);
  if (!page) return quiet(words);
  const drawn = box("balance");
  drawn.innerHTML = fragment; // The server escaped its texts.
  const save = async () => {
    const { data } = await call("report", { answer, remarks });
    download("cardscore-report.html", "text/html", data?.page ?? page);
  };
  return [drawn, box("row", button("Save report", save))];
}
