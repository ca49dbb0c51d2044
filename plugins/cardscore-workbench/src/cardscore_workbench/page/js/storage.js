// What the browser keeps: the game, the last edits, and the Balance screen's form and answers.

import { readJson, writeJson } from "./numbers.js";
import { now, site, update } from "./store.js";

/** An exported game keeps apart from any other on its host. */
const prefix = () =>
  site.manifest
    ? `cardscore:${new URL(".", location.href).pathname}:${site.manifest.version}:`
    : "cardscore-";

/** @param {"localStorage" | "sessionStorage"} area @param {string} key @returns {Table | null} */
function readFrom(area, key) {
  try {
    return readJson(window[area].getItem(prefix() + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key */
export const stored = (key) => readFrom("localStorage", key);

/** Null removes it. Returns whether the browser took it. @param {string} key @param {unknown} data */
export function store(key, data) {
  try {
    if (data === null) localStorage.removeItem(prefix() + key);
    else localStorage.setItem(prefix() + key, writeJson(data));
    return true;
  } catch {
    update(now, {
      warning: "The browser has no room for more, so a reload would lose the latest.",
    });
    return false;
  }
}

/** @param {string} start */
export function keysFrom(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix() + start));
    return keys.map((key) => key.slice(prefix().length));
  } catch {
    return [];
  }
}

/** Hear of what another tab stores. @param {string} start @param {() => unknown} listener */
export function whenStoredElsewhere(start, listener) {
  addEventListener("storage", (event) => event.key?.startsWith(prefix() + start) && listener());
}

/** What this tab alone keeps over a reload. @param {string} key */
export const storedInTab = (key) => readFrom("sessionStorage", key);

/** @param {string} key @param {unknown} data */
export function storeInTab(key, data) {
  try {
    sessionStorage.setItem(prefix() + key, writeJson(data));
  } catch {
    // It then lasts until the reload.
  }
}
