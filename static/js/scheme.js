// Light and dark. The page follows the system until the reader chooses the other.

const SCHEME_KEY = "kaisetsu-theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** Runs before the first paint. */
export function applyChosenScheme() {
  try {
    setScheme(localStorage.getItem(SCHEME_KEY));
  } catch {
    // The browser forbids storage, so there is no choice to apply.
  }
}

/** @param {string | null} scheme Null to follow the system. */
function setScheme(scheme) {
  if (scheme) document.documentElement.dataset.theme = scheme;
  else delete document.documentElement.dataset.theme;
  showScheme();
}

function isDark() {
  const chosen = document.documentElement.dataset.theme;
  return chosen ? chosen === "dark" : systemIsDark.matches;
}

function showScheme() {
  document.querySelector("button.scheme")?.setAttribute("aria-pressed", String(isDark()));
}

function toggleScheme() {
  const other = isDark() ? "light" : "dark";
  // Choosing what the system has means following it again.
  const scheme = (other === "dark") === systemIsDark.matches ? null : other;
  setScheme(scheme);
  try {
    if (scheme) localStorage.setItem(SCHEME_KEY, scheme);
    else localStorage.removeItem(SCHEME_KEY);
  } catch {
    // The choice then lasts for this page alone.
  }
}

export function startSchemeSwitch() {
  document.querySelector("button.scheme")?.addEventListener("click", toggleScheme);
  systemIsDark.addEventListener("change", showScheme);
  addEventListener("storage", applyChosenScheme);
  addEventListener("pageshow", applyChosenScheme);
  showScheme();
}
