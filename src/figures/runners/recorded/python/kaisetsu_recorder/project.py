"""Tells the author's project from what is installed. Notes the files and packages that the code uses."""

from __future__ import annotations

import contextlib
import os
import re
import sys
import traceback
from collections.abc import Iterable, Iterator
from typing import Any

PACKAGE_FOLDERS = {"site-packages", "dist-packages"}
NOT_PROJECT = PACKAGE_FOLDERS | {".venv", ".git", "__pycache__"}
# Not paths: a name such as `<run>`, and SQLite's words for a database in memory or at a URI.
NO_PATH = re.compile(r"$|<|:memory:|file:")


def is_below(path: str, folder: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(os.path.join(folder, "")))


class Project:
    def __init__(self, root: str, top: str) -> None:
        """Names start at `root`, which is `source_root`. `top` holds it, and is the whole project."""
        self.root = root
        self.top = top
        # Python itself, or the temporary folder, may lie inside the project.
        others = (sys.prefix, sys.base_prefix, os.path.dirname(os.path.dirname(__file__)))
        self.apart = [path for path in map(os.path.realpath, others) if not is_below(top, path)]
        self.known_modules = set(sys.modules)
        self.known_files: set[str] = set()
        self.new_files: list[str] = []

    def name_of(self, path: object) -> str | None:
        """The path from `root`, with `/`, if it is in the project."""
        if not isinstance(path, (str, bytes, os.PathLike)) or NO_PATH.match(os.fsdecode(path)):
            return None
        whole = os.path.abspath(os.fsdecode(path))
        if not is_below(whole, self.top) or any(is_below(whole, folder) for folder in self.apart):
            return None
        if not NOT_PROJECT.isdisjoint(whole[len(self.top) :].split(os.sep)):
            return None
        return os.path.relpath(whole, self.root).replace(os.sep, "/")

    def note(self, path: object, ending: str = "") -> None:
        """A folder's list of names has the ending `/`."""
        name = self.name_of(path)
        if name and name + ending not in self.known_files:
            self.known_files.add(name + ending)
            self.new_files.append(name + ending)

    def note_look(self, path: object, ending: str = "") -> None:
        """Notes what the code tests for or lists. An import looks everywhere, and does not count."""
        for frame, _ in traceback.walk_stack(sys._getframe()) if self.name_of(path) else ():
            if "importlib" in str(frame.f_globals.get("__name__")):
                return
            if self.name_of(frame.f_globals.get("__file__")):
                return self.note(path, ending)

    def watch(self) -> None:
        """Importing a file opens it too. A file that is missing counts, since it would matter if it came."""

        def audit(event: str, arguments: tuple[Any, ...]) -> None:
            if event == "open":
                self.note(arguments[0])
            elif event == "sqlite3.connect":
                self.note(os.fsdecode(arguments[0]).removeprefix("file:").partition("?")[0])
            elif event in ("os.listdir", "os.scandir"):
                self.note_look(arguments[0] or ".", "/")

        sys.addaudithook(audit)

    def defines(self, kind: type) -> bool:
        """Whether a class is the author's. One from a notebook or from `run` has no file."""
        module = sys.modules.get(kind.__module__)
        return self.name_of(getattr(module, "__file__", None)) is not None

    def installed(self, modules: Iterable[str]) -> list[str]:
        files = ((name, getattr(sys.modules[name], "__file__", None)) for name in modules)
        return [name for name, file in files if isinstance(file, str) and not self.name_of(file)]

    def news(self) -> list[tuple[str, object]]:
        """What the code has used since the last time."""
        news: list[tuple[str, object]] = [("file", name) for name in self.new_files]
        self.new_files = []
        if len(sys.modules) != len(self.known_modules):
            modules = [name for name in list(sys.modules) if name not in self.known_modules]
            self.known_modules = set(sys.modules)
            files = (getattr(sys.modules[name], "__dict__", {}).get("__file__") for name in modules)
            places = {place for file in files if isinstance(file, str) for place in installed_at(file)}
            news += [("package", package) for place in sorted(places) for package in packages(*place)]
        return news


def installed_at(file: str) -> Iterator[tuple[str, str]]:
    """The `site-packages` that holds a file, and the name of what is directly inside it."""
    parts = file.split(os.sep)
    for index, part in enumerate(parts[:-1]):
        if part in PACKAGE_FOLDERS:
            yield os.sep.join(parts[: index + 1]), parts[index + 1]


def packages(folder: str, entry: str) -> list[str]:
    """Such as `numpy 2.1.0`. `importlib.metadata` would read every package that is installed."""
    records = (re.fullmatch(r"([^-]+)-([^-]+).*\.(?:dist|egg)-info", name) for name in os.listdir(folder))
    found = [record for record in records if record]

    def lists_entry(record: str) -> bool:
        with contextlib.suppress(OSError), open(os.path.join(folder, record, "RECORD"), "rb") as file:
            return any(line.startswith((f"{entry}/".encode(), f"{entry},".encode())) for line in file)
        return False

    named = [record for record in found if record[1].lower() == entry.split(".")[0].lower()]
    return [f"{record[1]} {record[2]}" for record in named or (it for it in found if lists_entry(it[0]))]
