// The ruleset as a cardscore.toml, out and in.

import { call, latest } from "../api.js";
import { box, button, byId, download, element } from "../dom.js";
import { dialog, errorOf } from "../fields.js";
import { writeJson } from "../numbers.js";
import { configOf, idOf, rulesOf, shelving } from "../rules.js";
import { change, now, state, subscribe, update } from "../store.js";
import { plainToml } from "./plain-toml.js";

const OFFLINE = "The server doesn't answer, so this text is unchecked, and plainly laid out.";

const toml = {
  /** The ruleset as a file, and why that might not load. */
  own: "",
  warning: "",
  /** Text that was typed and not yet used. It stays until it is used or swapped. @type {string | null} */
  draft: null,
  /** An earlier draft, which later typing has not destroyed. @type {string | null} */
  earlier: null,
  showsDraft: false,
  /** The ruleset beside which the draft was typed. */
  begunFrom: "",
  error: "",
  news: "",
};

const text = () => (toml.showsDraft ? toml.draft : toml.own) ?? "";
const rulesAsText = () => writeJson(configOf(state.rules));

const writeOut = latest(async () => {
  const config = configOf(state.rules);
  const { data, fault } = await call("file", { config });
  const warning = fault?.field === "server" ? OFFLINE : fault?.words;
  update(toml, { own: data?.toml ?? plainToml(config), warning: data?.warning ?? warning ?? "" });
});

export const startToml = () => subscribe(() => now.dialog === "toml" && writeOut());

export async function openToml() {
  await writeOut();
  if (!toml.draft?.trim()) toml.draft = null;
  const showsDraft = toml.draft !== null && toml.begunFrom === rulesAsText();
  Object.assign(toml, { showsDraft, news: "", error: showsDraft ? toml.error : "" });
  update(now, { dialog: "toml" });
}

/** @param {string} draft */
function type(draft) {
  const earlier = toml.showsDraft ? toml.earlier : (toml.draft ?? toml.earlier);
  update(toml, { draft, earlier, showsDraft: true, begunFrom: rulesAsText() });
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
  Object.assign(toml, { draft: null, showsDraft: false, error: "" });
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
  const { showsDraft, draft, earlier } = toml;
  const oninput = (/** @type {{ target: HTMLTextAreaElement }} */ event) =>
    type(event.target.value);
  const area = { id: "toml-text", rows: 14, spellcheck: "false", "aria-describedby": "toml-error" };
  const label = showsDraft
    ? "This is your own text. It is not in use yet."
    : "This ruleset as a config, without the rules that are switched off. Paste another to use it.";
  const disabled = !text().trim();
  return [
    element("label", { for: "toml-text", class: "quiet" }, label),
    element("textarea", { ...area, value: text(), oninput }),
    errorOf("toml", toml.error || (showsDraft ? "" : toml.warning)),
    box(
      "row",
      button("Use this text", use, { class: "primary" }),
      button("Copy", copy, { disabled }),
      button("Download", () => download("cardscore.toml", "application/toml", text()), {
        disabled,
      }),
      showsDraft &&
        button("Show the ruleset", () => update(toml, { showsDraft: false, error: "" })),
      !showsDraft &&
        draft !== null &&
        button("Bring back my text", () => update(toml, { showsDraft: true })),
      earlier !== null &&
        button("Bring back my earlier text", () =>
          update(toml, { draft: earlier, earlier: draft, showsDraft: true }),
        ),
      element("span", { class: "quiet", "aria-live": "polite" }, toml.news),
    ),
  ];
}

export const tomlDialog = () => dialog("toml", "cardscore.toml", content);
