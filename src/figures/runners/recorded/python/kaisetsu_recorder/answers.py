"""Turns what a function returned into a figure's value, in the JSON form that `calc/src/value` reads."""

from __future__ import annotations

import enum
import functools
import itertools
import json
import math
import numbers
import re
from collections.abc import Collection, Coroutine, Iterator, Mapping, Set
from types import SimpleNamespace
from typing import Any

from .project import Project

MOST_ITEMS = 100_000
DEEPEST = 30

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), allow_nan=False).encode


def describe(error: BaseException) -> str:
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def finished(result: object) -> object:
    """Runs a generator or a coroutine to its end."""
    if isinstance(result, Coroutine):
        import asyncio

        result = asyncio.run(result)
    return list(itertools.islice(result, MOST_ITEMS + 1)) if isinstance(result, Iterator) else result


def fields_of(value: object) -> dict[str, object]:
    """The attributes that an object holds, in `__dict__` or in slots. It runs none of the object's code."""
    fields: dict[str, object] = {}
    for kind in reversed(type(value).__mro__):
        for name, slot in vars(kind).items():
            if type(slot).__name__ == "member_descriptor" and not name.startswith("__"):
                try:
                    fields[name] = slot.__get__(value)
                except AttributeError:
                    continue
    try:
        return {**fields, **object.__getattribute__(value, "__dict__")}
    except AttributeError:
        return fields


def is_record(value: object, project: Project) -> bool:
    """Whether its fields say more than its text does. Those of a library's object are its own business."""
    kind = type(value)
    return kind is SimpleNamespace or hasattr(kind, "__dataclass_fields__") or project.defines(kind)


def to_wire(result: object, project: Project) -> object:
    counter = itertools.count()

    def record(pairs: list[tuple[str, object]], within: tuple[object, ...]) -> object:
        if len(dict(pairs)) < len(pairs):
            raise ValueError("two keys of the result read alike, such as 1 and '1'")
        converted = [(key, convert(value, within)) for key, value in pairs]
        is_plain = not any(re.match(r"[0-9$]", key) for key, _ in pairs)
        return dict(converted) if is_plain else {"$record": converted}

    def convert(value: Any, outer: tuple[object, ...]) -> object:
        if next(counter) > MOST_ITEMS or len(outer) > DEEPEST:
            raise ValueError(f"the result has over {MOST_ITEMS} items, or over {DEEPEST} levels")
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            return str.__str__(value)
        if isinstance(value, int):
            # Past 64 bits a figure has no exact number, and the digits are worth more than a rounded one.
            return int(value) if -(2**63) <= value < 2**64 else int.__repr__(value)
        if any(value is it for it in outer):
            return "↻"
        within, kind = (*outer, value), type(value)
        if kind.__module__.startswith("pandas") and hasattr(kind, "columns"):
            return convert(value.to_dict("records"), within)
        if hasattr(kind, "tolist") and type(plain := value.tolist()) is not kind:
            return convert(plain, within)
        if isinstance(value, numbers.Real) or kind.__name__ == "Decimal":
            number = float(value)
            return number if math.isfinite(number) else {"$number": json.dumps(number)}
        if isinstance(value, enum.Enum):
            return value.name
        if isinstance(value, tuple) and hasattr(kind, "_fields"):
            return record(list(zip(kind._fields, value)), within)
        if isinstance(value, Mapping):
            return record([(text_of(key), item) for key, item in value.items()], within)
        if isinstance(value, (Collection, Iterator)) and not isinstance(value, type):
            items = [convert(item, within) for item in value]
            return in_order(items) if isinstance(value, Set) and not hasattr(kind, "__reversed__") else items
        fields = public_fields(value, with_properties=not outer) if is_record(value, project) else []
        return record(fields, within) if fields else text_of(value)

    return convert(result, ())


def public_fields(value: object, with_properties: bool) -> list[tuple[str, object]]:
    fields = {name: item for name, item in fields_of(value).items() if not name.startswith("_")}
    kind = type(value)
    for name in dir(kind) if with_properties else []:
        if name[0] != "_" and isinstance(getattr(kind, name, None), (property, functools.cached_property)):
            try:
                fields[name] = getattr(value, name)
            except Exception:
                continue
    return list(fields.items())


def text_of(value: object) -> str:
    return value if isinstance(value, str) else re.sub(r" at 0x[0-9a-fA-F]+", "", str(value))


def in_order(items: list[Any]) -> list[Any]:
    """A set's own order may depend on addresses."""
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=to_json)
