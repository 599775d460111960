#!/usr/bin/env python3
"""Builds one walkthrough with kaisetsu, Hugo and mdBook, and prints what each took as Markdown.

Needs hugo, mdbook and GNU time on the PATH. docs/measurements.md gives the method.
"""

import argparse
import shutil
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import books
import measure
from measure import Cost

RELEASE_BINARY = Path(__file__).resolve().parents[2] / "target/release/kaisetsu"
# Lets the server finish one rebuild before the next edit.
SETTLE_SECONDS = 2
# On a large site, the next edit then comes while the server is still building.
HURRIED_SECONDS = 0.2


def append(path: Path, text: str) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.write(text)


def cold_builds(versions: dict[str, str], folder: Path, runs: int) -> dict[str, list[Cost]]:
    """The tools take turns, so that a slow moment on the machine falls on all of them."""
    commands = {name: [kaisetsu, "build"] for name, kaisetsu in versions.items()}
    commands |= {"Hugo": ["hugo", "build"], "mdBook": ["mdbook", "build", "--dest-dir", "public"]}
    costs: dict[str, list[Cost]] = {tool: [] for tool in commands}
    for _ in range(runs):
        for tool, command in commands.items():
            book = folder / tool.lower()
            for made in ("public", ".kaisetsu", "resources"):
                shutil.rmtree(book / made, ignore_errors=True)
            costs[tool].append(measure.run(command, book))
    return costs


def rebuild(edited: str, page: str, kaisetsu: str, book: Path) -> Cost:
    word = f"edit{time.time_ns()}"
    append(book / edited, f"\n{word}\n")
    cost = measure.run([kaisetsu, "build"], book)
    if word not in (book / "public" / page).read_text(encoding="utf-8"):
        raise SystemExit(f"the edit of {edited} did not reach {page}")
    return cost


def serve_delays(kaisetsu: str, book: Path, runs: int, pause: float) -> list[float]:
    delays = []
    with measure.serving(kaisetsu, book) as wait_for:
        wait_for("1.html", "Chapter 1")
        time.sleep(SETTLE_SECONDS)
        for _ in range(runs):
            time.sleep(pause)
            word = f"edit{time.time_ns()}"
            start = time.perf_counter()
            append(book / "content/1.md", f"\n{word}\n")
            wait_for("1.html", word)
            delays.append(time.perf_counter() - start)
    return delays


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def report(versions: dict[str, str], folder: Path, runs: int) -> None:
    """`versions` has the path of each kaisetsu by its name, which also names its book's folder."""
    for name in versions.keys() - {"kaisetsu"}:
        shutil.copytree(folder / "kaisetsu", folder / name)
    for name, kaisetsu in versions.items():
        measure.run([kaisetsu, "pin"], folder / name)
    cold = cold_builds(versions, folder, runs)
    hugo_seconds = median(cost.seconds for cost in cold["Hugo"])

    def print_costs(task: str, costs: list[Cost], output: str = "") -> None:
        seconds = median(cost.seconds for cost in costs)
        cpu = f"{median(cost.cpu_seconds for cost in costs):.2f} s"
        memory = f"{max(cost.peak_mib for cost in costs):.0f} MiB"
        print_row(task, f"{seconds:.3f} s", f"{hugo_seconds / seconds:.1f}", cpu, memory, output)

    print_row("Task", "Time", "Times as fast as Hugo", "CPU time", "Peak memory", "Output")
    print_row("---", *["---:"] * 5)
    for tool, costs in cold.items():
        print_costs(f"{tool}, cold", costs, f"{measure.size_mib(folder / tool.lower() / 'public'):.1f} MiB")
    for task, run in (
        ("one chapter edited", partial(rebuild, "content/1.md", "1.html")),
        ("one source edited", partial(rebuild, "code/1.js", "source/code/1.js.html")),
        ("`check`", lambda kaisetsu, book: measure.run([kaisetsu, "check"], book)),
    ):
        # The versions take turns here too.
        rounds = [{name: run(path, folder / name) for name, path in versions.items()} for _ in range(runs)]
        for name in versions:
            print_costs(f"{name}, {task}", [costs[name] for costs in rounds])
    for name, kaisetsu in versions.items():
        book = folder / name
        for task, pause in (("an edit", SETTLE_SECONDS), ("edits in quick succession", HURRIED_SECONDS)):
            delay = median(serve_delays(kaisetsu, book, runs, pause))
            print_row(f"{name}, `serve` shows {task}", f"{delay:.3f} s", *[""] * 4)
        largest = max(page.stat().st_size for page in (book / "public").glob("print*.html"))
        print_row(f"{name}, largest print page", *[""] * 4, f"{largest / 2**20:.1f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, help="a folder of JavaScript")
    parser.add_argument("--pages", type=int, nargs="+", default=[100, 1000], help="default: 100 1000")
    parser.add_argument("--runs", type=int, default=5, help="default: 5")
    parser.add_argument("--kaisetsu", type=Path, default=RELEASE_BINARY, help="default: the release build")
    parser.add_argument("--earlier", type=Path, help="another build of kaisetsu, to measure beside it")
    parser.add_argument("--write", type=Path, metavar="DIR", help="only write the books, to DIR/corpusPAGES")
    options = parser.parse_args()
    binaries = {"kaisetsu": options.kaisetsu, "earlier": options.earlier}
    versions = {name: str(path.resolve()) for name, path in binaries.items() if path}
    for pages in options.pages:
        chapters = books.plan(options.sources, pages)
        lines = sum(chapter.line_count for chapter in chapters)
        print(f"\n{pages:,} pages, {pages * books.EXCERPTS_PER_CHAPTER:,} excerpts, {lines:,} source lines\n")
        if options.write:
            books.write(chapters, options.write / f"corpus{pages}")
            continue
        with tempfile.TemporaryDirectory() as folder:
            books.write(chapters, Path(folder))
            report(versions, Path(folder), options.runs)


if __name__ == "__main__":
    main()
