// A field for a number or a formula, which completes names and marks where a mistake is.

import { box, byId, element } from "../dom.js";
import { textOf } from "../fields.js";
import { writeJson } from "../numbers.js";
import { faultIn } from "../review.js";
import { now, update } from "../store.js";
import { readValue } from "../values.js";
import { mistake } from "./mistakes.js";

const MOST_OFFERED = 6;
/** The field in which a word is being typed, the text before the caret, and the lit offer. */
const completing = { id: "", before: "", lit: 0 };

/** @param {string[]} numbers the rule's own @returns {{ word: string, offers: string[][] }} */
function offersFor(numbers) {
  const {
    words = {},
    fact_words: facts = {},
    hands = [],
    suits = [],
    tags = [],
  } = now.described ?? {};
  const isQuoted = completing.before.split("'").length % 2 === 0;
  const word = completing.before.match(isQuoted ? /[^']*$/ : /[a-z_]\w*$/i)?.[0] ?? "";
  const known = isQuoted
    ? [...hands, ...suits, ...tags].map((name) => [`${name}'`, ""])
    : [
        ...numbers.map((name) => [name, "its own number"]),
        ...Object.entries({ ...facts, ...words }),
      ];
  const isWhole = !isQuoted && (word === "" || known.some(([name]) => name === word));
  const offers = isWhole ? [] : known.filter(([name]) => name.startsWith(word));
  return { word, offers: offers.slice(0, MOST_OFFERED) };
}

/**
 * @param {string} id @param {string} label
 * @param {{ place: Place, value: unknown, numbers: string[], onValue: (value: unknown, how: import("../store.js").How) => unknown }} settings
 */
export function formulaField(id, label, { place, value, numbers, onValue }) {
  const [key, fault] = [writeJson(place), faultIn(place)];
  const text = textOf(key, value, "formula");
  const { word, offers } = completing.id === id ? offersFor(numbers) : { word: "", offers: [] };

  const take = (/** @type {string} */ typed) => {
    now.typed[key] = typed;
    onValue(readValue(typed, "formula") ?? "", { typing: key });
  };
  const complete = (/** @type {string} */ name) => {
    const before = completing.before.slice(0, completing.before.length - word.length) + name;
    const after = text.slice(completing.before.length);
    completing.id = "";
    take(before + after);
    const input = byId(id);
    if (input instanceof HTMLInputElement) input.setSelectionRange(before.length, before.length);
  };
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    Object.assign(completing, {
      id,
      before: target.value.slice(0, target.selectionStart ?? 0),
      lit: 0,
    });
    take(target.value);
  };
  const close = () => completing.id === id && update(completing, { id: "" });
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (offers.length === 0) return;
    const step = { ArrowUp: offers.length - 1, ArrowDown: 1 }[event.key];
    if (step != null || event.key === "Enter") event.preventDefault();
    if (step != null) update(completing, { lit: (completing.lit + step) % offers.length });
    else if (event.key === "Enter") complete(offers[completing.lit][0]);
    else if (["Escape", "ArrowLeft", "ArrowRight"].includes(event.key)) close();
  };
  const options = offers.map(([name, meaning], at) => {
    const onmousedown = (/** @type {Event} */ event) => {
      event.preventDefault();
      complete(name);
    };
    const attributes = {
      id: `${id}-${at}`,
      role: "option",
      "aria-selected": String(at === completing.lit),
    };
    const remark = element("span", { class: "quiet" }, ` ${meaning}`);
    return element("li", { ...attributes, onmousedown }, name.replace(/'$/, ""), remark);
  });
  return box(
    "formula",
    element("input", {
      ...{ id, value: text, role: "combobox", autocomplete: "off", spellcheck: "false" },
      ...{
        autocapitalize: "off",
        placeholder: "a number or a formula",
        oninput,
        onkeydown,
        onblur: close,
      },
      "aria-label": label,
      "aria-expanded": String(offers.length > 0),
      "aria-controls": `${id}-offers`,
      "aria-activedescendant": offers.length > 0 && `${id}-${completing.lit}`,
      "aria-describedby": `${id}-error`,
    }),
    element("ul", { id: `${id}-offers`, role: "listbox", hidden: offers.length === 0 }, options),
    element(
      "p",
      { id: `${id}-error`, class: "draft", role: "status" },
      fault && marked(text.trim(), fault),
    ),
  );
}

/** @param {string} text @param {Fault} fault */
function marked(text, fault) {
  const [span, words] = [fault.span, mistake(fault)];
  if (!span) return words;
  const letters = [...text];
  const [before, at, after] = [[0, span[0]], span, [span[1]]].map((ends) =>
    letters.slice(...ends).join(""),
  );
  return [element("code", {}, before, element("mark", {}, at), after), " ", words];
}
