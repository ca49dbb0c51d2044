// Making elements, and bringing the page in line with them. Text never becomes markup.

const PROPERTIES = ["value", "checked"];
/** @type {WeakMap<Element, Table>} */
const propertiesOf = new WeakMap();

/** @param {string} id */
export const byId = (id) => document.getElementById(id);

/**
 * @param {string} tag
 * @param {Table} attributes with handlers as `onclick`, and `style` as an object
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  /** @type {Table} */
  const properties = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on") || (PROPERTIES.includes(name) && tag !== "progress")) {
      properties[name] = value;
    } else if (name === "style") Object.assign(made.style, value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...flattened(children));
  propertiesOf.set(made, properties);
  return Object.assign(made, properties);
}

/** @param {Child[]} children @returns {(Node | string)[]} */
const flattened = (children) =>
  children.flatMap((child) => (Array.isArray(child) ? flattened(child) : child ? [child] : []));

/** @param {string} names @param {Child[]} children */
export const box = (names, ...children) => element("div", { class: names }, children);

/** @param {Child[]} children */
export const quiet = (...children) => element("p", { class: "quiet" }, children);

/** @param {Child} text @param {(event: MouseEvent) => unknown} onclick @param {Table} more */
export const button = (text, onclick, more = {}) =>
  element("button", { type: "button", onclick, ...more }, text);

/** A button that shows a sign. @param {string} sign @param {string} label @param {() => unknown} act */
export const signButton = (sign, label, act, more = {}) =>
  button(sign, act, { class: "plain", "aria-label": label, title: label, ...more });

/** @param {string[]} texts */
export const notes = (texts) =>
  element(
    "ul",
    { class: "notes" },
    texts.map((text) => element("li", {}, text)),
  );

/** @param {unknown[]} names those that are true */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {Node} node */
const keyOf = (node) =>
  node instanceof HTMLElement ? `${node.tagName} ${node.dataset.key ?? node.id}` : "text";

/**
 * Make an element like a new one. A child with the same key or id stays the same element, and so
 * keeps its focus, its caret and its scrolling.
 * @param {HTMLElement} old @param {HTMLElement} fresh
 */
export function patch(old, fresh) {
  const isItsOwn = (/** @type {string} */ name) =>
    name === "style" || (name === "open" && old instanceof HTMLDialogElement);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isItsOwn(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isItsOwn(name)) old.setAttribute(name, value);
  }
  if (old.style.cssText !== fresh.style.cssText) old.style.cssText = fresh.style.cssText;
  patchChildren(old, [...fresh.childNodes]);
  const properties = propertiesOf.get(fresh) ?? {};
  const gone = Object.keys(propertiesOf.get(old) ?? {}).map((name) => [name, null]);
  for (const [name, value] of Object.entries({ ...Object.fromEntries(gone), ...properties })) {
    if (Reflect.get(old, name) !== value) Reflect.set(old, name, value);
  }
  propertiesOf.set(old, properties);
}

/** @param {HTMLElement} parent @param {Node[]} wanted */
function patchChildren(parent, wanted) {
  const unused = Map.groupBy([...parent.childNodes], keyOf);
  const kept = wanted.map((fresh) => {
    const old = unused.get(keyOf(fresh))?.shift();
    if (old instanceof HTMLElement && fresh instanceof HTMLElement) patch(old, fresh);
    else if (old && old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old ?? fresh;
  });
  for (const old of [...unused.values()].flat()) old.remove();
  for (const [place, node] of kept.entries()) {
    if (parent.childNodes[place] !== node)
      parent.insertBefore(node, parent.childNodes[place] ?? null);
  }
}

/** For a group's `onkeydown`: the arrow keys move among its buttons. @param {KeyboardEvent} event */
export function moveByArrows(event) {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!step || !(event.currentTarget instanceof HTMLElement)) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const place = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
  const next = buttons.at((place + step) % buttons.length);
  next?.focus();
  if (next?.role === "tab") next.click();
}

/** @param {string} name @param {string} type @param {string} text */
export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}
