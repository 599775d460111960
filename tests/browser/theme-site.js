// A small site with one of everything that the theme draws.

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join("\n") + "\n";
const fence = (info, ...body) => ["```" + info, ...body, "```", ""].join("\n");

const CHAPTER = `---
title: The clock
summary: What one tick does.
source: clock.js
references: [tick]
---

Text with a footnote[^n], \`code\`, a [link](b.md) and <kbd>Esc</kbd>.

<a class="button" href="b.md" hidden>Hidden</a>

## Notes

${fence(
  'excerpt clock.js lines=1-3,10-70 mark="step(12)" title="One tick"',
  "- `function tick`: The **first** note, which is long enough to need more room than its one line of code has.",
  "- `// Wide`: Pushed down by the note above.",
  "- `step(20)` .. `step(22)`: Three lines.",
  "- `step(69)`: Far below.",
)}
## Others

${fence("excerpt-diff", "before old.js", "after new.js")}
${fence('js title="Titled" {2}', "const a = 1;", "const b = `two`; // Marked.")}
${fence("sh", "echo plain")}
> [!WARNING]
> An alert.

- [x] Done
- [ ] Not done

| ${lines(9, (number) => `Column${number} |`).replaceAll("\n", " ")}
|${"--:|".repeat(9)}
|${" 1 |".repeat(9)}

[^n]: The footnote.
`;

export const THEME_SITE = {
  "kaisetsu.toml": 'title = "Case"\nsource_pages = true\ntranslations = ["ja"]\n',
  "clock.js": `function tick() {\n  // Wide: ${"速い wide ".repeat(20)}\n${lines(70, (number) => `  step(${number + 2});`)}}\n`,
  "old.js": "same();\nold();\n",
  "new.js": "same();\nfresh();\n",
  "content/a.md": CHAPTER,
  "content/b.md": `# Second\n\n${fence("calc frame-distance")}`,
  "content/ja/b.md": `# 二つ目\n\n${fence("calc frame-distance")}`,
};
