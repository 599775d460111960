// Starts the theme. Every page is complete without it.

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
