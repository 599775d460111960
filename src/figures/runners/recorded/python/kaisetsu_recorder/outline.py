"""Reads the functions that a traced excerpt shows. Takes a file and the shown lines, and returns their
statements, so that the lines which Python reports can be told as steps."""

from __future__ import annotations

import ast
import dis
import importlib.util
import os
from collections.abc import Iterator
from types import CodeType
from typing import Any, Union

Definition = Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda]
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LOOPS = (ast.For, ast.AsyncFor, ast.While)
# The fields in which a compound statement holds other statements.
BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")


def read_source(path: str) -> str:
    with open(path, "rb") as file:
        return importlib.util.decode_source(file.read())


def first_line(node: Any) -> int:
    """A `case` has no line of its own, and decorators stand above a definition's."""
    node = getattr(node, "pattern", node)
    return int(min(it.lineno for it in [node, *getattr(node, "decorator_list", [])]))


class Statement:
    """A simple statement, or the head of a compound one."""

    def __init__(self, node: Any, shown: set[int]) -> None:
        self.node = node
        is_compound = not isinstance(node, ast.expr)
        self.inner = [it for name in BLOCKS for it in getattr(node, name, [])] if is_compound else []
        heads = [it for it in ast.iter_child_nodes(node) if it not in self.inner] if is_compound else [node]
        parts = [part for head in heads for part in ast.walk(head)]
        self.first = first_line(node)
        self.last: int = node.end_lineno if not self.inner else self.first
        if self.inner:
            self.last = max(
                [getattr(node, "lineno", self.first), *(getattr(it, "end_lineno", 0) for it in parts)]
            )
        body = getattr(node, "body", []) if self.inner else []
        # Empty if the body shares a line with its head, since Python then reports only one of them.
        is_apart = body and first_line(body[0]) > self.last
        self.body = range(first_line(body[0]), body[-1].end_lineno + 1) if is_apart else range(0)
        self.is_shown = not shown.isdisjoint(range(self.first, self.last + 1))
        self.is_short_loop = isinstance(node, LOOPS) and node.end_lineno == self.first
        self.has_comprehension = any(isinstance(part, COMPREHENSIONS) for part in parts)
        self.gives = isinstance(node, ast.expr) or isinstance(node, ast.Return) and node.value is not None
        self.gives = self.gives or any(isinstance(part, (ast.Yield, ast.YieldFrom)) for part in parts)
        self.names = {it.id for it in parts if isinstance(it, ast.Name) and it.lineno in shown}
        if self.is_shown:
            # `except E as error` and the patterns of `case` hold their names as plain text.
            self.names |= {getattr(it, "name", None) or "" for it in [node, *parts]}
        self.targets = list(targets(getattr(node, "targets", [getattr(node, "target", None)])))
        self.assigned = {it.id for it in self.targets if isinstance(it, ast.Name)}


def targets(nodes: list[Any]) -> Iterator[ast.expr]:
    """Each thing that an assignment sets: `a` and `b[0]` for `a, b[0] = pair`."""
    for node in filter(None, nodes):
        if isinstance(node, (ast.Tuple, ast.List)):
            yield from targets(node.elts)
        else:
            yield node.value if isinstance(node, ast.Starred) else node


class Function:
    def __init__(self, node: Definition, shown: set[int], watched: list[str]) -> None:
        self.line = node.lineno
        self.statements: list[Statement] = []
        waiting: list[Any] = [node.body] if isinstance(node, ast.Lambda) else node.body[::-1]
        while waiting:
            statement = Statement(waiting.pop(), shown)
            self.statements.append(statement)
            if not isinstance(statement.node, (*DEFINITIONS, ast.ClassDef)):
                waiting += statement.inner[::-1]
        # Of the statements on one line, the first stands for all.
        self.at: dict[int, Statement] = {}
        for statement in self.statements:
            owner = self.at.setdefault(statement.first, statement)
            owner.gives = owner.gives or statement.gives
            self.at.update({line: owner for line in range(statement.first, statement.last + 1)})
        given = [it for it in ast.walk(node.args) if isinstance(it, ast.arg)]
        self.parameters = {it.arg for it in given}
        self.watched = set(watched)
        # Only these variables are recorded, so that a trace tells nothing of lines that the page leaves out.
        self.names = self.watched.union(*(it.names for it in self.statements))
        self.names |= {it.arg for it in given if it.lineno in shown}


class View:
    """The traced lines of one file."""

    def __init__(self, path: str, view: dict[str, Any]) -> None:
        self.path = os.path.normpath(path)
        self.shown = {line for first, last in view["lines"] for line in range(first, last + 1)}
        self.watched: list[str] = view["watch"]
        self.notebook: str | None = view.get("notebook")
        # By the name and the first line of their code.
        self.functions: dict[tuple[str, int], Function] = {}

    def outline(self) -> dict[str, list[tuple[int, int]]]:
        tree = ast.parse(self.notebook or read_source(self.path), self.path)
        runnable = set(lines_with_code(compile(tree, self.path, "exec", dont_inherit=True)))
        for node in definitions(tree, is_inside=False):
            function = Function(node, self.shown, self.watched)
            if any(it.is_shown for it in function.statements):
                self.functions[getattr(node, "name", "<lambda>"), first_line(node)] = function
        owners = {it for function in self.functions.values() for it in function.at.values() if it.is_shown}
        return {
            "statements": sorted(
                {
                    (it.first, it.last)
                    for it in owners
                    if not runnable.isdisjoint(range(it.first, it.last + 1))
                }
            ),
            "loops": sorted(
                (it.first, it.node.body[-1].end_lineno or 0) for it in owners if isinstance(it.node, LOOPS)
            ),
        }


def definitions(node: ast.AST, is_inside: bool) -> Iterator[Definition]:
    """A lambda inside a function is part of its statement, like a comprehension."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, DEFINITIONS) and not (is_inside and isinstance(child, ast.Lambda)):
            yield child
        yield from definitions(child, is_inside or isinstance(child, DEFINITIONS))


def lines_with_code(code: CodeType) -> Iterator[int]:
    """A docstring or a `global` never runs, so it must not look skipped."""
    yield from (line for _, line in dis.findlinestarts(code) if line)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from lines_with_code(constant)
