// A site whose first chapter has sections several screens long.

const times = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join("");
const filler = times(40, (number) => `Paragraph ${number}, which only takes up room.\n\n`);
const notes = times(6, (number) => `- \`step(${number + 64})\`: ${"A long note. ".repeat(14)}\n`);

const chapter = (first, second) => `# The clock

## ${first}

${filler}
## ${second}

${filler}
The game’s “60 fps cap” is a zebra crossing.

## Code

${filler}
\`\`\`excerpt clock.js
${notes}\`\`\`

<details><summary>More</summary>A folded remark.</details>

## Short

One line.

## Last

Another.
`;

export const LONG_SITE = {
  "kaisetsu.toml": 'title = "Case"\nsource_pages = true\ntranslations = ["ja"]\n',
  "clock.js": `function tick() {\n${times(70, (number) => `  step(${number + 1});\n`)}}\n`,
  "content/a.md": chapter("First", "Second"),
  "content/ja/a.md": chapter("最初", "二番目"),
  "content/b.md": `# All about tick

<a id="across" href="a.md" style="display: block">A link across the page</a>

We call tick, then tick, then tick.

\`\`\`calc frame-distance
\`\`\`
`,
};
