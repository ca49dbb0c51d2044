// Long work: a panel that shows its progress, and then its answer.

import { drawAnswer } from "./answers.js";
import { attempt, call, Refusal } from "./api.js";
import { announce, button, byId, element, fill } from "./dom.js";
import { writeJson } from "./numbers.js";
import { configOf } from "./store.js";

const running = new Set();
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** The finished answers by their panels, each with the `request` that it answers. */
export const finished = new Map();

/** Throws a Refusal if the job can't start or fails. An earlier answer stays until this one comes. */
export async function runJob(kind, title, request) {
  let job = await call("jobs", request);
  const path = `jobs/${job.id}`;
  const progress = element("progress", { "aria-label": title });
  const cancel = button("Cancel", () => attempt(path, undefined, "DELETE"));
  const heading = element("h2", {}, title);
  const waiting = element("div", { class: "row" }, progress, cancel);
  const panel = element("article", { class: "panel" }, heading, waiting);
  byId("answers").prepend(panel);
  running.add(path);
  try {
    while (job.status === "running") {
      if (job.total) progress.value = job.done / job.total;
      await pause(150);
      job = await call(path);
    }
    if (job.status === "failed") throw new Refusal(job);
  } finally {
    running.delete(path);
    if (document.activeElement === cancel) byId("ask").focus();
    if (job.status !== "done") panel.remove();
  }
  announce(`${title}: ${job.status}`);
  if (job.status !== "done") return;
  for (const [earlier, about] of finished) if (about.title === title) close(earlier);
  const closer = button("✕", () => close(panel), {
    class: "plain",
    "aria-label": `Close ${title}`,
  });
  const head = element("div", { class: "row spread" }, heading, closer);
  fill(panel, head, element("p", { class: "stale" }), drawAnswer(kind, job.answer));
  finished.set(panel, { title, request });
  markStale();
}

function close(panel) {
  finished.delete(panel);
  panel.remove();
  markStale();
}

export function markStale() {
  for (const [panel, { request }] of finished) {
    const isStale = writeJson(request.config) !== writeJson(configOf());
    panel.querySelector(".stale").textContent = isStale ? "The ruleset has changed since." : "";
  }
  byId("save-report").disabled = finished.size === 0;
}

addEventListener("pagehide", () => {
  for (const path of running) fetch(`/api/${path}`, { method: "DELETE", keepalive: true });
});
