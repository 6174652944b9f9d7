"""Runs before Pyodide's own code, and puts off modules that it imports but does not use here.

They would take a quarter of Python's start. Whoever imports one later gets the real thing.
"""

import sys

PUT_OFF = ("asyncio", "_colorize")


class _StandIn:
    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __getattr__(self, attribute: str) -> object:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(__import__(self.__name__), attribute)


def withdraw_stand_ins() -> None:
    for name in PUT_OFF:
        if isinstance(sys.modules.get(name), _StandIn):
            del sys.modules[name]


sys.modules.update({name: _StandIn(name) for name in PUT_OFF})
