// Reading and changing the table `[run]`.

import { valueField } from "../fields.js";
import { setAt, valueAt } from "../rules.js";
import { changeRules, state } from "../store.js";

export const run = () => state.rules.run ?? {};

/** @param {Place} path @param {unknown} value @param {import("../store.js").How} [how] */
export const setInRun = (path, value, how) =>
  changeRules((rules) => setAt(rules.run ?? {}, path, value), how);

/** @param {Place} path @param {string} label @param {Table} more */
export const runField = (path, label, more = {}) =>
  valueField(`run-${path.join("-")}`, label, {
    place: ["run", ...path],
    value: valueAt(run(), path),
    onValue: (value, how) => setInRun(path, value, how),
    ...more,
  });
