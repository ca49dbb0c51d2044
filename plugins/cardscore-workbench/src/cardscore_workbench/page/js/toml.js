// The ruleset as a cardscore.toml, out and in.

import { attempt } from "./api.js";
import { byId, download } from "./dom.js";
import { showError } from "./fields.js";
import { change, configOf, rulesOf } from "./store.js";

let isDraft = false; // Text that was typed and not yet used survives closing the dialog.

async function open() {
  byId("toml-news").textContent = isDraft ? "This is your draft. Empty it to see the ruleset." : "";
  if (!isDraft) {
    const { data, error } = await attempt("rules", { config: configOf() });
    byId("toml-text").value = data?.toml ?? "";
    showError("toml", error && `The ruleset has a fault: ${error.message}`);
  }
  byId("toml").showModal();
}

async function use() {
  const { data, error } = await attempt("toml", { toml: byId("toml-text").value });
  showError("toml", error?.message);
  if (error) return;
  isDraft = false;
  change({ rules: rulesOf(data.config) }, "toml");
  byId("toml").close();
}

async function copy() {
  try {
    await navigator.clipboard.writeText(byId("toml-text").value);
    byId("toml-news").textContent = "Copied.";
  } catch {
    byId("toml-text").select();
    byId("toml-news").textContent = "The browser won't let the page copy. Press Ctrl-C.";
  }
}

export function startToml() {
  byId("open-toml").addEventListener("click", open);
  byId("toml-use").addEventListener("click", use);
  byId("toml-copy").addEventListener("click", copy);
  byId("toml-text").addEventListener("input", (event) => {
    isDraft = event.target.value.trim() !== "";
  });
  byId("toml-download").addEventListener("click", () =>
    download("cardscore.toml", "application/toml", byId("toml-text").value),
  );
}
