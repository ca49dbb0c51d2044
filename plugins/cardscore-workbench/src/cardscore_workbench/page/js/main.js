// Drawing the page from its state, and starting it.

import { readAddress, startAddress, TABS } from "./address.js";
import { startJobs } from "./balance/jobs.js";
import { balanceScreen } from "./balance/screen.js";
import { button, byId, classes, element, moveByArrows, patch } from "./dom.js";
import { editsBanner, keepEdits } from "./edits.js";
import { restoreFocus, spotOfFocus } from "./focus.js";
import { fileBanners, followFiles, readFiles } from "./following.js";
import { startHands } from "./game/hands.js";
import { gameScreen, welcome } from "./game/screen.js";
import { openingDialog } from "./play/opening.js";
import { newGameDialog, playScreen } from "./play/screen.js";
import { startPlaying } from "./play/session.js";
import { libraryDialog } from "./ruleset/library.js";
import { sidebar } from "./ruleset/sidebar.js";
import { startToml, tomlDialog } from "./ruleset/toml.js";
import { deal, startLooking } from "./score/look.js";
import { scoreScreen } from "./score/screen.js";
import { change, drawWith, isOnlyAGame, now, site, state, subscribe, update } from "./store.js";
import { editor } from "./writing/editor.js";

const STOPPED =
  "The workbench's server doesn't answer. Start it again with cardscore serve; your work is kept.";
/** @type {Record<string, () => Child>} */
const SCREENS = { score: scoreScreen, game: gameScreen, balance: balanceScreen, play: playScreen };

function header() {
  const tabs = TABS.map((tab) =>
    button(tab[0].toUpperCase() + tab.slice(1), () => change({ tab }), {
      role: "tab",
      id: `tab-${tab}`,
      "aria-selected": String(tab === state.tab),
      tabindex: tab === state.tab ? "0" : "-1",
    }),
  );
  const icon = element("img", { src: "page/icon.svg", alt: "", width: 26, height: 26 });
  return element(
    "header",
    { class: "top" },
    element(
      "h1",
      {},
      icon,
      site.manifest?.title ?? [" cardscore ", element("span", {}, "workbench")],
    ),
    !isOnlyAGame() &&
      !site.loading &&
      element("div", { role: "tablist", "aria-label": "Screens", onkeydown: moveByArrows }, tabs),
  );
}

/** @param {{ share: number, words: string }} loading */
function loadingPage({ share, words }) {
  const bar = element("progress", { value: share, "aria-label": "Loading" });
  const said = element("p", { role: "status" }, words);
  return element(
    "div",
    { id: "page" },
    header(),
    element("main", { id: "loading", class: "report stack" }, bar, said),
  );
}

function page() {
  if (site.loading) return loadingPage(site.loading);
  const isPlaying = state.tab === "play"; // A game shows its own rules, which may be older.
  const asATab = !isOnlyAGame() && { role: "tabpanel", "aria-labelledby": `tab-${state.tab}` };
  const panel = { id: state.tab, class: "screen", ...asATab };
  const screen = element("section", panel, SCREENS[state.tab]());
  const warning = now.isServerDown ? STOPPED : now.warning;
  return element(
    "div",
    { id: "page" },
    header(),
    element("p", { id: "banner", class: "error banner", role: "alert" }, warning),
    fileBanners(),
    editsBanner() ?? (!site.manifest && welcome()),
    element("p", { id: "announcer", class: "unseen", "aria-live": "polite" }, now.announcement),
    element(
      "div",
      { id: "bench", class: classes("bench", isPlaying && "alone") },
      !isPlaying && sidebar(),
      element("main", {}, !isPlaying && editor(), screen),
    ),
    site.manifest &&
      element(
        "footer",
        { class: "licences quiet" },
        element("a", { href: "licences.txt" }, "Licences"),
      ),
    openingDialog(),
    libraryDialog(),
    tomlDialog(),
    newGameDialog(),
  );
}

let drawings = 0;

/** Drawing can take the focus from a field, whose handler may ask for another drawing. */
function draw() {
  if (drawings++ > 0) return;
  try {
    for (let done = 0; done < drawings; ) {
      done = drawings;
      const [root, spot] = [byId("page"), spotOfFocus()];
      if (root) patch(root, page());
      for (const dialog of document.querySelectorAll("dialog")) {
        if (dialog.open && dialog.id !== now.dialog) dialog.close();
        if (!dialog.open && dialog.id === now.dialog) dialog.showModal();
      }
      if (spot) restoreFocus(spot);
    }
  } finally {
    drawings = 0;
  }
}

/** The second half of a double click, or a held key, would land on whatever took its place. */
function ignoreRepeats(/** @type {MouseEvent | KeyboardEvent} */ event) {
  const isRepeat = "repeat" in event ? event.repeat && event.key === "Enter" : event.detail > 1;
  const target = event.target instanceof Element ? event.target : null;
  if (isRepeat && target?.closest("button:not([data-repeats])")) {
    event.preventDefault();
    event.stopPropagation();
  }
}

async function visit() {
  if (!readAddress()) await dealAnExample();
}

async function dealAnExample() {
  if (isOnlyAGame()) return;
  // Finding a good play takes numpy, which a site fetches only when it must.
  if (site.manifest) subscribe(() => state.tab === "score" && dealOnce());
  else await deal({ replaces: true, example: "first" });
}

let hasDealt = false;

function dealOnce() {
  if (!hasDealt && !state.play) deal({ replaces: true, example: "first" });
  hasDealt = true;
}

/** An exported site first starts its engine. */
async function load() {
  const manifest = document.documentElement.dataset.site;
  if (manifest) {
    site.manifest = await (await fetch(manifest)).json();
    drawWith(draw);
    update(site, { loading: { share: 0, words: "Loading…" } });
  }
  const fault = await readFiles();
  if (fault && manifest) {
    update(site, { loading: { share: 0, words: fault.words } });
    throw new Error(fault.words);
  }
  site.loading = null;
}

await load();
if (!matchMedia("(max-width: 52rem)").matches) now.opened.add("ruleset");
startAddress();
startLooking();
startJobs();
startPlaying();
startHands();
startToml();
drawWith(draw);
addEventListener("click", ignoreRepeats, true);
addEventListener("keydown", ignoreRepeats, true);
addEventListener("popstate", visit);
const hasAddress = readAddress();
keepEdits();
if (!hasAddress) await dealAnExample();
if (!site.manifest) followFiles();
