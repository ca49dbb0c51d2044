// One HTML file with the answers and their rulesets. It has no script, and loads nothing.

import { call } from "../api.js";
import { download, element, quiet } from "../dom.js";
import { answerTo } from "./answers.js";
import { work } from "./jobs.js";

/** @param {Job} job */
async function section(job) {
  const { title, about, answer = {}, request } = job;
  const made = element(
    "article",
    { class: "panel" },
    element("h2", {}, title),
    quiet(about),
    answerTo(job, answer),
  );
  for (const part of made.querySelectorAll("button, [role=status]")) part.remove();
  for (const [label, config] of Object.entries({ measured: request.config, ...request.against })) {
    const { data } = await call("review", { config });
    if (data) made.append(element("h3", {}, `The ${label} ruleset`), element("pre", {}, data.toml));
  }
  return made.outerHTML;
}

export async function saveReport() {
  const sections = [...work.jobs.values()].filter((job) => job.answer).map(section);
  const body = (await Promise.all(sections)).join("\n");
  const sheets = [...document.styleSheets].filter((sheet) =>
    /(base|charts)\.css/.test(sheet.href ?? ""),
  );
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
