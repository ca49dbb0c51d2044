// One clause of a written rule, as a sentence: when, if, then.

import { box, byId, element, signButton } from "../dom.js";
import { errorOf, menu, textOf } from "../fields.js";
import { writeJson } from "../numbers.js";
import { faultBeside, faultIn } from "../review.js";
import { valueAt } from "../rules.js";
import { now } from "../store.js";
import { readValue } from "../values.js";
import { formulaField } from "./formula.js";
import { mistake } from "./mistakes.js";
import { conditions, effects, MOMENTS, pathOf, SELECTS } from "./parts.js";

/** @typedef {import("./parts.js").Part} Part */
/**
 * @typedef {object} Clause
 * @property {string} id @property {Place} place @property {Table} table @property {string[]} numbers
 * @property {(path: Place, value: unknown, how?: import("../store.js").How) => unknown} set
 */

/** @param {Clause} clause */
export function sentence(clause) {
  const { id, place, table, set } = clause;
  const [ifs, thens] = [conditions(), effects(table)];
  const moments = /** @type {[string, string][]} */ (MOMENTS);
  const when = select(`${id}-on`, "When", moments, table.on ?? "play", (on) =>
    set(["on"], on === "play" ? undefined : on),
  );
  const shown = [...ifs, ...thens].map((part) => [...place, ...pathOf(part)]);
  const rest = ["also", "numbers", "counter", "text", "choose", "set_rules", "set_hands"].map(
    (key) => [...place, key],
  );
  return box(
    "sentence",
    element("h3", {}, "When"),
    box("row", when),
    element("h3", {}, "If"),
    parts(clause, ifs, "Add a condition"),
    element("h3", {}, "Then"),
    parts(clause, thens, "Add an effect"),
    errorOf(id, mistake(faultBeside(place, [...shown, ...rest])), "draft"),
  );
}

/** @param {Clause} clause @param {Part[]} possible @param {string} adding */
function parts(clause, possible, adding) {
  const isSet = (/** @type {Part} */ part) => {
    const value = valueAt(clause.table, pathOf(part));
    return part.kind === "switch" ? Boolean(value) : value !== undefined;
  };
  const others = possible.filter((part) => !isSet(part) && part.choices?.length !== 0);
  const add = (/** @type {string} */ key) => {
    const part = others.find((one) => one.key === key);
    if (part) clause.set(pathOf(part), part.first);
    byId(`${clause.id}-${key}`)?.focus(); // One without a field leaves the focus on the menu.
  };
  const menuId = `${clause.id}-${adding.split(" ").at(-1)}`;
  const choices = others.map((part) => [part.key, part.label]);
  return box(
    "stack",
    possible.filter(isSet).map((part) => line(clause, part, menuId)),
    menu(menuId, adding, choices, add),
  );
}

/** @param {Clause} clause @param {Part} part @param {string} menuId */
function line(clause, part, menuId) {
  const remove = () => {
    clause.set(pathOf(part), undefined);
    byId(menuId)?.focus();
  };
  const words = element("span", { class: "words" }, part.label);
  const remover = signButton("✕", `Remove "${part.label}"`, remove);
  return element(
    "div",
    { class: "part", "data-key": part.key },
    words,
    control(clause, part),
    remover,
  );
}

/** @param {Clause} clause @param {Part} part */
function control({ table, numbers, set, ...clause }, part) {
  const path = pathOf(part);
  const [id, place, value] = [
    `${clause.id}-${part.key}`,
    [...clause.place, ...path],
    valueAt(table, path),
  ];
  if (!part.kind && !part.choices) {
    return formulaField(id, part.label, {
      place,
      value,
      numbers,
      onValue: (new_, how) => set(path, new_, how),
    });
  }
  /** @type {Child} */
  let input;
  if (part.choices) input = ticks(id, part, value, (values) => set(path, values));
  else if (part.kind === "text" || part.kind === "list") {
    const { kind } = part;
    const key = writeJson(place);
    const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
      now.typed[key] = target.value;
      set(path, readValue(target.value, kind) ?? "", { typing: key });
    };
    input = element("input", {
      id,
      "aria-label": part.label,
      value: textOf(key, kind === "list" ? [value].flat() : value, kind),
      oninput,
    });
  } else if (part.kind && part.kind in SELECTS) {
    input = select(id, part.label, SELECTS[part.kind], value, (chosen) => set(path, chosen));
  }
  return box("formula", input, errorOf(id, mistake(faultIn(place)), "draft"));
}

/** @param {string} id @param {string} label @param {[unknown, string][]} choices @param {unknown} value @param {(value: unknown) => unknown} onValue */
function select(id, label, choices, value, onValue) {
  const options = choices.map(([one, text]) => element("option", { value: String(one) }, text));
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    onValue(choices[target.selectedIndex][0]);
  return element("select", { id, "aria-label": label, value: String(value), onchange }, options);
}

/** A config may name a choice by its label, or name one that this game lacks. @param {string} id @param {Part} part @param {unknown} given @param {(values: unknown[]) => unknown} onValues */
function ticks(id, { label, choices = [] }, given, onValues) {
  const meant = (/** @type {unknown} */ one) =>
    choices.find((names) =>
      names.some((name) => `${name}`.toLowerCase() === `${one}`.toLowerCase()),
    )?.[0] ?? one;
  const values = [given].flat().map(meant);
  const strange = values.filter((one) => !choices.some(([value]) => value === one));
  const boxes = [...choices, ...strange.map((one) => [one, String(one)])].map(
    ([value, text], at) => {
      const checked = values.includes(value);
      const onchange = () =>
        onValues(checked ? values.filter((one) => one !== value) : [...values, value]);
      const tick = element("input", { id: at === 0 && id, type: "checkbox", checked, onchange });
      return element("label", { class: "tick" }, tick, String(text));
    },
  );
  return element("div", { class: "row tight", role: "group", "aria-label": label }, boxes);
}
