// The Balance screen: its questions, and their answers.

import { box, button, byId, element, quiet, signButton } from "../dom.js";
import { errorOf, field } from "../fields.js";
import { percent, shown, writeJson } from "../numbers.js";
import { review } from "../review.js";
import { configOf, idOf, summaryOf, tableAt } from "../rules.js";
import { store, stored } from "../storage.js";
import { change, codeOf, now, state, surroundings, update, usableConfig } from "../store.js";
import { inWords, readValue } from "../values.js";
import { answerTo } from "./answers.js";
import { cancel, dismiss, startJob, work } from "./jobs.js";
import {
  FIELDS,
  optionInWords,
  QUESTIONS,
  sweepable,
  sweptValues,
  variantsFor,
} from "./questions.js";

const MEASURES = [
  ["balance", "the win rate of the whole game"],
  ["odds", "the mean score of one play"],
  ["simulate", "the win rate against a target"],
];

/** Each field's text, by its id. @type {Record<string, string>} */
const form = stored("balance-form") ?? {};

/** @param {string} id @param {string} text */
function setField(id, text) {
  work.fault = null;
  update(form, { [id]: text });
  store("balance-form", form);
}

/** What the form stands for, given the choices that this ruleset allows. */
function chosen() {
  const pick = (/** @type {string[]} */ allowed, /** @type {string} */ id) =>
    allowed.includes(form[id]) ? form[id] : allowed[0];
  const questions = Object.keys(QUESTIONS).filter(
    (key) => state.rules.run || !QUESTIONS[key].needsGame,
  );
  const question = pick(questions, "question");
  const measures = MEASURES.filter(
    ([key]) => key !== "balance" || (state.rules.run && question !== "each"),
  );
  const asks =
    QUESTIONS[question].asks ??
    pick(
      measures.map(([key]) => key),
      "measure",
    );
  const options = sweepable(usableConfig(), asks === "balance");
  return { questions, question, measures, asks, options, option: pick(options, "sweep-option") };
}

/** Or else it is about the whole game. @param {string} asks */
const isOfRounds = (asks) => asks === "odds" || asks === "simulate";

/** All that an answer depends on, beside its own numbers. Chance counts by its mean. @param {string} asks @returns {Table} */
function situation(asks) {
  const { facts, history, state: memory } = surroundings();
  const { run, ...rules } = usableConfig();
  return isOfRounds(asks)
    ? { config: rules, facts, history, state: memory }
    : { config: { ...rules, run } };
}

/** @param {Table} request */
const codeFor = ({ config, against = {} }) => codeOf(config, ...Object.values(against));

/** The drafts, which no question counts. */
function leftOut() {
  const names = (now.review?.drafts ?? []).map(({ place = [] }) =>
    place[0] === "rules" ? place[1] : idOf(tableAt(state.rules, place) ?? {}),
  );
  return names.length > 0 && `Left out, as drafts: ${names.join(", ")}`;
}

/** @param {number} seconds */
const duration = (seconds) =>
  seconds < 90
    ? `${Math.ceil(seconds)} s`
    : seconds < 5400
      ? `${Math.round(seconds / 60)} min`
      : `${shown(seconds / 3600)} h`;

/** @param {Event} event */
async function ask(event) {
  event.preventDefault();
  await review();
  const { question, asks, option } = chosen();
  const fields = FIELDS[asks].map(([name, label, first, , kind]) => {
    return { name, label, kind, value: readValue(form[`${asks}-${name}`] ?? first, kind) };
  });
  const given = situation(asks);
  const request = {
    ...{ question: asks, ...given, seed: surroundings().seed },
    ...Object.fromEntries(fields.map(({ name, value }) => [name, value])),
    ...variantsFor(question, option, form["sweep-values"] ?? ""),
  };
  const numbers = fields.flatMap(({ label, value, kind }) => {
    if (value === undefined) return [];
    const words = Array.isArray(value) ? value.map(inWords).join(" then ") : inWords(value);
    return `${label}: ${kind === "share" && typeof value === "number" ? percent(value) : words}`;
  });
  const facts = given.facts ? [`Facts: ${inWords(given.facts)}`] : [];
  const pinned =
    question === "pinned" && state.pinned ? [`Pinned: ${summaryOf(configOf(state.pinned))}`] : [];
  const about = [
    `Ruleset: ${summaryOf(given.config)}`,
    ...pinned,
    ...numbers,
    ...facts,
    leftOut() || [],
  ]
    .flat()
    .join(" · ");
  const title =
    question === "sweep" ? `What if I change ${optionInWords(option)}?` : QUESTIONS[question].words;
  await startJob({ question, title, about, request, code: codeFor(request) });
}

/** @param {string} id @param {string} label @param {string} name the API's @param {Table} more */
const formField = (id, label, name, more) =>
  field(id, label, {
    value: form[id] ?? "",
    error: work.fault?.field === name ? work.fault.words : "",
    onText: (text) => setField(id, text),
    ...more,
  });

/** A list as it was read, since a comma may be inside a number. @param {unknown} values */
const readBack = (values) =>
  Array.isArray(values) && quiet(values.slice(0, 12).map(inWords).join(" · "));

