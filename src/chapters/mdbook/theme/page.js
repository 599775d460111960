// What a book's own styles and scripts expect of a page of mdBook's.

const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** mdBook names its themes in a class: on `<html>` today, and on `<body>` in older versions. */
function nameTheme() {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches;
  for (const { classList } of [root, document.body]) {
    classList.toggle("light", !isDark);
    classList.toggle("navy", isDark);
  }
}

/** Scripts add buttons of their own to these two parts of the menu bar. */
function addButtonGroups() {
  const group = (/** @type {string} */ className) => Object.assign(document.createElement("div"), { className });
  document.querySelector(".masthead .site-title")?.before(group("left-buttons"));
  document.querySelector(".masthead")?.append(group("right-buttons"));
}

/** Scripts put a badge here for a word of the fence, such as `does_not_compile`. */
function addBadgeHolders() {
  for (const code of document.querySelectorAll(".prose pre > code[class*=' ']")) {
    code.before(Object.assign(document.createElement("span"), { className: "buttons" }));
  }
}

nameTheme();
systemIsDark.addEventListener("change", nameTheme);
new MutationObserver(nameTheme).observe(root, { attributeFilter: ["data-theme"] });
root.classList.add("js");
addButtonGroups();
addBadgeHolders();

const pathToRoot = document.getElementById("page.book")?.dataset.root ?? "";
Object.assign(globalThis, { path_to_root: pathToRoot === "./" ? "" : pathToRoot, default_theme: "light" });
