"""Answers questions about one function. Reads a job, then one JSON list of arguments a line.

Each line that it prints is a word, a tab and JSON, which `python/mod.rs` reads:

    python, package, file    what the answers depend on
    outline                  for each view: its statements and loops
    trace                    for each view: the steps of the next answer
    answer, error            one for each question, in order
    unloaded, endless        why there are no more answers
"""

from __future__ import annotations

import contextlib
import gc
import importlib
import json
import os
import re
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from . import answers, loading
from .outline import View
from .project import Project
from .purity import is_pure
from .scratch import Scratch
from .steps import Tracer

# A forked call ends with this status once it has replied. Code that ends the process itself gives another.
REPLIED = 73
LONGEST_MESSAGE = 300


class Session:
    def __init__(self, job: dict[str, Any], output: int) -> None:
        self.job = job
        self.output = output
        self.project = Project(job["root"], job["project"])
        self.scratch = Scratch(self.project, job["scratch"])
        self.views = [View(os.path.join(job["root"], view["file"]), view) for view in job["views"]]
        self.preloads = os.path.join(job["scratch"], "preloads")

    def say(self, *lines: tuple[str, object]) -> None:
        text = "".join(f"{word}\t{answers.to_json(value)}\n" for word, value in lines)
        data = text.encode("utf-8", "replace")
        while data:
            data = data[os.write(self.output, data) :]

    def failure(self, message: str, frames: list[tuple[FrameType, int]]) -> dict[str, object]:
        """Places a message at the innermost line of the project. It is the same on every machine."""
        message = re.sub(r" at 0x[0-9a-fA-F]+", "", self.scratch.unmoved(message))
        message = " ".join(message.replace(self.project.root + os.sep, "").split())
        failure: dict[str, object] = {"message": message[:LONGEST_MESSAGE]}
        for frame, line in frames:
            if name := self.project.name_of(frame.f_code.co_filename):
                failure.update(file=name, line=line or frame.f_code.co_firstlineno)
        return failure

    def raised(self, error: BaseException) -> dict[str, object]:
        failure = self.failure(answers.describe(error), list(traceback.walk_tb(error.__traceback__)))
        if isinstance(error, SyntaxError) and (name := self.project.name_of(error.filename or "<>")):
            failure.update(file=name, line=error.lineno or 1)
        return failure

    @contextlib.contextmanager
    def time_limit(self, seconds: int) -> Iterator[None]:
        """Ends the process at the limit. An exception would not do, since the code may catch it."""
        caller = threading.get_ident()

        def stop(*_: object) -> None:
            frames = list(traceback.walk_stack(sys._current_frames()[caller]))
            self.say(("endless", self.failure(f"does not finish within {seconds} s", frames[::-1])))
            os._exit(1)

        if sys.platform == "win32":
            timer = threading.Timer(seconds, stop)
            timer.daemon = True
            timer.start()
        else:
            signal.signal(signal.SIGALRM, stop)
            signal.alarm(seconds)
        try:
            yield
        finally:
            if sys.platform == "win32":
                timer.cancel()
            else:
                signal.alarm(0)

    def reply(self, function: Callable[..., object], question: str) -> None:
        tracer = Tracer(self.views, self.project)
        outcome: tuple[str, object]
        with self.time_limit(self.job["seconds"]):
            try:
                arguments = json.loads(question)
                with tracer:
                    result = answers.finished(function(*arguments))
                outcome = ("answer", answers.to_wire(result, self.project))
            except BaseException as error:
                outcome = ("error", self.raised(error))
        self.say(*self.project.news(), *(("trace", trace.events) for trace in tracer.traces), outcome)

    def reply_in_fork(self, function: Callable[..., object], question: str) -> bool:
        """Whatever the call changes ends with its process. False if there is no use in going on."""
        # `random` seeds itself anew in a fork, which would undo a seed that the author's module set.
        random = sys.modules.get("random")
        state = random.getstate() if random and hasattr(random, "getstate") else None
        child = os.fork()
        if child == 0:
            try:
                if random and state:
                    random.setstate(state)
                count = len(sys.modules)
                self.reply(function, question)
                if len(sys.modules) > count:
                    with open(self.preloads, "w", encoding="utf-8") as file:
                        file.write(" ".join(self.project.installed(list(sys.modules)[count:])))
                os._exit(REPLIED)
            finally:
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        self.scratch.forget_call()
        if status != REPLIED:
            how = signal.Signals(-status).name if status < 0 else f"status {status}"
            self.say(("endless", {"message": f"ends the Python process, with {how}"}))
        self.preload()
        return status == REPLIED

    def preload(self) -> None:
        """A package that the function imports only when it is called would else be loaded for every call."""
        if not os.path.exists(self.preloads):
            return
        with open(self.preloads, encoding="utf-8") as file:
            names = file.read().split()
        os.remove(self.preloads)
        for name in names:
            with contextlib.suppress(Exception):
                importlib.import_module(name)

    def run(self, questions: list[str]) -> None:
        self.say(("python", sys.version.split()[0]))
        self.project.watch()
        self.scratch.redirect_writes()
        try:
            with self.time_limit(self.job["loading_seconds"]):
                function = loading.load(self.job, self.project)
            outlines = [("outline", view.outline()) for view in self.views]
        except BaseException as error:
            self.say(("unloaded", self.raised(error)))
            return
        self.say(*self.project.news(), *outlines)
        self.scratch.start_calls()
        gc.freeze()
        needs_no_fork = is_pure(function)
        for question in questions:
            if needs_no_fork:
                self.reply(function, question)
            elif not hasattr(os, "fork") or threading.active_count() > 1:
                # Windows has no fork, and a fork has no other threads. Then each call gets a new Python.
                self.reply(function, question)
                return
            elif not self.reply_in_fork(function, question):
                return


def main() -> None:
    job, *questions = sys.stdin.buffer.read().decode().rstrip("\n").split("\n")
    # The code may print, from C too. Only this copy of standard output reaches kaisetsu.
    output, errors, nowhere = os.dup(1), os.dup(2), os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    try:
        Session(json.loads(job), output).run(questions)
    except BaseException:
        os.write(errors, traceback.format_exc().encode())
        os._exit(1)
    # An ordinary exit would wait for the code's threads, and run its `atexit` handlers.
    os._exit(0)
