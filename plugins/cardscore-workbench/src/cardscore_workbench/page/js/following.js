// Following the files that the server was started with.

import { call, pause } from "./api.js";
import { box, button, element } from "./dom.js";
import { writeJson } from "./numbers.js";
import { areAlike, rulesOf } from "./rules.js";
import { change, now, start, state, update } from "./store.js";

const files = { version: 0, error: "", isAsking: false };

/** Whether the page has its file's ruleset, unedited. */
export const matchesTheFile = () => areAlike(state.rules, rulesOf(start.config));

export function useTheFile() {
  files.isAsking = false;
  change({ rules: rulesOf(start.config) });
}

/** The files as they are before the page starts. */
export async function readFiles() {
  const { data } = await call("files");
  Object.assign(files, { version: data?.version, error: data?.error });
  const started = await call("start");
  Object.assign(start, started.data);
  return started.fault;
}

export async function followFiles() {
  for (;;) {
    await pause(600);
    const wasDown = now.isServerDown;
    const { data } = await call("files");
    if (data && (data.version !== files.version || wasDown)) await takeChange();
  }
}

async function takeChange() {
  const [wasUnedited, before] = [matchesTheFile(), writeJson(start.config)];
  await readFiles();
  if (now.review) now.review.asked = ""; // A plugin may have changed under the same config.
  const isNew = writeJson(start.config) !== before;
  if (isNew && wasUnedited) return useTheFile();
  files.isAsking ||= isNew;
  change({}, { replaces: true });
}

export function fileBanners() {
  const name = start.source ?? "The config";
  const broken = `A file is broken, so the page keeps what it had. ${files.error}`;
  return [
    files.error && element("p", { id: "file-error", class: "error banner", role: "alert" }, broken),
    files.isAsking &&
      !matchesTheFile() &&
      element(
        "div",
        { id: "file-question", class: "banner notice row", role: "alert" },
        `${name} has changed, and so has the ruleset on this page.`,
        box(
          "row",
          button("Use the file", useTheFile),
          button("Keep my edits", () => update(files, { isAsking: false })),
        ),
      ),
  ];
}
