// In an exported site, the API is answered by workers. A job has one of its own, which can be ended.

import { readJson } from "../numbers.js";
import { site, update } from "../store.js";

/** @typedef {[status: number, body: Table]} Answer */

const MOST_JOBS = 2;

/** @param {number} status @param {string} words @returns {Answer} */
const refusal = (status, words) => [status, { words, field: null }];

/** @param {(news: Table) => unknown} onNews */
function newWorker(onNews) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {((answer: Answer) => void)[]} */
  const waiting = [];
  const failed = (/** @type {string} */ cause) => refusal(500, `The game couldn't run: ${cause}`);
  worker.addEventListener("message", ({ data }) => {
    if (data.id == null) return onNews(data);
    waiting[data.id](data.answer ? readJson(data.answer) : failed(data.failure));
    delete waiting[data.id];
  });
  worker.addEventListener("error", (event) => {
    for (const answer of waiting) answer?.(failed(event.message ?? "a file is missing"));
  });
  /** @param {string} path @param {string} body @returns {Promise<Answer>} */
  const ask = (path, body) =>
    new Promise((answer) => {
      worker.postMessage({ id: waiting.push(answer) - 1, manifest: site.manifest, path, body });
    });
  return { ask, end: () => worker.terminate() };
}

/** @type {ReturnType<typeof newWorker> | undefined} */
let main;
/** @type {Map<string, { status: Table, end: () => void }>} */
const jobs = new Map();

/** @param {string} body @returns {Answer} */
function startJob(body) {
  if ([...jobs.values()].filter(({ status }) => status.status === "running").length >= MOST_JOBS) {
    return refusal(429, `${MOST_JOBS} questions are being worked on. Wait for one, or cancel it.`);
  }
  const status = { id: Math.random().toString(36).slice(2), status: "running" };
  const { ask, end } = newWorker(({ progress }) => Object.assign(status, progress));
  jobs.set(status.id, { status, end });
  ask("jobs", body).then(([code, outcome]) => {
    Object.assign(status, outcome, code === 200 ? {} : { status: "failed" });
    end();
  });
  return [200, status];
}

/** @param {string} path @param {string} body @param {string} method @returns {Promise<Answer>} */
export async function askWorkers(path, body, method) {
  if (path === "files") return [200, { version: 0 }];
  if (path === "jobs") return startJob(body);
  if (path.startsWith("jobs/")) {
    const job = jobs.get(path.slice("jobs/".length));
    if (!job) return refusal(404, "The work stopped when its page was closed. Ask again.");
    if (method === "DELETE") {
      job.end();
      job.status.status = "cancelled";
    }
    return [200, job.status];
  }
  main ??= newWorker(({ loading }) => update(site, { loading }));
  return main.ask(path, body);
}
