// Starts the theme. Every page is complete without it.

import { startCopyButtons } from "./copy.js";
import { startLanguageSwitch } from "./languages.js";
import { startNotes } from "./notes.js";
import { startPrinting } from "./printing.js";
import { followRedirect } from "./redirect.js";
import { applyChosenScheme, startSchemeSwitch } from "./scheme.js";
import { startSeeking } from "./seeking.js";
import { startSidebar } from "./sidebar.js";
import { startSourcePage } from "./source.js";
import { startTabs } from "./tabs.js";

const scriptData = document.currentScript?.dataset ?? {};
followRedirect(scriptData);
addEventListener("hashchange", () => followRedirect(scriptData));

document.documentElement.dataset.script = "";
applyChosenScheme();

addEventListener("DOMContentLoaded", () => {
  startSchemeSwitch();
  startLanguageSwitch();
  startTabs();
  startNotes();
  startCopyButtons();
  startSourcePage();
  startSidebar();
  startSeeking();
  startPrinting();
});
