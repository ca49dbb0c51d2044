// Long work and its answers. The browser keeps each until it is dismissed.

import { call, pause } from "../api.js";
import { writeJson } from "../numbers.js";
import { keysFrom, store, stored, whenStoredElsewhere } from "../storage.js";
import { announce, site, start, update } from "../store.js";

const KEY = "answer-";

export const work = {
  /** By id. @type {Map<string, Job>} */
  jobs: new Map(),
  /** Why the last question couldn't be asked. @type {Fault | null} */
  fault: null,
};
/** The requests that are being started or run, as text. @type {Set<string>} */
const underWay = new Set();

/** @param {Pick<Job, "question" | "title" | "about" | "request" | "code">} asked */
export async function startJob(asked) {
  const text = writeJson([asked.request, asked.code]);
  if (underWay.has(text)) return announce("That question is being worked on.");
  underWay.add(text);
  const { data, fault } = await call("jobs", asked.request);
  update(work, { fault: fault ?? null });
  if (data) {
    /** @type {Job} */
    const job = {
      ...asked,
      id: data.id,
      status: "running",
      time: Date.now(),
      project: start.project,
    };
    work.jobs.set(job.id, job);
    keep(job);
    await follow(job);
  }
  underWay.delete(text);
}

/** @param {Job} job */
async function follow(job) {
  const isWanted = () => work.jobs.get(job.id) === job;
  while (job.status === "running") {
    update(work);
    await pause(250);
    const { data, fault } = await call(`jobs/${job.id}`);
    if (!isWanted()) return;
    if (data?.done) job.first ??= [Date.now(), data.done];
    if (data) Object.assign(job, data);
    else if (fault.field !== "server") Object.assign(job, { status: "failed", words: fault.words });
    if (data?.status === "failed" && data.field)
      work.fault = { words: data.words, field: data.field };
    if (data?.status === "cancelled" || (data?.status === "failed" && data.field))
      return dismiss(job);
  }
  job.seconds = (Date.now() - job.time) / 1000;
  keep(job);
  announce(`${job.title} ${job.status === "done" ? "The answer is there." : "It failed."}`);
}

/** @param {Job} job */
export const keep = (job) => store(KEY + job.id, job);

/** A question about a whole game then answers from its runs so far. A site's worker can only be ended. @param {Job} job */
export function cancel(job) {
  const hasRuns = ["balance", "tune", "builds"].includes(job.request.question) && job.done;
  return hasRuns && !site.manifest ? call(`jobs/${job.id}`, {}) : dismiss(job);
}

/** @param {Job} job */
export function dismiss(job) {
  if (job.status === "running") call(`jobs/${job.id}`, undefined, "DELETE");
  work.jobs.delete(job.id);
  store(KEY + job.id, null);
  update(work);
}

function readStored() {
  const jobs = keysFrom(KEY).map((key) => /** @type {Job | null} */ (stored(key)));
  for (const job of jobs) {
    const isOurs = (job?.project ?? start.project) === start.project;
    if (!job?.request || !isOurs || work.jobs.has(job.id)) continue;
    work.jobs.set(job.id, job);
    if (job.status === "running") follow(job);
  }
}

export function startJobs() {
  readStored();
  whenStoredElsewhere(KEY, () => {
    for (const id of work.jobs.keys()) if (!stored(KEY + id)) work.jobs.delete(id);
    readStored();
    update(work);
  });
}
