// The ruleset as a cardscore.toml, out and in.

import { call } from "../api.js";
import { box, button, byId, download, element } from "../dom.js";
import { dialog, errorOf } from "../fields.js";
import { review } from "../review.js";
import { idOf, rulesOf, shelving } from "../rules.js";
import { change, now, state, update } from "../store.js";

/** A draft is text that was typed and not yet used. It shows until the ruleset changes. */
const toml = { draft: /** @type {string | null} */ (null), begunFrom: "", error: "", news: "" };

const showsDraft = () => toml.draft !== null && toml.begunFrom === now.review?.asked;
const text = () => (showsDraft() ? toml.draft : now.review?.toml) ?? "";

export async function openToml() {
  await review();
  if (!toml.draft?.trim()) toml.draft = null;
  Object.assign(toml, { news: "", error: showsDraft() ? toml.error : "" });
  update(now, { dialog: "toml" });
}

async function use() {
  const empty = "The box is empty. To clear the ruleset, remove its rules from the list.";
  if (!text().trim()) return update(toml, { error: empty });
  const { data, fault } = await call("toml", { toml: text() });
  if (fault) return update(toml, { error: fault.words });
  const [old, rules] = [state.rules, rulesOf(data.config)];
  for (const [place, entry] of old.entries.entries()) {
    const isInText = rules.entries.some(({ table }) => idOf(table) === idOf(entry.table));
    if (!entry.off || isInText) continue;
    rules.entries.splice(place, 0, { ...entry, key: `${entry.key}'` });
    const definition = old.named?.[entry.table.name];
    if (definition) rules.named = { [entry.table.name]: definition, ...rules.named };
  }
  const { shelved } = shelving(old, rules.calculator.name);
  Object.assign(toml, { draft: null, error: "" });
  now.dialog = "";
  change({ rules: { ...rules, shelved } });
}

async function copy() {
  try {
    await navigator.clipboard.writeText(text());
    update(toml, { news: "Copied." });
  } catch {
    const area = byId("toml-text");
    if (area instanceof HTMLTextAreaElement) area.select();
    update(toml, { news: "The browser won't let the page copy. Press Ctrl-C." });
  }
}

function content() {
  const begunFrom = now.review?.asked ?? "";
  const oninput = (/** @type {{ target: HTMLTextAreaElement }} */ event) =>
    update(toml, { draft: event.target.value, begunFrom });
  const area = { id: "toml-text", rows: 14, spellcheck: "false", "aria-describedby": "toml-error" };
  const label = showsDraft()
    ? "This is your own text. It is not in use yet."
    : "This ruleset as a config, without the rules that are switched off. Paste another to use it.";
  const fault = !showsDraft() && (now.review?.fault ?? now.review?.drafts[0]);
  const disabled = !text().trim();
  return [
    element("label", { for: "toml-text", class: "quiet" }, label),
    element("textarea", { ...area, value: text(), oninput }),
    errorOf("toml", toml.error || (fault ? `It won't load as it is: ${fault.words}` : "")),
    box(
      "row",
      button("Use this text", use, { class: "primary" }),
      button("Copy", copy, { disabled }),
      button("Download", () => download("cardscore.toml", "application/toml", text()), {
        disabled,
      }),
      showsDraft() && button("Show the ruleset", () => update(toml, { begunFrom: "", error: "" })),
      !showsDraft() &&
        toml.draft !== null &&
        button("Bring back my text", () => update(toml, { begunFrom })),
      element("span", { class: "quiet", "aria-live": "polite" }, toml.news),
    ),
  ];
}

export const tomlDialog = () => dialog("toml", "cardscore.toml", content);
