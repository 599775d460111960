// How the search specs use the dialog.

export const field = (page) => page.locator("input[type=search]");
export const links = (page) => page.locator("[data-search-results] a");

/** Enters a query in the open dialog, and returns the URLs of the results once they are there. */
export async function search(page, query) {
  const status = await page.locator(".search-status").elementHandle();
  await status.evaluate((line) => line.replaceChildren());
  await field(page).fill(query);
  await page.waitForFunction((line) => !["", line.dataset.searching].includes(line.textContent), status);
  return urlsOfResults(page);
}

export function urlsOfResults(page) {
  return links(page).evaluateAll((all) => all.map((link) => link.href));
}
