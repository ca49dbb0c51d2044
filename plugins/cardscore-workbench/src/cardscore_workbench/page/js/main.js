// Starting the page, and its three tabs.

import { call } from "./api.js";
import { startBalance } from "./balance.js";
import { startDescribing } from "./described.js";
import { byId, roveWithArrows } from "./dom.js";
import { startEntries } from "./entries.js";
import { startGame } from "./game.js";
import { startLibrary } from "./library.js";
import { startPlay } from "./play.js";
import { deal, startScore } from "./score.js";
import { change, readAddress, start, state, subscribe } from "./store.js";
import { startToml } from "./toml.js";

function startTabs() {
  const tabs = [...document.querySelectorAll("[role=tab]")];
  const screenOf = (tab) => tab.getAttribute("aria-controls");
  for (const tab of tabs) {
    tab.addEventListener("click", () => change({ tab: screenOf(tab) }, "tab"));
  }
  roveWithArrows(tabs[0].parentElement, (tab) => tab.click());
  subscribe(() => {
    for (const tab of tabs) {
      const isShown = screenOf(tab) === state.tab;
      tab.setAttribute("aria-selected", String(isShown));
      tab.tabIndex = isShown ? 0 : -1;
      byId(screenOf(tab)).hidden = !isShown;
    }
  });
}

async function visit() {
  byId("banner").textContent = "";
  if (!readAddress()) await deal({ replaces: true, deal: "first" });
}

Object.assign(start, await call("start"));
byId("ruleset").open = !matchMedia("(max-width: 52rem)").matches;
startTabs();
startGame();
startEntries();
startLibrary();
startToml();
startDescribing();
startScore();
startBalance();
startPlay();
addEventListener("popstate", visit);
await visit();
