// Searching the installed plugins.

import { button, byId, element, fill, redraw } from "./dom.js";
import { addEntry } from "./entries.js";
import { start, state } from "./store.js";

function matching() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const group = byId("group").value;
  const found = start.plugins.filter((about) => {
    const text = [about.name, about.description, about.package, ...about.groups].join(" ");
    const fits = !about.groups.includes("calculator") && (!group || about.groups.includes(group));
    return fits && words.every((word) => text.toLowerCase().includes(word));
  });
  // First come matches by name, and then the plugins that came with the chosen calculator.
  const home = start.plugins.find((about) => about.name === state.rules.calculator.name)?.package;
  const distance = (about) =>
    (words.every((word) => about.name.includes(word)) ? 0 : 2) + (about.package === home ? 0 : 1);
  return found.sort((one, other) => distance(one) - distance(other));
}

function row(about) {
  const count = state.rules.entries.filter((entry) => entry.table.name === about.name).length;
  const add = () => {
    addEntry(about);
    draw();
    byId("found-count").textContent = `Added ${about.name}.`;
  };
  const traits = [...about.groups, about.package, ...(count ? ["in the ruleset"] : [])];
  const words = element(
    "div",
    {},
    element("strong", {}, about.name),
    element("span", { class: "quiet" }, ` ${traits.join(" · ")}`),
    element("p", { class: about.broken ? "error" : null }, about.broken ?? about.description),
  );
  const attributes = { "aria-label": `Add ${about.name}`, "data-key": about.name };
  const adder = button(count ? "Add again" : "Add", add, attributes);
  return element("li", {}, words, !about.broken && adder);
}

function draw() {
  const found = matching();
  byId("found-count").textContent = `${found.length} found. Enter adds the first.`;
  if (!found.length) byId("found-count").textContent = "No installed plugin matches.";
  redraw(byId("found"), found.map(row));
}

export function startLibrary() {
  const groups = start.groups.filter((group) => group !== "calculator");
  const options = ["", ...groups].map((value) => element("option", { value }, value || "all"));
  fill(byId("group"), options);
  byId("search").addEventListener("input", draw);
  byId("group").addEventListener("change", draw);
  byId("search").addEventListener("keydown", (event) => {
    if (event.key === "Enter") byId("found").querySelector("button")?.click();
    if (event.key === "Escape") byId("library").close();
  });
  byId("open-library").addEventListener("click", () => {
    draw();
    byId("library").showModal();
    byId("search").select();
  });
}
