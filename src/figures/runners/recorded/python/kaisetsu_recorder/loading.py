"""Imports the author's file as their own program would. Takes the job, and returns the function to call."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import os
import sys
from collections.abc import Callable
from importlib.machinery import PathFinder, SourceFileLoader
from types import CodeType, FunctionType, ModuleType
from typing import Any

from .outline import read_source
from .project import Project, is_below


def load(job: dict[str, Any], project: Project) -> Callable[..., object]:
    path = os.path.normpath(os.path.join(project.root, job["file"]))
    sys.argv = [path]
    ignore_bytecode(project)
    module = import_file(path, project, job.get("notebook"))
    if "run" in job:
        function: object = eval(compile(f"({job['run']}\n)", "<run>", "eval"), vars(module))
    else:
        *owners, name = job["symbol"].split(".")
        owner = functools.reduce(getattr, owners, module)
        function = getattr(owner, name)
        if isinstance(owner, type) and isinstance(vars(owner).get(name), (FunctionType, property)):
            example = f"lambda n: {owner.__name__}(n).{name}()"
            raise TypeError(f'`{name}` needs an object: make one with `run`, as in `run = "{example}"`')
    if not callable(function):
        raise TypeError(f"it is a value of the type `{type(function).__name__}`, and not a function")
    return function


def ignore_bytecode(project: Project) -> None:
    """Python trusts a `.pyc` whose source has the same size and second, and so may run old code."""
    sys.dont_write_bytecode = True
    get_code = SourceFileLoader.get_code

    def from_source(loader: SourceFileLoader, fullname: str) -> CodeType | None:
        if project.name_of(loader.path):
            return compile(loader.get_data(loader.path), loader.path, "exec", dont_inherit=True)
        return get_code(loader, fullname)

    SourceFileLoader.get_code = from_source  # type: ignore[method-assign, assignment]


def is_package(folder: str) -> bool:
    return os.path.basename(folder).isidentifier() and os.path.isfile(os.path.join(folder, "__init__.py"))


def import_root(path: str, project: Project) -> str:
    """The folder that the file's dotted name starts from."""
    folders = [os.path.dirname(path)]
    while os.path.basename(folders[-1]).isidentifier() and is_below(folders[-1], project.top):
        folders.append(os.path.dirname(folders[-1]))
    # A package needs no `__init__.py`. Then only its relative imports show how deep the file lies.
    words = (line.split() for line in read_source(path).splitlines())
    dots = (len(it[1]) - len(it[1].lstrip(".")) for it in words if it[:1] == ["from"] and "import" in it[2:3])
    depths = [index + 1 for index, folder in enumerate(folders[:-1]) if is_package(folder)]
    root = folders[min(max([0, *dots, *depths]), len(folders) - 1)]
    while is_package(root):
        root = os.path.dirname(root)
    return root


def set_search_path(root: str, path: str, project: Project) -> None:
    """`root` comes first, and then each other folder from the file up to `source_root`."""
    folders, folder = [], os.path.dirname(path)
    while is_below(folder, project.root) and folder not in folders:
        folders.append(folder)
        folder = os.path.dirname(folder)
    # A file inside a package, such as its `types.py`, must not hide a module of the standard library.
    inside = [it for it in folders if it != root and is_below(it, root)]
    first = [root, *(it for it in folders if it != root and it not in inside)]
    source = os.path.join(project.root, "src")
    sys.path[:] = [*first, *sys.path[1:], *inside, source]
    # This recorder has imported some of the standard library. The author's own `bisect.py` still wins.
    for name in {name.partition(".")[0] for name in sys.modules} - set(sys.builtin_module_names):
        spec = PathFinder.find_spec(name, first) if name != "__main__" else None
        if spec and project.name_of(spec.origin):
            for loaded in [it for it in sys.modules if it.partition(".")[0] == name]:
                del sys.modules[loaded]


def import_file(path: str, project: Project, notebook: str | None) -> ModuleType:
    root = os.path.dirname(path) if notebook is not None else import_root(path, project)
    set_search_path(root, path, project)
    parts = os.path.splitext(os.path.relpath(path, root))[0].split(os.sep)
    name = ".".join(parts[:-1] if parts[1:] and parts[-1] == "__init__" else parts)
    if len(parts) > 1:
        package = importlib.import_module(".".join(parts[:-1]))
        if not any(os.path.samefile(it, os.path.dirname(path)) for it in getattr(package, "__path__", [])):
            raise ImportError(f"another package that is called `{parts[0]}` hides this one")
        if name in sys.modules:
            return sys.modules[name]
    # By its path, since a script's name need not be a module's.
    loader = SourceFileLoader(name, path)
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if notebook is None:
        loader.exec_module(module)
    else:
        exec(compile(notebook, path, "exec", dont_inherit=True), vars(module))
    if "." in name:
        vars(sys.modules[name.rpartition(".")[0]]).setdefault(parts[-1], module)
    return module
