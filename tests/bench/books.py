"""Takes a folder of JavaScript, and writes the same walkthrough of it for kaisetsu, Hugo and mdBook.

Each chapter has prose, a table and six excerpts of a source of its own, and each source gets a page.
"""

import random
from dataclasses import dataclass
from pathlib import Path

EXCERPTS_PER_CHAPTER = 6
SOURCE_LINES = range(100, 1501)
TABLE = "| Refresh | Drawn |\n|---|---|\n| 120 | 60 |\n"
VOCABULARY = (
    "step timer input draw shader texture light mesh normal bounds cache queue "
    "an and by from while once until every holds skips copies compares grows"
)

# The least that gives Hugo a contents list, an outline and numbered, classed excerpts.
HUGO_SETUP = {
    "hugo.toml": """title = "Benchmark"
baseURL = "/"
disableKinds = ["rss", "taxonomy", "term"]
markup.highlight = { lineNumbersInTable = false, noClasses = false }
""",
    "layouts/baseof.html": """<!doctype html><title>{{ .Title }}</title>
{{ partialCached "contents.html" . }}<main>{{ block "body" . }}{{ end }}</main>""",
    "layouts/_partials/contents.html": """<nav>{{ range where site.RegularPages "Section" "" -}}
<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}</nav>""",
    "layouts/list.html": '{{ define "body" }}{{ .Content }}{{ end }}',
    "layouts/single.html": '{{ define "body" }}{{ .TableOfContents }}{{ .Content }}{{ end }}',
    "layouts/_shortcodes/quote.html": """{{ $from := .Get "from" -}}
{{ $lines := split (readFile (.Get "file")) "\\n" | first (.Get "to") | after (sub $from 1) -}}
{{ highlight (delimit $lines "\\n") "js" (dict "lineNos" true "lineNoStart" $from) }}""",
}


@dataclass
class Section:
    before: str
    first: int
    last: int
    after: str


@dataclass
class Chapter:
    number: int
    code: str
    sections: list[Section]

    @property
    def source(self) -> str:
        return f"code/{self.number}.js"

    @property
    def line_count(self) -> int:
        return self.code.count("\n")

    def markdown(self, heading: str, excerpt: str) -> str:
        """`excerpt` is the tool's syntax, with FILE, FIRST and LAST to be filled in."""
        parts = [heading]
        for index, section in enumerate(self.sections):
            quoted = excerpt.replace("FILE", self.source)
            quoted = quoted.replace("FIRST", str(section.first)).replace("LAST", str(section.last))
            parts += [f"## Part {index + 1}", section.before, quoted, section.after]
        return "\n\n".join([*parts, TABLE])


def plan(folder: Path, count: int) -> list[Chapter]:
    """When the sources run out they are used again, each time with another last line."""
    rng = random.Random(1)
    sources = [path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.js"))]
    sources = [code for code in sources if code.count("\n") in SOURCE_LINES]
    if not sources:
        raise SystemExit(f"{folder} has no JavaScript file of 100 to 1,500 lines")
    rng.shuffle(sources)

    def paragraph() -> str:
        return " ".join(rng.choices(VOCABULARY.split(), k=90)).capitalize() + ", in `code` or **bold**."

    def section(line_count: int) -> Section:
        first = rng.randint(1, line_count - 41)
        return Section(paragraph(), first, first + rng.randint(15, 40), paragraph())

    chapters = []
    for number in range(count):
        code = f"{sources[number % len(sources)]}\nconst chapter{number} = {number};\n"
        sections = [section(code.count("\n")) for _ in range(EXCERPTS_PER_CHAPTER)]
        chapters.append(Chapter(number, code, sections))
    return chapters


def summary(chapters: list[Chapter]) -> str:
    return "# Summary\n\n" + "".join(f"- [Chapter {c.number}]({c.number}.md)\n" for c in chapters)


def for_kaisetsu(chapters: list[Chapter]) -> dict[str, str]:
    files = {
        "kaisetsu.toml": 'title = "Benchmark"\nsource_pages = true\nsearch = true\n',
        "content/SUMMARY.md": summary(chapters),
    }
    for chapter in chapters:
        excerpt = "```excerpt FILE lines=FIRST-LAST\n```"
        files[f"content/{chapter.number}.md"] = chapter.markdown(f"# Chapter {chapter.number}", excerpt)
    return files


def for_hugo(chapters: list[Chapter]) -> dict[str, str]:
    files = dict(HUGO_SETUP)
    for chapter in chapters:
        heading = f"---\ntitle: Chapter {chapter.number}\n---"
        excerpt = '{{< quote file="FILE" from=FIRST to=LAST >}}'
        whole = f'{{{{< quote file="{chapter.source}" from=1 to={chapter.line_count} >}}}}'
        files[f"content/{chapter.number}.md"] = chapter.markdown(heading, excerpt)
        files[f"content/source/{chapter.number}.md"] = f"---\ntitle: {chapter.source}\n---\n{whole}\n"
    return files


def for_mdbook(chapters: list[Chapter]) -> dict[str, str]:
    files = {"book.toml": '[book]\ntitle = "Benchmark"\n', "src/SUMMARY.md": summary(chapters)}
    for chapter in chapters:
        excerpt = "```js\n{{#include ../FILE:FIRST:LAST}}\n```"
        files[f"src/{chapter.number}.md"] = chapter.markdown(f"# Chapter {chapter.number}", excerpt)
        files[f"src/source/{chapter.number}.md"] = f"```js\n{{{{#include ../../{chapter.source}}}}}\n```\n"
        files["src/SUMMARY.md"] += f"- [{chapter.source}](source/{chapter.number}.md)\n"
    return files


def write(chapters: list[Chapter], folder: Path) -> None:
    """Makes the folders kaisetsu, hugo and mdbook."""
    sources = {chapter.source: chapter.code for chapter in chapters}
    for tool, book in {"kaisetsu": for_kaisetsu, "hugo": for_hugo, "mdbook": for_mdbook}.items():
        for name, text in (sources | book(chapters)).items():
            path = folder / tool / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
