"""Takes a variable's value, and returns a copy of it for a trace, in the form that `calc/src/trace` reads.

It runs none of the author's code, and consumes no iterator, so looking changes nothing.
"""

from __future__ import annotations

import collections
import enum
import itertools
import math
from collections.abc import Iterable
from typing import Any

from .answers import fields_of, in_order, is_record
from .project import Project

MOST_ITEMS = 200
MOST_CHARACTERS = 2000
MOST_PARTS = 5000
DEEPEST = 12
# Their text says all, and making it runs only the standard library.
PLAIN_MODULES = {"datetime", "decimal", "fractions", "ipaddress", "pathlib", "re", "uuid"}
LISTS: dict[type, str] = {
    list: "",
    tuple: "()",
    collections.deque: "deque",
    bytes: "bytes",
    bytearray: "bytearray",
    set: "set",
    frozenset: "frozenset",
}


def word(text: str) -> dict[str, object]:
    return {"$": text}


class Copier:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.parts_left = 0

    def copy(self, value: object) -> object:
        self.parts_left = MOST_PARTS
        return self.part(value, ())

    def part(self, value: Any, outer: tuple[int, ...]) -> object:
        self.parts_left -= 1
        kind = type(value)
        if value is None or kind is bool:
            return value
        if issubclass(kind, enum.Enum):
            return word(f"{kind.__name__}.{value._name_ or value._value_}")
        if issubclass(kind, int):
            return int.__index__(value) if int.bit_length(value) < 4000 else word("…")
        if issubclass(kind, float):
            return float.__float__(value) if math.isfinite(value) else word(float.__repr__(value))
        if issubclass(kind, str):
            text = str.__str__(value)
            return text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS] + "…"
        if id(value) in outer:
            return word("↻")
        if len(outer) > DEEPEST or self.parts_left < 0:
            return word("…")
        return self.compound(value, (*outer, id(value)))

    def compound(self, value: Any, within: tuple[int, ...]) -> object:
        kind = type(value)
        if issubclass(kind, tuple) and hasattr(kind, "_fields"):
            return self.record(kind, zip(kind._fields, tuple.__iter__(value)), within)
        if issubclass(kind, dict):
            base: Any = collections.OrderedDict if issubclass(kind, collections.OrderedDict) else dict
            first = itertools.islice(base.items(value), MOST_ITEMS)
            pairs = [[self.part(key, within), self.part(item, within)] for key, item in first]
            name = "" if kind is dict else kind.__name__
            return with_rest({"$": name, "pairs": pairs}, dict.__len__(value))
        for base, name in LISTS.items():
            if issubclass(kind, base):
                items = [self.part(it, within) for it in itertools.islice(base.__iter__(value), MOST_ITEMS)]
                items, length = in_order(items) if name.endswith("set") else items, base.__len__(value)
                is_plain = base is list and length <= MOST_ITEMS
                return items if is_plain else with_rest({"$": name, "items": items}, length)
        module = str(kind.__module__).partition(".")[0]
        if module in ("numpy", "array") and hasattr(kind, "tolist"):
            if getattr(value, "ndim", 1) == 0:
                return word(str(value)) if type(value.tolist()) is kind else self.part(value.tolist(), within)
            items = [self.part(item, within) for item in value[:MOST_ITEMS]]
            return items if len(value) <= MOST_ITEMS else with_rest({"$": "", "items": items}, len(value))
        if kind in (range, complex, slice) or module in PLAIN_MODULES and not self.project.defines(kind):
            return word(repr(value) if module in ("re", "builtins") else str(value))
        if issubclass(kind, BaseException):
            return {"$": kind.__name__, "items": [self.part(item, within) for item in value.args]}
        if issubclass(kind, type):
            return word(value.__name__)
        if is_record(value, self.project):
            return self.record(kind, fields_of(value).items(), within)
        return word("ƒ" if callable(value) else f"<{kind.__name__}>")

    def record(self, kind: type, fields: Iterable[tuple[str, object]], within: tuple[int, ...]) -> object:
        return {"$": kind.__name__, "fields": {str(name): self.part(it, within) for name, it in fields}}


def with_rest(copy: dict[str, object], length: int) -> dict[str, object]:
    return {**copy, "more": length - MOST_ITEMS} if length > MOST_ITEMS else copy
