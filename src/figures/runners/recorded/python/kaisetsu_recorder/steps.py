"""Records the steps of one call with `sys.settrace`. Takes the views, and returns for each the list of events
that `calc/src/trace` reads. The author's code runs unchanged."""

from __future__ import annotations

import ast
import dis
import inspect
import os
import sys
from types import FrameType
from typing import Any

from .answers import to_json
from .outline import Function, Statement, View
from .project import Project
from .shown import Copier
from .sides import item_path, sides

MOST_STEPS = 5000
MOST_CHARACTERS = 1_000_000
# A frame that ends at another instruction was left by an exception.
ENDINGS = {"RETURN_VALUE", "RETURN_CONST", "YIELD_VALUE", "RESUME"}


class Trace:
    """The events of one view."""

    def __init__(self, view: View, copier: Copier) -> None:
        self.view = view
        self.copier = copier
        self.events: list[object] = []
        self.steps = 0
        self.size = 0
        self.is_cut = False

    def cut(self) -> None:
        if not self.is_cut:
            self.is_cut = True
            self.events.append(["cut"])


class Run:
    """One frame of a traced function. A generator keeps it from one `yield` to the next."""

    def __init__(self, trace: Trace, function: Function) -> None:
        self.trace = trace
        self.function = function
        self.statement: Statement | None = None
        self.offset = -1
        # The JSON of each variable when it was last looked at.
        self.known: dict[str, str] = {}
        self.sides: list[object] = []
        self.items: list[list[object]] = []
        self.error: BaseException | None = None
        self.has_failed = False
        self.opened_at = 0

    def changes(self, frame: FrameType, assigned: set[str]) -> dict[str, object]:
        own, changed = frame.f_locals, {}
        names = [name for name in own if name in self.function.names]
        names += [it for it in frame.f_code.co_names if it in self.function.names and it not in names]
        for name in names:
            scope = own if name in own else frame.f_globals
            if name in scope:
                copy = self.trace.copier.copy(scope[name])
                text = to_json(copy)
                if self.known.get(name) != text or name in assigned:
                    self.known[name], changed[name] = text, copy
                    self.trace.size += len(text)
        return changed

    def open(self, frame: FrameType) -> None:
        function, events = self.function, self.trace.events
        self.known, self.has_failed, self.opened_at = {}, False, len(events)
        values, own = self.changes(frame, set()), frame.f_code.co_varnames + frame.f_code.co_cellvars
        given = {name: value for name, value in values.items() if name in function.parameters}
        seen = {
            name: it
            for name, it in values.items()
            if name not in given and (name in own or name in function.watched)
        }
        events += [["call", frame.f_code.co_name, function.line], given]
        events += [["seen", seen]] if seen else []

    def end_statement(self, frame: FrameType, next_line: int) -> None:
        """Says what the statement that has just run did. `next_line` is 0 if the frame ends or pauses."""
        statement, events = self.statement, self.trace.events
        if statement is None:
            return
        node, has_entered = statement.node, next_line in statement.body
        is_loop = isinstance(node, (ast.For, ast.AsyncFor))
        is_pausing = statement.gives and not next_line
        has_assigned = has_entered if is_loop else not self.has_failed and not is_pausing
        before = set(self.known)
        assigned = statement.assigned if has_assigned else set()
        items = self.items if has_assigned else []
        changed = self.changes(frame, assigned | {str(path[0]) for path in items})
        if not statement.is_shown:
            watched = {name: value for name, value in changed.items() if name in self.function.watched}
            events += [["seen", watched]] if watched else []
            return
        if isinstance(node, (ast.If, ast.While)) and statement.body and not self.has_failed:
            events += [] if isinstance(node.test, ast.Constant) else [["test", has_entered, *self.sides]]
        if not isinstance(node, ast.AugAssign):
            events += [
                ["wrote", name]
                for name, it in changed.items()
                if name in assigned and isinstance(it, (list, dict))
            ]
        events += [["wrote", *path] for path in items if path[0] in changed]
        events += [changed] if changed else []
        if gone := sorted(
            name for name in before if name not in frame.f_locals and name not in frame.f_globals
        ):
            events.append(["drop", *gone])
            for name in gone:
                del self.known[name]

    def line(self, frame: FrameType) -> None:
        statement, last, trace = self.function.at.get(frame.f_lineno), self.statement, self.trace
        has_gone_back, self.offset = frame.f_lasti <= self.offset, frame.f_lasti
        if statement is None:
            return
        # Python reports each line of a long statement, and each turn of a comprehension. Only a loop runs one
        # statement twice in a row.
        is_again = (has_gone_back or statement.is_short_loop) and not statement.has_comprehension
        if statement is last and not is_again:
            return
        # It also reports a `with` once more, on leaving it.
        if last and isinstance(statement.node, (ast.With, ast.AsyncWith)) and last.first in statement.body:
            return
        self.end_statement(frame, statement.first)
        self.statement, self.has_failed, self.sides = statement, False, []
        if trace.steps >= MOST_STEPS or trace.size > MOST_CHARACTERS:
            trace.cut()
            return
        trace.steps += 1
        trace.events.append(statement.first)
        self.items = [path for target in statement.targets if (path := item_path(target, frame))]
        if isinstance(statement.node, (ast.If, ast.While)) and (found := sides(statement.node.test, frame)):
            self.sides = [trace.copier.copy(found[0]), found[1], trace.copier.copy(found[2])]

    def close(self, frame: FrameType, value: object) -> None:
        events, statement = self.trace.events, self.statement
        if isinstance(self.error, GeneratorExit) and len(events) <= self.opened_at + 3 and self.has_failed:
            # Python has closed a generator that nobody finished, and none of its lines ran.
            del events[self.opened_at :]
            return
        self.end_statement(frame, 0)
        has_ended = dis.opname[frame.f_code.co_code[frame.f_lasti]] in ENDINGS
        is_paused = (
            frame.f_code.co_flags & inspect.CO_GENERATOR
            and self.has_failed
            and not isinstance(self.error, StopIteration)
        )
        if self.error and value is None and (not has_ended or is_paused):
            texts = [it for it in self.error.args if isinstance(it, str)][:1]
            is_shown = statement and statement.is_shown
            events.append(["throw", ": ".join([type(self.error).__name__, *(texts if is_shown else [])])])
        elif statement and statement.is_shown and (statement.gives or value is not None):
            events.append(["return", self.trace.copier.copy(value)])
        else:
            events.append(["return"])

    def __call__(self, frame: FrameType, event: str, argument: Any) -> Run | None:
        if self.trace.is_cut:
            frame.f_trace_lines = False
            return None
        try:
            if event == "call":
                self.open(frame)
            elif event == "line":
                self.line(frame)
            elif event == "exception":
                self.error, self.has_failed = argument[1], True
            elif event == "return":
                self.close(frame, argument)
        except RecursionError:
            # Looking needs more stack than the code does, and must not be what makes it fail.
            self.trace.cut()
        return self


class Tracer:
    """Records while it is entered."""

    def __init__(self, views: list[View], project: Project) -> None:
        self.traces = [Trace(view, Copier(project)) for view in views]
        self.by_file: dict[str, Trace | None] = {}

    def __enter__(self) -> None:
        if self.traces:
            sys.settrace(self.called)

    def __exit__(self, *_: object) -> None:
        sys.settrace(None)

    def called(self, frame: FrameType, event: str, argument: object) -> Run | None:
        code = frame.f_code
        if code.co_filename not in self.by_file:
            path = os.path.abspath(code.co_filename)
            self.by_file[code.co_filename] = next((it for it in self.traces if it.view.path == path), None)
        trace = self.by_file[code.co_filename]
        function = trace and trace.view.functions.get((code.co_name, code.co_firstlineno))
        if not trace or not function:
            return None
        if all(it.is_cut for it in self.traces):
            sys.settrace(None)
        run = frame.f_trace if isinstance(frame.f_trace, Run) else Run(trace, function)
        return run(frame, event, argument)
