"""Runs before Pyodide's own code, and makes two changes.

It puts off modules that Pyodide imports but does not use here, which would take a quarter of
Python's start. Whoever imports one later gets the real thing.

It lets a memoised function recurse. A call through C takes some of the browser's own stack, which
is full at 350 such calls, and then the worker dies. `functools` has the same cache in Python, which
takes none of that stack, but is too slow to give to every function.
"""

import sys
from types import CodeType, ModuleType

PUT_OFF = ("asyncio", "_colorize")


class _StandIn(ModuleType):
    def __getattr__(self, attribute: str) -> object:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        withdraw_stand_ins()
        return getattr(__import__(self.__name__), attribute)


def withdraw_stand_ins() -> None:
    for name in PUT_OFF:
        if isinstance(sys.modules.get(name), _StandIn):
            del sys.modules[name]


sys.modules.update({name: _StandIn(name) for name in PUT_OFF})


def _names(code: CodeType) -> set[str]:
    inner = (_names(one) for one in code.co_consts if isinstance(one, CodeType))
    return {*code.co_names, *code.co_freevars}.union(*inner)


def _let_caches_recurse() -> None:
    in_c = vars(__import__("_functools")).pop("_lru_cache_wrapper")
    functools = vars(__import__("functools"))
    in_python = functools["_lru_cache_wrapper"]

    def either(function: object, *settings: object) -> object:
        code = getattr(function, "__code__", None)
        calls_itself = code and code.co_name in _names(code)
        return (in_python if calls_itself else in_c)(function, *settings)

    functools["_lru_cache_wrapper"] = either


_let_caches_recurse()
