// Following the files that the server was started with.

import { call, pause } from "./api.js";
import { box, button, element } from "./dom.js";
import { areAlike, rulesOf } from "./rules.js";
import { storedInTab, storeInTab } from "./storage.js";
import { change, now, start, state, subscribe, update } from "./store.js";

const files = {
  version: 0,
  error: "",
  /** The file's config as it was when the page last matched it, or chose to differ. */
  basis: storedInTab("basis"),
};

/** Whether the page has its file's ruleset, unedited. */
export const matchesTheFile = () => areAlike(state.rules, rulesOf(start.config));

export const useTheFile = () => change({ rules: rulesOf(start.config) });

const hasFileChanged = () =>
  files.basis !== null && !areAlike(rulesOf(files.basis), rulesOf(start.config));

/** Ask no more about the file as it is now. */
function settle() {
  if (files.basis === start.config) return;
  storeInTab("basis", start.config);
  update(files, { basis: start.config });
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
  subscribe(() => matchesTheFile() && settle());
  catchUp();
  for (;;) {
    await pause(600);
    const wasDown = now.isServerDown;
    const { data } = await call("files");
    if (data && (data.version !== files.version || wasDown)) await takeChange();
  }
}

async function takeChange() {
  await readFiles();
  if (now.review) now.review.asked = ""; // A plugin may have changed under the same config.
  catchUp();
  change({}, { replaces: true });
}

/** An unedited page follows the file. For an edited one, the banner asks. */
function catchUp() {
  if (!hasFileChanged() || matchesTheFile()) settle();
  else if (files.basis && areAlike(state.rules, rulesOf(files.basis))) useTheFile();
}

export function fileBanners() {
  const name = start.source ?? "The config";
  const broken = `A file is broken, so the page keeps what it had. ${files.error}`;
  return [
    files.error && element("p", { id: "file-error", class: "error banner", role: "alert" }, broken),
    hasFileChanged() &&
      !matchesTheFile() &&
      element(
        "div",
        { id: "file-question", class: "banner notice row", role: "alert" },
        `${name} has changed, and so has the ruleset on this page.`,
        box("row", button("Use the file", useTheFile), button("Keep my edits", settle)),
      ),
  ];
}
