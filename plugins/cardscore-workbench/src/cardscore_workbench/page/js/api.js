// Calls to the server.

import { readJson, writeJson } from "./numbers.js";
import { askWorkers } from "./site/engine.js";
import { now, site, update } from "./store.js";

/**
 * A server that doesn't answer gives a fault of the field "server".
 * @param {string} path @param {Table} [body]
 * @returns {Promise<{ data: Table, fault?: undefined } | { data?: undefined, fault: Fault }>}
 */
export async function call(path, body, method = body ? "POST" : "GET") {
  if (site.manifest) {
    const [status, data] = await askWorkers(path, writeJson(body ?? {}), method);
    return status === 200 ? { data } : { fault: /** @type {Fault} */ (data) };
  }
  try {
    const response = await fetch(`/api/${path}`, { method, body: body && writeJson(body) });
    const data = readJson(await response.text());
    if (now.isServerDown) update(now, { isServerDown: false });
    return response.ok ? { data } : { fault: data };
  } catch {
    if (!now.isServerDown) update(now, { isServerDown: true });
    return { fault: { words: "The server doesn't answer.", field: "server" } };
  }
}

/**
 * Wrap a task so that one runs at a time, and one more follows if it was asked for meanwhile.
 * The promise is kept when the last has ended.
 * @param {() => Promise<unknown>} task
 */
export function latest(task) {
  /** @type {Promise<void> | null} */
  let running = null;
  let isWanted = false;
  async function run() {
    try {
      while (isWanted) {
        isWanted = false;
        await task();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    isWanted = true;
    running ??= run();
    return running;
  };
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