function askingPanel() {
  const { questions, question, measures, asks, options, option } = chosen();
  const radios = questions.map((key) => {
    const radio = { type: "radio", name: "question", checked: key === question };
    const input = element("input", { ...radio, onchange: () => setField("question", key) });
    return element("label", { "data-key": key }, input, ` ${QUESTIONS[key].words}`);
  });
  const numbers = FIELDS[asks].map(([name, label, first, placeholder, kind]) => {
    const value = form[`${asks}-${name}`] ?? first;
    const below = kind === "list" && readBack(readValue(value, kind));
    return formField(`${asks}-${name}`, label, name, { value, placeholder, below });
  });
  const sweep = question === "sweep" && [
    formField("sweep-option", "Number to change", "", {
      value: option,
      choices: options.map((one) => [one, optionInWords(one)]),
    }),
    formField("sweep-values", "Values", "sweep", {
      placeholder: "10, 20, 30 or 0:60:10",
      below: readBack(sweptValues(form["sweep-values"] ?? "")),
    }),
  ];
  const shownFields = [...FIELDS[asks].map(([name]) => name), question];
  const problem =
    work.fault && !shownFields.includes(work.fault.field ?? "") ? work.fault.words : "";
  const gameFault = !isOfRounds(asks) && now.review?.game_fault;
  const lack = {
    sweep: options.length === 0 && "No rule has a number to change.",
    each: usableConfig().classifiers.length === 0 && "Add a rule first.",
    pinned: !state.pinned && "Pin the ruleset, edit it, and then ask.",
  }[question];
  const obstacle = gameFault ? `Mend this on the Game screen: ${gameFault.reason}` : lack;
  return element(
    "form",
    { id: "asking", class: "panel", onsubmit: ask },
    element(
      "fieldset",
      { class: "questions" },
      element("legend", {}, element("h2", {}, "What do you want to know?")),
      radios,
    ),
    !QUESTIONS[question].asks &&
      box("fields", formField("measure", "Judge by", "", { value: asks, choices: measures })),
    box("fields", sweep, numbers),
    question === "pinned" &&
      box(
        "row",
        button("Pin this ruleset", () => change({ pinned: state.rules })),
        quiet(state.pinned && `Pinned: ${summaryOf(configOf(state.pinned))}`),
      ),
    box(
      "row",
      element("button", { id: "ask", class: "primary", disabled: Boolean(obstacle) }, "Ask"),
      quiet(obstacle),
    ),
    element("p", { id: "left-out", class: "notice" }, leftOut()),
    errorOf("ask", problem),
  );
}

/** @param {Job} job */
function progress({ title, done = 0, total, estimate, request, first }) {
  const pace = first && done > first[1] && (Date.now() - first[0]) / (done - first[1]) / 1000;
  const left = pace && total ? `; about ${duration(pace * (total - done))} to go` : "";
  const countsRuns = ["balance", "tune"].includes(request.question) || total === request.samples;
  const count = total && (countsRuns ? `${shown(done)} of ${shown(total)}` : percent(done / total));
  const soFar = estimate == null ? "" : `; about ${percent(estimate)} won so far`;
  return [
    element("progress", { "aria-label": title, value: total && done / total }),
    quiet(count ? count + soFar + left : "Starting…"),
  ];
}

/** Why an answer may no longer hold. @param {Job} job */
function staleness({ question, request, code, answer }) {
  if (code && code !== codeFor(request)) return "A plugin file has changed since.";
  const present = Object.entries(situation(request.question));
  const isAsNow = (/** @type {Table} */ asked) =>
    present.every(([key, value]) => writeJson(asked[key]) === writeJson(value));
  const isApplied = question === "tune" && answer && isAsNow(withTargets(request, answer.targets));
  return isAsNow(request) || isApplied ? "" : "The ruleset or its facts have changed since.";
}

/** @param {Table} request @param {Whole[]} targets */
function withTargets(request, targets) {
  const { config } = request;
  return { ...request, config: { ...config, run: { ...config.run, targets } } };
}

/** @param {Job} job */
function panel(job) {
  const { id, title, about, status } = job;
  const stale = staleness(job);
  const close = () => {
    dismiss(job);
    byId("ask")?.focus({ preventScroll: true });
  };
  const closer =
    status === "running"
      ? button("Cancel", () => cancel(job))
      : signButton("✕", `Dismiss: ${title}`, close);
  return element(
    "article",
    { class: "panel", "data-key": id },
    box("row spread", element("h2", {}, title), closer),
    quiet(about, job.seconds != null && ` · It took ${duration(job.seconds)}`),
    stale && element("p", { class: "stale" }, stale),
    status === "running" && progress(job),
    status === "failed" && errorOf(`job-${id}`, job.words),
    job.answer && answerTo(job, job.answer, stale),
  );
}

export function balanceScreen() {
  const jobs = [...work.jobs.values()].sort((one, other) => other.time - one.time);
  return [askingPanel(), element("div", { id: "answers" }, jobs.map(panel))];
}
