// What the server says of the ruleset: its drafts and faults, each at its place.

import { call, latest } from "./api.js";
import { writeJson } from "./numbers.js";
import { configOf, listed } from "./rules.js";
import { isOnlyAGame, now, state, surroundings, update } from "./store.js";

/** Bring the review up to date, unless it is. */
export const review = latest(async () => {
  if (isOnlyAGame()) return;
  const rules = state.rules;
  const config = configOf(rules);
  const { facts } = surroundings(); // A formula may name these too.
  const asked = writeJson([config, facts && typeof facts === "object" && Object.keys(facts)]);
  if (now.review?.asked === asked) return;
  const { data, fault } = await call("review", { config, facts });
  if (fault?.field === "server") return;

  /** An entry goes by its key, since the list may have changed by now. @param {Fault} found */
  const placed = (found) => {
    const [part, number, ...rest] = found.place ?? [];
    const entry = part === "classifiers" && listed(rules)[Number(number)];
    return entry ? { ...found, place: ["entry", entry.key, ...rest] } : found;
  };
  const problem = fault ?? data.fault;
  update(now, {
    described: data?.rules ?? now.described,
    review: {
      asked,
      config: data?.config ?? config,
      toml: data?.toml ?? "",
      texts: data?.texts ?? {},
      groups: data?.groups ?? {},
      drafts: data?.drafts.map(placed) ?? [],
      fault: problem && placed(problem),
      game_fault: data?.game_fault,
    },
  });
});

/** The fault or draft at this place or inside it. @param {Place} place */
export function faultIn(place) {
  const { drafts = [], fault, game_fault: gameFault } = now.review ?? {};
  const isInside = (/** @type {Fault | null=} */ one) =>
    place.every((key, depth) => String(one?.place?.[depth]) === String(key));
  return [...drafts, fault, gameFault].find((one) => one && isInside(one)) ?? undefined;
}

/** @param {Place} owner */
export const isDraft = (owner) => now.review?.drafts.some((one) => one === faultIn(owner)) ?? false;

/** A fault in a place that none of its fields shows. @param {Place} place @param {Place[]} fields */
export function faultBeside(place, fields) {
  const fault = faultIn(place);
  return fields.some((field) => faultIn(field) === fault) ? undefined : fault;
}

/** Its message. @param {Place} place @param {Place[]} fields */
export const otherFault = (place, fields) => faultBeside(place, fields)?.words;
