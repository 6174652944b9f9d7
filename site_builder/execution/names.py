"""The names that some code uses, and what they hold, in a form that two processes can compare."""

import hashlib
import marshal
import os
import re
import symtable
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import PurePath
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

_SIMPLE = {type(None), bool, int, float, complex, str, bytes}


class Names(NamedTuple):
    reads: frozenset[str] = frozenset()
    """In any scope."""
    reads_at_once: frozenset[str] = frozenset()
    """Outside its functions."""
    binds: frozenset[str] = frozenset()


def global_names(source: str, mode: str = "exec") -> Names:
    """None at all for code that is not Python. Running it reports that."""
    try:
        scopes = [top := symtable.symtable(source, "<block>", mode)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Names()
    reads, binds = set(), set()
    for scope in scopes:
        for name in (one for one in scope.get_symbols() if scope is top or one.is_global()):
            reads |= {name.get_name()} if name.is_referenced() else set()
            binds |= {name.get_name()} if name.is_assigned() or name.is_imported() else set()
        scopes += scope.get_children()
    at_once = {one.get_name() for one in top.get_symbols() if one.is_referenced()}
    return Names(frozenset(reads), frozenset(at_once), frozenset(binds))


def names_meant(source: str) -> frozenset[str]:
    """Those that failed code was to define. If it cannot be parsed, any word of it may be one."""
    names = global_names(source)
    return frozenset(re.findall(r"\w+", source)) if names == Names() else names.binds


def nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


class _Digests:
    def __init__(self, namespace: dict[str, Any], deep: bool) -> None:
        self._namespace, self._deep = namespace, deep
        self._root = os.path.dirname(namespace.get("__file__", "/-/"))  # noqa: PTH120
        self._seen: dict[int, tuple[object, bytes]] = {}

    def of(self, value: object) -> bytes:
        if isinstance(value, PurePath) or type(value) is str:
            value = str(value).replace(self._root, "")  # The site is elsewhere in each process.
        if type(value) in _SIMPLE:
            return hashlib.sha256(marshal.dumps(value, 2)).digest()  # type: ignore[arg-type]
        if id(value) not in self._seen:
            self._seen[id(value)] = value, b"a circle"
            whole = type(value).__name__.encode() + b"".join(self._parts(value))
            self._seen[id(value)] = value, hashlib.sha256(whole).digest()
        return self._seen[id(value)][1]

    def _parts(self, value: Any) -> Iterable[bytes]:
        if type(value) in (list, tuple):
            is_flat = set(map(type, value)) <= _SIMPLE - {str}
            return [marshal.dumps(value, 2)] if is_flat else map(self.of, value)
        if isinstance(value, set | frozenset):
            return sorted(map(self.of, value))
        if type(value) is dict:
            return [self.of(list(value)), self.of(list(value.values()))]
        if isinstance(value, ModuleType | FunctionType | type):
            return [value.__name__.encode(), *map(self.of, self._reached_by(value))]
        with suppress(Exception):  # A generator, say, keeps its state to itself.
            if hasattr(type(value), "cache_info"):
                return [self.of(value.__wrapped__)]
            state = value.__reduce_ex__(4)
            return [
                self.of([*one] if isinstance(one, Iterator) and at > 2 else one)
                for at, one in enumerate(state)
            ]
        return []

    def _reached_by(self, value: Any) -> list[object]:
        if not self._deep or isinstance(value, ModuleType) or value.__module__ != "__main__":
            return []
        if isinstance(value, type):
            own = vars(value).items()
            parts = [one for name, one in own if callable(one) or not name.startswith("__")]
            return [*value.__bases__, *(getattr(one, "__func__", one) for one in parts)]
        codes = list(nested_code(value.__code__))
        names = {name for code in codes for name in code.co_names}
        used = [self._namespace.get(name) for name in sorted(names - {"display", "open"})]
        cells = [one.cell_contents for one in value.__closure__ or ()]
        body = [(one.co_code, [it for it in one.co_consts if it not in codes]) for one in codes]
        return [body, *used, *cells, value.__defaults__, value.__kwdefaults__, vars(value)]


def digests(
    namespace: dict[str, Any], names: Iterable[str], *, deep: bool = False
) -> dict[str, bytes]:
    """With `deep`, a function of the lesson's own counts with all that it uses."""
    found = {}
    for name in (one for one in names if one in namespace):
        try:
            found[name] = _Digests(namespace, deep).of(namespace[name])
        except (RecursionError, ValueError):
            found[name] = b"too deep to follow"
    return found
