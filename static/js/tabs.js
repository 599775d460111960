// Turns each group of labelled blocks into tabs. A choice carries to every group that has a tab of that label,
// on this page and on later ones.

import { findAll } from "./elements.js";

const TAB_CHOICES_KEY = "kaisetsu-tabs";
const TAB_CHOICES_KEPT = 20;

/** The labels that the reader has chosen, the latest first. */
function tabChoices() {
  try {
    return (localStorage.getItem(TAB_CHOICES_KEY) ?? "").split("\n");
  } catch {
    return [];
  }
}

/** @param {string} label */
function rememberTab(label) {
  const choices = [label, ...tabChoices().filter((other) => other && other !== label)];
  try {
    localStorage.setItem(TAB_CHOICES_KEY, choices.slice(0, TAB_CHOICES_KEPT).join("\n"));
  } catch {
    // Without storage the choice lasts for this page.
  }
}

/**
 * Does nothing to a group that has no such tab.
 * @param {Element} group
 * @param {string | undefined} label
 */
function showTab(group, label) {
  const [tabs, panels] = [findAll(group, "[role=tab]"), findAll(group, "[data-tab]")];
  if (!panels.some((panel) => panel.dataset.tab === label)) return false;
  panels.forEach((panel, index) => {
    const isShown = panel.dataset.tab === label;
    // With this value the browser's own search looks inside, and fires `beforematch`.
    if (isShown) panel.removeAttribute("hidden");
    else panel.setAttribute("hidden", "until-found");
    tabs[index].setAttribute("aria-selected", String(isShown));
    tabs[index].tabIndex = isShown ? 0 : -1;
  });
  return true;
}

/** @param {HTMLElement} tab */
function chooseTab(tab) {
  const [label, top] = [tab.textContent ?? "", tab.getBoundingClientRect().top];
  for (const group of findAll(document, "[data-tabs]")) showTab(group, label);
  rememberTab(label);
  tab.focus({ preventScroll: true });
  // Groups further up may have changed their height.
  scrollBy({ top: tab.getBoundingClientRect().top - top, behavior: "instant" });
}

/**
 * @param {KeyboardEvent} event
 * @param {HTMLElement[]} tabs
 */
function moveAmongTabs(event, tabs) {
  const here = tabs.findIndex((tab) => tab === event.target);
  const step = getComputedStyle(tabs[0]).direction === "rtl" ? -1 : 1;
  const next = { ArrowRight: here + step, ArrowLeft: here - step, Home: 0, End: -1 }[event.key];
  if (next === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  // The same keys turn the page elsewhere.
  event.stopPropagation();
  chooseTab(tabs[(next + tabs.length) % tabs.length]);
}

/**
 * @param {HTMLElement} group
 * @param {number} number
 */
function makeTabs(group, number) {
  const list = document.createElement("div");
  list.className = "tab-list";
  list.setAttribute("role", "tablist");
  const panels = findAll(group, "[data-tab]");
  const tabs = panels.map((panel, index) => {
    const tab = list.appendChild(document.createElement("button"));
    [tab.type, tab.textContent] = ["button", panel.dataset.tab ?? ""];
    [tab.id, panel.id] = [`tab.${number}.${index}`, `tab-panel.${number}.${index}`];
    tab.setAttribute("role", "tab");
    tab.setAttribute("aria-controls", panel.id);
    tab.addEventListener("click", () => chooseTab(tab));
    panel.setAttribute("role", "tabpanel");
    panel.setAttribute("aria-labelledby", tab.id);
    panel.addEventListener("beforematch", () => showTab(group, panel.dataset.tab));
    return tab;
  });
  list.addEventListener("keydown", (event) => moveAmongTabs(event, tabs));
  group.prepend(list);
  [...tabChoices(), panels[0].dataset.tab].some((label) => showTab(group, label));
}

/** @param {string} hash */
function showLinkedTab(hash) {
  const targets = findAll(document, "[data-tab] [id]");
  const target = targets.find((element) => [element.id, encodeURI(element.id)].includes(hash.slice(1)));
  const panel = target?.closest("[data-tab][hidden]");
  if (!(panel instanceof HTMLElement) || !panel.parentElement) return;
  showTab(panel.parentElement, panel.dataset.tab);
  target?.scrollIntoView();
}

export function startTabs() {
  const groups = findAll(document, "[data-tabs]");
  if (groups.length === 0) return;
  groups.forEach(makeTabs);
  showLinkedTab(location.hash);
  addEventListener("hashchange", () => showLinkedTab(location.hash));
  // A link to the place that the address already names changes no hash.
  addEventListener("click", ({ target }) => {
    const href = target instanceof Element && target.closest("a")?.getAttribute("href");
    if (href && href === location.hash) showLinkedTab(href);
  });
}
