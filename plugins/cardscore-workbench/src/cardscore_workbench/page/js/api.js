// Calls to the server.

import { byId } from "./dom.js";
import { readJson, writeJson } from "./numbers.js";

const STOPPED =
  "The workbench's server doesn't answer. Start it again with cardscore serve; your work is kept.";

export class Refusal extends Error {
  constructor({ error, field }) {
    super(error);
    this.field = field;
  }
}

export async function call(path, body, method = body ? "POST" : "GET") {
  let response;
  let text;
  try {
    response = await fetch(`/api/${path}`, { method, body: body && writeJson(body) });
    text = await response.text();
  } catch {
    byId("banner").textContent = STOPPED;
    throw new Refusal({ error: "The server doesn't answer.", field: "server" });
  }
  if (byId("banner").textContent === STOPPED) byId("banner").textContent = "";
  const data = readJson(text);
  if (!response.ok) throw new Refusal(data);
  return data;
}

/** Like `call`, but gives `{ data }` or `{ error }`. */
export const attempt = (...request) =>
  call(...request).then(
    (data) => ({ data }),
    (error) => ({ error }),
  );

/** Wrap a task so that one runs at a time, and one more follows if it was asked for meanwhile. */
export function latest(task) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await task();
      }
    } finally {
      isRunning = false;
    }
  };
}
