// Labelled fields, each with a place for its error, and forms made from a plugin's options.

import { byId, element } from "./dom.js";
import { readValue, writeValue } from "./values.js";

const EXAMPLES = { list: "a, b, c", table: "name=1, other=2" };

export function field(id, label, { value = "", choices, oninput = () => {}, ...attributes } = {}) {
  const shared = { id, "data-key": id, "aria-describedby": `${id}-error`, ...attributes };
  const options = choices?.map(([value, text]) => element("option", { value }, text));
  const input = choices
    ? element("select", shared, options)
    : element("input", { autocomplete: "off", spellcheck: "false", ...shared });
  input.value = value;
  input.addEventListener(choices ? "change" : "input", () => oninput(input.value));
  const error = element("p", { id: `${id}-error`, class: "error", role: "alert" });
  return element("div", { class: "field" }, element("label", { for: id }, label), input, error);
}

export function showError(id, message = "") {
  const place = byId(`${id}-error`);
  if (place && place.textContent !== message) place.textContent = message;
  if (message) byId(id)?.setAttribute("aria-invalid", "true");
  else byId(id)?.removeAttribute("aria-invalid");
}

/** `onChange(name, value, fieldId)` gets undefined for an option that is left at its default. */
export function optionForm(prefix, options, table, onChange) {
  const fields = options.map((option) => {
    const id = `${prefix}-${option.name}`;
    const usual = writeValue(option.default, option.kind);
    const named = option.kind === "boolean" ? [true, false] : option.choices;
    const choices = named?.length ? named.map((one) => [String(one), String(one)]) : null;
    const pick = (text) => named.find((one) => String(one) === text);
    const read = (text) => (choices ? pick(text) : readValue(text, option.kind));
    return field(id, option.name.replaceAll("_", " ") + (option.required ? " (required)" : ""), {
      value: writeValue(table[option.name], option.kind),
      choices: choices && [["", usual ? `default: ${usual}` : "not set"], ...choices],
      placeholder: choices ? null : usual || option.example || EXAMPLES[option.kind],
      title: option.type,
      oninput: (text) => onChange(option.name, read(text), id),
    });
  });
  return element("div", { class: "fields" }, fields);
}

export function setOption(table, name, value) {
  if (value === undefined) delete table[name];
  else table[name] = value;
}
