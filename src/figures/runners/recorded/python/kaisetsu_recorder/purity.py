"""Takes a function, and tells whether it is sure to leave nothing behind for the next call. Such a function
needs no fork, which costs far more than a small call.

It is sure if nothing that the function can reach from outside can change. What it makes ends with the call.
"""

from __future__ import annotations

import builtins
import dis
import sys
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType

FIXED = (type(None), bool, int, float, complex, str, bytes, range)
# Nothing in these keeps any state.
MODULES = {"math", "cmath", "itertools", "bisect", "_bisect", "heapq", "_heapq"}
BUILT_INS = (
    "abs all any bin bool bytearray bytes chr complex dict divmod enumerate filter float format frozenset "
    "hex int isinstance iter len list map max min next oct ord pow print range repr reversed round set slice "
    "sorted str sum tuple zip"
)
CHANGING = ("STORE_GLOBAL", "DELETE_GLOBAL", "STORE_ATTR", "DELETE_ATTR", "IMPORT_", "LOAD_BUILD_CLASS")
# Attributes that lead from a value to its class, its frame or its module.
REFLECTING = ("_", "gi_", "cr_", "ag_", "tb_", "f_")


def is_pure(function: object) -> bool:
    seen: set[int] = set()
    built_ins = [getattr(builtins, name) for name in BUILT_INS.split()]

    def is_standard(name: str) -> bool:
        """The author may have a `heapq.py` of their own."""
        file = getattr(sys.modules.get(name), "__file__", None) or sys.base_prefix
        return name in MODULES and file.startswith(sys.base_prefix)

    def is_fixed(value: object) -> bool:
        if type(value) in FIXED or id(value) in seen or any(value is it for it in built_ins):
            return True
        seen.add(id(value))
        if type(value) is tuple or type(value) is frozenset:
            return all(map(is_fixed, value))
        if type(value) is ModuleType:
            return is_standard(value.__name__)
        if type(value) is BuiltinFunctionType:
            return value.__module__ in MODULES
        if type(value) is FunctionType:
            defaults = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
            is_bare = not value.__closure__ and not vars(value)
            return is_bare and all(map(is_fixed, defaults)) and is_calm(value.__code__, value.__globals__)
        return type(value) is type and issubclass(value, Exception) and value.__module__ == "builtins"

    def is_calm(code: CodeType, scope: dict[str, object]) -> bool:
        for instruction in dis.get_instructions(code):
            name, operation = instruction.argval, instruction.opname
            if operation.startswith(CHANGING):
                return False
            if operation == "LOAD_GLOBAL":
                if not is_fixed(scope.get(name, getattr(builtins, name, None))):
                    return False
            elif instruction.opcode in dis.hasname and name.startswith(REFLECTING):
                return False
        return all(is_calm(it, scope) for it in code.co_consts if isinstance(it, CodeType))

    try:
        return is_fixed(function)
    except RecursionError:
        return False
