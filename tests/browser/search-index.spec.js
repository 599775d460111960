// The index against brute force: it loses nothing, adds nothing and is loaded only in part.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, repository, test } from "./harness/index.js";
import { search, urlsOfResults } from "./search-dialog.js";

/** Returns a function that gives whole numbers below a bound, the same ones in every run. */
function seededRandom() {
  let state = 1;
  return (bound) => (state = (state * 48271) % 2147483647) % bound;
}

/** Chapters of three sections whose words are made of the syllables given. */
function randomBook(syllables, space, pageCount, wordsPerSection) {
  const random = seededRandom();
  const word = () =>
    Array.from({ length: 1 + random(4) }, () => syllables[random(syllables.length)]).join("");
  const files = {};
  const sections = [];
  for (let page = 0; page < pageCount; page++) {
    const texts = [0, 1, 2].map(() => Array.from({ length: wordsPerSection }, word).join(space));
    files[`content/p${page}.md`] =
      `# ${page}\n\n${texts.map((text, at) => `## ${at} {#s${at}}\n\n${text}\n\n`).join("")}`;
    sections.push(...texts.map((text, at) => ({ url: `p${page}.html#s${at}`, text })));
  }
  return { files, sections };
}

async function allResults(page, query) {
  await search(page, query);
  const more = page.locator(".search-more");
  while (await more.isVisible()) {
    await more.dispatchEvent("click");
    await expect(page.locator("[data-search-results]")).not.toHaveAttribute("aria-busy");
  }
  return urlsOfResults(page);
}

const ENGLISH = "fra me Loop ti CK re sum e st ep dt ca p ra te un der ov er ly".split(" ");
const JAPANESE =
  "時間 時 間隔 フレーム ﾌﾚｰﾑ レート の を 描画 画面 停止 する ＤＴ dt 𠮷 、 ループ 秒 再開 し".split(" ");

for (const [language, syllables, space] of [
  ["English", ENGLISH, " "],
  ["Japanese", JAPANESE, ""],
]) {
  test(`results in ${language} are those of a substring search`, async ({ page, buildSite }) => {
    const { files, sections } = randomBook(syllables, space, 60, 25);
    const root = await buildSite(files).serve();
    await page.goto(`${root}p0.html`);
    await page.keyboard.press("/");

    const plain = (text) => text.normalize("NFKC").toLowerCase();
    const random = seededRandom();
    const piece = () => {
      const characters = [...sections[random(sections.length)].text];
      const start = random(characters.length - 12);
      return characters.slice(start, start + 2 + random(10)).join("");
    };
    const queries = [
      syllables[0][0],
      ...Array.from({ length: 24 }, (_, at) => (at % 3 ? piece() : `${piece()} ${piece()}`)),
    ];
    let total = 0;
    for (const query of queries) {
      const words = plain(query).trim().split(/ +/);
      const expected = sections.filter(({ text }) => words.every((word) => plain(text).includes(word)));
      expect((await allResults(page, query)).sort(), query).toEqual(
        expected.map(({ url }) => root + url).sort(),
      );
      total += expected.length;
    }
    expect(total).toBeGreaterThan(queries.length * 5);
  });
}

test("the builder and the browser fold every character alike", async ({ page, buildSite }) => {
  const everything = Array.from({ length: 0x1ff80 }, (_, at) => String.fromCodePoint(0x80 + at));
  // Newer characters would depend on which release of Unicode each side knows.
  const changing = everything.filter((each) =>
    /\p{Changes_When_NFKC_Casefolded}|\p{Changes_When_Casemapped}/u.test(each),
  );
  // Put a different kanji before each character, so that no two characters share a gram.
  const words = changing
    .filter((each) => /\p{Assigned}/u.test(each))
    .map((each, at) => String.fromCodePoint(0x4e00 + at) + each);
  const site = buildSite({ "content/a.md": `# A\n\n\`\`\`\n${words.join("\n")}\n\`\`\`\n` });
  await page.route("**/modules/*", (route) =>
    route.fulfill({ path: join(repository, "static/js/search", route.request().url().split("/").at(-1)) }),
  );
  await page.goto(`${await site.serve()}a.html`);
  const lost = await page.evaluate(
    async (words) => {
      const { wordsOf } = await import("/modules/fold.js");
      const { IndexFiles } = await import("/modules/index-files.js");
      const files = new IndexFiles("search-index/entry.js");
      const pages = await Promise.all(words.map((word) => files.candidates(wordsOf(word))));
      return words.filter((_, at) => pages[at].length === 0);
    },
    [...words, "一b"],
  );
  expect(words.length).toBeGreaterThan(5000);
  expect(lost).toEqual(["一b"]);
});

test("a first query loads a small part of a large index, and an edit changes little of it", async ({
  page,
  buildSite,
}) => {
  const { files } = randomBook(ENGLISH, " ", 300, 150);
  const site = buildSite(files);
  const folder = join(site.output, "search-index");
  const size = (names) => names.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  const loaded = [];
  page.on("request", (request) => {
    if (request.url().includes("search-index")) loaded.push(basename(new URL(request.url()).pathname));
  });
  await page.goto(`${await site.serve()}p0.html`);
  await page.keyboard.press("/");
  expect(await search(page, "frame")).not.toEqual([]);
  const before = readdirSync(folder);
  expect(size(loaded)).toBeLessThan(size(before) / 10);

  const otherPage = () => readFileSync(join(site.output, "p1.html"), "utf8");
  const otherPageBefore = otherPage();
  site.write({ "content/p7.md": `${files["content/p7.md"]}Jazz\n` }).build();
  // The page's text, and at most a shard for each of the word's nine grams.
  expect(readdirSync(folder).filter((name) => !before.includes(name)).length).toBeLessThanOrEqual(10);
  expect(otherPage()).toBe(otherPageBefore);
  await page.reload();
  await page.keyboard.press("/");
  expect(await search(page, "jazz")).toHaveLength(1);
});
