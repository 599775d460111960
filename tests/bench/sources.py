#!/usr/bin/env python3
"""Times finding quoted code at revisions and after files have moved, and prints the times as Markdown.

Needs git and GNU time on the PATH. docs/measurements.md gives the method.
"""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import books
import measure
from run import RELEASE_BINARY, print_row

REVISIONS = 100
FILES = 10


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def git(folder: Path, *arguments: str) -> None:
    identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.org"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def tutorial(sources: list[books.Chapter], folder: Path, is_from_git: bool) -> None:
    """Each step adds a line to every file, and its chapter quotes them all. On disk a step is a folder."""
    folder.mkdir()
    git(folder, "init")
    for step in range(REVISIONS):
        place = "code" if is_from_git else f"code/{step}"
        fences = []
        for source in sources:
            added = "".join(f"step({number});\n" for number in range(step + 1))
            write(folder / place / f"{source.number}.js", source.code + added)
            section = source.sections[step % len(source.sections)]
            at = f' at=":/Step {step}$"' if is_from_git else ""
            selector = f"{place}/{source.number}.js lines={section.first}-{section.last}{at}"
            fences.append(f"{section.before}\n\n```excerpt {selector}\n```\n")
        write(folder / f"content/{step}.md", f"# Step {step}\n\n" + "\n".join(fences))
        if is_from_git:
            git(folder, "add", "code")
            git(folder, "commit", "--message", f"Step {step}")
    # As in a fresh clone, most versions of a file are then stored as differences.
    git(folder, "gc")


def moved_files(count: int, folder: Path, kaisetsu: str) -> None:
    for number in range(count):
        write(folder / f"old/f{number}.js", f"function f{number}(x) {{\n  return x + {number};\n}}\n")
        write(folder / f"content/{number}.md", f"```excerpt old/f{number}.js symbol=f{number}\n```\n")
    measure.run([kaisetsu, "pin"], folder)
    shutil.move(folder / "old", folder / "new")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, help="a folder of JavaScript")
    parser.add_argument("--runs", type=int, default=5, help="default: 5")
    parser.add_argument("--kaisetsu", type=Path, default=RELEASE_BINARY, help="default: the release build")
    options = parser.parse_args()
    kaisetsu = str(options.kaisetsu.resolve())

    def print_costs(task: str, command: str, folder: Path) -> None:
        costs = [measure.run([kaisetsu, command], folder) for _ in range(options.runs)]
        seconds, cpu = median(it.seconds for it in costs), median(it.cpu_seconds for it in costs)
        print_row(task, f"{seconds:.3f} s", f"{cpu:.2f} s")

    print_row("Task", "Time", "CPU time")
    print_row("---", "---:", "---:")
    with tempfile.TemporaryDirectory() as temporary:
        for origin, is_from_git in (("the disk", False), (f"{REVISIONS} revisions", True)):
            folder = Path(temporary) / origin
            tutorial(books.plan(options.sources, FILES), folder, is_from_git)
            measure.run([kaisetsu, "pin"], folder)
            measure.run([kaisetsu, "build"], folder)
            print_costs(f"Rebuild of {REVISIONS * FILES:,} excerpts from {origin}", "build", folder)
        for count in (200, 2000):
            folder = Path(temporary) / str(count)
            moved_files(count, folder, kaisetsu)
            print_costs(f"`check` after {count:,} files have moved", "check", folder)


if __name__ == "__main__":
    main()
