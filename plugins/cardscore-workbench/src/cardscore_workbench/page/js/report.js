// One HTML file with the answers and their rulesets. It has no script, and loads nothing.

import { call } from "./api.js";
import { download, element } from "./dom.js";
import { finished } from "./jobs.js";
import { writeValue } from "./values.js";

async function section(panel, { config, against, question: _, ...asked }) {
  const copy = panel.cloneNode(true);
  for (const part of copy.querySelectorAll("button, .stale")) part.remove();
  const settings = Object.entries(asked).filter(([, value]) => value != null);
  const words = settings.map(([name, value]) => `${name}: ${writeValue(value)}`).join("; ");
  copy.append(element("p", { class: "quiet" }, `Asked with ${words}`));
  for (const [label, one] of Object.entries({ measured: config, ...against })) {
    const { toml } = await call("rules", { config: one });
    copy.append(element("h3", {}, `The ${label} ruleset`), element("pre", {}, toml));
  }
  return copy.outerHTML;
}

export async function saveReport() {
  const sections = [...finished].map(([panel, { request }]) => section(panel, request));
  const body = (await Promise.all(sections)).join("\n");
  const sheets = [...document.styleSheets].filter((sheet) => /(base|charts)\.css/.test(sheet.href));
  const rules = sheets.flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const text = `<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>cardscore report</title>
<style>${rules.join("\n")}
.scrolls { max-height: none; }</style>
<main class="report stack"><h1>cardscore report</h1>${body}</main></html>`;
  download("cardscore-report.html", "text/html", text);
}
