// Labelled fields, each with a place for its error, and forms made from a plugin's options.

import { box, button, byId, element, moveByArrows } from "./dom.js";
import { spoken, writeJson } from "./numbers.js";
import { faultIn } from "./review.js";
import { now, toggle, update } from "./store.js";
import { readValue, writeValue } from "./values.js";

/** @type {Record<string, string>} */
const EXAMPLES = { list: "a, b, c", table: "name=1, other=2" };

/** @param {string} id @param {string} [message] */
export const errorOf = (id, message, kind = "error") =>
  element("p", { id: `${id}-error`, class: kind, role: "alert" }, message);

/**
 * @param {string} id @param {string} label
 * @param {{ value: string, onText: (text: string) => unknown, choices?: string[][], error?: string, below?: Child, [attribute: string]: unknown }} settings
 */
export function field(id, label, { onText, choices, error, below, ...attributes }) {
  const oninput = (/** @type {{ target: HTMLInputElement }} */ event) => onText(event.target.value);
  const shared = { id, "aria-describedby": `${id}-error`, "aria-invalid": error && "true" };
  const options = choices?.map(([value, text]) => element("option", { value }, text));
  const input = choices
    ? element("select", { ...shared, onchange: oninput, ...attributes }, options)
    : element(attributes.rows ? "textarea" : "input", {
        autocomplete: "off",
        spellcheck: "false",
        oninput,
        ...shared,
        ...attributes,
      });
  const parts = [element("label", { for: id }, label), input, below, errorOf(id, error)];
  return element("div", { class: "field", "data-key": attributes["data-key"] ?? id }, parts);
}

/** What was typed, for as long as it is being typed, or still means this value. @param {string} key @param {unknown} value @param {string} kind */
export function textOf(key, value, kind) {
  const typed = now.typed[key];
  const isMeant =
    typed != null && writeJson(readValue(typed, kind) ?? "") === writeJson(value ?? "");
  return isMeant || (typed != null && now.typingIn === key) ? typed : writeValue(value, kind);
}

/**
 * A field for a value of the config. It shows the fault at its place.
 * @param {string} id @param {string} label
 * @param {{ place: Place, value: unknown, kind?: string, onValue: (value: unknown, how: import("./store.js").How) => unknown, [attribute: string]: unknown }} settings
 */
export function valueField(id, label, { place, value, kind = "any", onValue, ...attributes }) {
  const key = writeJson(place);
  const onText = (/** @type {string} */ text) => {
    now.typed[key] = text;
    onValue(readValue(text, kind), { typing: key });
  };
  const shown = { value: textOf(key, value, kind), error: faultIn(place)?.reason };
  return field(id, label, { ...shown, onText, "data-key": key, ...attributes });
}

/**
 * `onValue` gets undefined for an option that is left at its default.
 * @param {string} prefix of the fields' ids @param {Place} owner @param {PluginOption[]} options @param {Table} table
 * @param {(name: string, value: unknown, how?: import("./store.js").How) => unknown} onValue
 */
export function optionForm(prefix, owner, options, table, onValue) {
  const fields = options.map(({ name, kind, ...option }) => {
    const [id, place] = [`${prefix}-${name}`, [...owner, name]];
    const label = spoken(name) + (option.required ? " (required)" : "");
    const usual = writeValue(option.default, kind);
    const named = kind === "boolean" ? [true, false] : (option.choices ?? []);
    if (named.length === 0) {
      const placeholder = usual || option.example || EXAMPLES[kind];
      const settings = { place, value: table[name], kind, placeholder, title: option.type };
      return valueField(id, label, {
        ...settings,
        onValue: (value, how) => onValue(name, value, how),
      });
    }
    return field(id, label, {
      value: writeValue(table[name]),
      choices: [
        ["", usual ? `default: ${usual}` : "not set"],
        ...named.map((one) => [`${one}`, `${one}`]),
      ],
      error: faultIn(place)?.reason,
      onText: (text) =>
        onValue(
          name,
          named.find((one) => String(one) === text),
        ),
    });
  });
  return box("fields", fields);
}

/**
 * A button that unfolds a list of actions. A select would act on each press of an arrow key.
 * @param {string} id @param {string} label @param {string[][]} choices @param {(value: string) => unknown} onChoice
 */
export function menu(id, label, choices, onChoice) {
  const isOpen = now.menu === id;
  const open = () => {
    update(now, { menu: id });
    byId(`${id}-choices`)?.querySelector("button")?.focus();
  };
  const close = () => {
    update(now, { menu: "" });
    byId(id)?.focus();
  };
  const opener = button(label, isOpen ? close : open, {
    ...{ id, class: "menu", disabled: choices.length === 0 },
    "aria-expanded": String(isOpen),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "ArrowDown") return;
      event.preventDefault();
      open();
    },
  });
  const actions = choices.map(([value, text]) =>
    button(text, () => {
      close();
      onChoice(value);
    }),
  );
  const onkeydown = (/** @type {KeyboardEvent} */ event) =>
    event.key === "Escape" ? close() : moveByArrows(event);
  const group = { id: `${id}-choices`, class: "row tight", role: "group", "aria-label": label };
  return [opener, isOpen && element("div", { ...group, onkeydown }, actions)];
}

/** A part that folds. Its content is made only when it shows. @param {string} key @param {Child} title @param {() => Child} content */
export function folding(key, title, content, isForced = false) {
  const open = isForced || now.opened.has(key);
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    toggle(key);
  };
  const summary = element("summary", { onclick }, title);
  return element("details", { "data-key": key, open, class: "stack" }, summary, open && content());
}

/** @param {string} id @param {string} title @param {() => Child} content */
export function dialog(id, title, content, closing = "Close") {
  const close = () => now.dialog === id && update(now, { dialog: "" });
  const head = box(
    "row spread",
    element("h2", { id: `${id}-title` }, title),
    button(closing, close),
  );
  const attributes = { id, "aria-labelledby": `${id}-title`, oncancel: close };
  return element("dialog", attributes, now.dialog === id && [head, content()]);
}
