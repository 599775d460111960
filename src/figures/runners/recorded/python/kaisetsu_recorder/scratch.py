"""Keeps the code from changing the author's folders. What it writes there goes to a temporary folder, from
which it can read it back. What a call wrote is gone before the next one."""

from __future__ import annotations

import builtins
import contextlib
import importlib
import io
import os
import shutil
import stat
import sys
from collections.abc import Callable
from typing import Any

from .project import Project

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# Changes that are refused for a file of the project, with the index of each argument that is changed. The
# index after those is that of the folder which a relative path starts from.
CHANGES = {
    "os.remove": ([0], 1),
    "os.rmdir": ([0], 1),
    "os.rename": ([0, 1], 2),
    "os.mkdir": ([0], 2),
    "os.link": ([1], 3),
    "os.symlink": ([1], 2),
    "os.truncate": ([0], None),
    "shutil.rmtree": ([0], None),
}
real_stat, real_mkdir = os.stat, os.mkdir


def exists(path: str) -> bool:
    try:
        real_stat(path)
    except (OSError, ValueError):
        return False
    return True


def make_folders(path: str) -> None:
    if not exists(path):
        make_folders(os.path.dirname(path))
        real_mkdir(path)


class Scratch:
    def __init__(self, project: Project, folder: str) -> None:
        self.project = project
        self.calls = os.path.join(folder, "call")
        # What loading wrote, and then also what this call wrote. Writing goes to the last.
        self.layers = [os.path.join(folder, "loading")]

    def start_calls(self) -> None:
        self.layers.append(self.calls)

    def forget_call(self) -> None:
        if exists(self.calls):
            # `rmtree` opens folders by their bare names, which would pass for files of the project.
            for folder, _, files in os.walk(self.calls, topdown=False):
                for name in files:
                    os.remove(os.path.join(folder, name))
                os.rmdir(folder)

    def unmoved(self, message: str) -> str:
        for layer in self.layers:
            message = message.replace(layer, self.project.top)
        return message

    def route(self, path: Any, writes: bool) -> Any:
        """Where a path really leads."""
        if not (writes or any(map(exists, self.layers))) or not self.project.name_of(path):
            return path
        whole = os.path.abspath(os.fsdecode(path))
        copies = [layer + whole[len(self.project.top) :] for layer in self.layers]
        # A folder of the project stays itself, although a layer has one of that name too.
        if exists(whole) and stat.S_ISDIR(real_stat(whole).st_mode):
            return path
        current = next(filter(exists, reversed(copies)), whole)
        if not writes or current == copies[-1]:
            return path if current == whole else current
        if any(exists(os.path.dirname(place)) for place in [whole, *copies]):
            make_folders(os.path.dirname(copies[-1]))
        if os.path.isdir(current):
            make_folders(copies[-1])
        elif exists(current):
            with io.FileIO(current) as old, io.FileIO(copies[-1], "w") as new:
                shutil.copyfileobj(old, new)
        return copies[-1]

    def redirect_writes(self) -> None:
        def opens_to_write(mode: str = "r", *_: object, **__: object) -> bool:
            return not set(mode).isdisjoint("wax+")

        builtins.open = io.open = Routed(self, io.open, opens_to_write)
        os.open = Routed(self, os.open, lambda flags, *_, **__: flags & WRITING)
        os.mkdir = Routed(self, os.mkdir, lambda *_, **__: True)
        for name in ("stat", "lstat", "remove", "unlink", "rmdir", "listdir", "chmod", "utime"):
            setattr(os, name, Routed(self, getattr(os, name), lambda *_, **__: False))
        # SQLite opens its files from C. Some builds of Python lack it.
        with contextlib.suppress(ImportError):
            sqlite = importlib.import_module("_sqlite3")
            vars(sqlite)["connect"] = Routed(self, sqlite.connect, lambda *_, **__: True)

        def moving(move: Callable[..., None]) -> Callable[..., None]:
            return lambda old, new, **options: move(self.route(old, False), self.route(new, True), **options)

        os.rename, os.replace = moving(os.rename), moving(os.replace)
        sys.addaudithook(self.refuse)

    def refuse(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Stops a change that was not redirected, such as deleting one of the author's files."""
        if event == "open":
            changed = arguments[:1] if arguments[2] & WRITING else ()
        elif event in CHANGES:
            indexes, folder = CHANGES[event]
            starts_elsewhere = folder is not None and arguments[folder] not in (None, -1)
            changed = () if starts_elsewhere else tuple(arguments[index] for index in indexes)
        else:
            return
        for name in filter(None, map(self.project.name_of, changed)):
            # `makedirs` and the like try first, and look afterwards.
            if event != "os.mkdir" or not exists(os.path.join(self.project.root, name)):
                raise PermissionError(f"a figure's code may not change `{name}`")


class Routed:
    """A function of a path, with the path redirected. Like a built-in one, it does not become a method."""

    def __init__(self, scratch: Scratch, function: Callable[..., Any], writes: Callable[..., object]) -> None:
        self.scratch = scratch
        self.__wrapped__ = function
        self.__name__ = function.__name__
        self.writes = writes

    def __call__(self, *arguments: object, **options: object) -> Any:
        for key in ("file", "path", "database"):
            if not arguments and key in options:
                arguments = (options.pop(key),)
        if arguments and options.get("dir_fd") is None:
            if self.__name__ == "stat":
                # Python announces no event for it, and `exists` and `isfile` rest on it.
                self.scratch.project.note_look(arguments[0])
            writes = bool(self.writes(*arguments[1:], **options))
            arguments = (self.scratch.route(arguments[0], writes), *arguments[1:])
        return self.__wrapped__(*arguments, **options)
