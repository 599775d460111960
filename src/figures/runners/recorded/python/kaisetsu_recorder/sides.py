"""Finds the two sides of a comparison such as `items[mid] < target`, and the item that `grid[i][j] = 0`
sets. Python reports neither.

It works them out again from the variables, and only where that can run no code and change nothing.
"""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from types import FrameType
from typing import Any

from .answers import fields_of

SIGNS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
ARITHMETIC: dict[type, Callable[..., object]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitAnd: operator.and_,
    ast.USub: operator.neg,
}
NUMBERS = (int, float, bool)
CONTAINERS = (list, tuple, str, bytes, bytearray, dict)


def sides(test: ast.expr, frame: FrameType) -> tuple[object, str, object] | None:
    if not isinstance(test, ast.Compare) or len(test.ops) > 1 or type(test.ops[0]) not in SIGNS:
        return None
    try:
        left, right = evaluate(test.left, frame), evaluate(test.comparators[0], frame)
    except (LookupError, ArithmeticError, TypeError):
        return None
    # A text of the module may be a secret, and the line shows only its name.
    if any(
        is_global(it, frame) and type(value) not in NUMBERS
        for it, value in zip([test.left, *test.comparators], [left, right])
    ):
        return None
    return left, SIGNS[type(test.ops[0])], right


def item_path(target: ast.expr, frame: FrameType) -> list[object]:
    """`["grid", 2, 3]` for the target `grid[i][j]`, or nothing if that is not sure."""
    path: list[object] = []
    while isinstance(target, ast.Subscript):
        try:
            index = evaluate(target.slice, frame)
        except (LookupError, ArithmeticError, TypeError):
            return []
        if type(index) is not int or index < 0:
            return []
        path.insert(0, index)
        target = target.value
    return [target.id, *path] if path and isinstance(target, ast.Name) and target.id in frame.f_locals else []


def is_global(node: ast.expr, frame: FrameType) -> bool:
    while isinstance(node, (ast.Subscript, ast.Attribute)):
        node = node.value
    return isinstance(node, ast.Name) and node.id not in frame.f_locals


def evaluate(node: ast.expr, frame: FrameType) -> Any:
    """Raises `LookupError` for anything that it cannot be sure of."""

    def plain(part: ast.expr, kinds: tuple[type, ...]) -> Any:
        value = evaluate(part, frame)
        if type(value) not in kinds:
            raise LookupError
        return value

    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.Name):
        is_local = node.id in frame.f_locals or node.id in frame.f_code.co_varnames
        return (frame.f_locals if is_local else frame.f_globals)[node.id]
    if isinstance(node, ast.Attribute):
        owner = evaluate(node.value, frame)
        # A property would hide the field of its name.
        if not isinstance(getattr(type(owner), node.attr, None), property):
            return fields_of(owner)[node.attr]
    if isinstance(node, ast.Subscript):
        return plain(node.value, CONTAINERS)[plain(node.slice, (int, str))]
    if isinstance(node, ast.BinOp):
        return ARITHMETIC[type(node.op)](plain(node.left, NUMBERS), plain(node.right, NUMBERS))
    if isinstance(node, ast.UnaryOp):
        return ARITHMETIC[type(node.op)](plain(node.operand, NUMBERS))
    if isinstance(node, ast.Call) and len(node.args) == 1 and getattr(node.func, "id", "") == "len":
        is_built_in = "len" not in frame.f_locals and "len" not in frame.f_globals
        return len(plain(node.args[0], (*CONTAINERS, set) if is_built_in else ()))
    raise LookupError
