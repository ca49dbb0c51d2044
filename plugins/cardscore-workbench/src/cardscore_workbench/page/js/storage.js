// What the browser keeps: the game, the last edits, and the Balance screen's form and answers.

import { readJson, writeJson } from "./numbers.js";
import { now, site, update } from "./store.js";

const SHARED = "cardscore-";
const FULL = "The browser has no room for more, so a reload would lose the latest.";
const BLOCKED =
  "The browser lets this page store nothing, so a reload starts anew. Download your runs before you leave.";

/** What the browser wouldn't take, for as long as the page is open. @type {Map<string, string | null>} */
const unstored = new Map();

/** An exported game keeps apart from any other on its host. */
const prefix = () =>
  site.manifest
    ? `cardscore:${new URL(".", location.href).pathname}:${site.manifest.version}:`
    : SHARED;

/** @param {"localStorage" | "sessionStorage"} area @param {string} key @returns {Table | null} */
function readFrom(area, key) {
  try {
    const text = unstored.has(key) ? unstored.get(key) : window[area].getItem(key);
    return readJson(text ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} data */
function write(key, data) {
  const text = data === null ? null : writeJson(data);
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    unstored.delete(key);
  } catch (error) {
    unstored.set(key, text);
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    update(now, { warning: isFull ? FULL : BLOCKED });
  }
}

function allKeys() {
  try {
    return [...new Set([...Object.keys(localStorage), ...unstored.keys()])];
  } catch {
    return [...unstored.keys()];
  }
}

/** @param {string} key */
export const stored = (key) => readFrom("localStorage", prefix() + key);

/** Null removes it. @param {string} key @param {unknown} data */
export const store = (key, data) => write(prefix() + key, data);

/** For every game on this host. @param {string} key @param {unknown} data */
export const storeForAll = (key, data) => write(SHARED + key, data);

/** What any game on this host has stored under such keys. @param {RegExp} pattern @returns {[string, Table][]} */
export const everythingStored = (pattern) =>
  allKeys()
    .filter((key) => key.startsWith("cardscore") && pattern.test(key))
    .map((key) => [key, readFrom("localStorage", key) ?? {}]);

/** @param {string} start */
export const keysFrom = (start) =>
  allKeys()
    .filter((key) => key.startsWith(prefix() + start))
    .map((key) => key.slice(prefix().length));

/** Hear of what another tab stores. @param {string} start @param {() => unknown} listener */
export function whenStoredElsewhere(start, listener) {
  addEventListener("storage", (event) => event.key?.startsWith(prefix() + start) && listener());
}

/** What this tab alone keeps over a reload. @param {string} key */
export const storedInTab = (key) => readFrom("sessionStorage", prefix() + key);

/** @param {string} key @param {unknown} data */
export function storeInTab(key, data) {
  try {
    sessionStorage.setItem(prefix() + key, writeJson(data));
  } catch {
    // It then lasts until the reload.
  }
}
