"""A page's program: the whole blocks that go to the browser, each proved by running it alone.

The full run offers each block as it ends. A stand-in for the browser then runs it after the blocks
that were sent before, and it is sent only if it leaves the same values there.
"""

import ast
import builtins
import json
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from site_builder.assets import fingerprint
from site_builder.execution.author import AuthorCode, refuse_undeclared, undeclared
from site_builder.execution.names import Names, digests, global_names
from site_builder.execution.stand_in import Browser, Report, StandIn
from site_builder.lesson import BrowserNeeds, Data, Import
from site_builder.mistakes import Mistake, Place
from site_builder.shipping.imports import imports_in
from site_builder.shipping.packages import ALWAYS_SENT
from site_builder.worker import program
from site_builder.worker.show import Output

_LEAST_PATIENCE_SECONDS = 120
_BROWSER_SECONDS = 20
_OF_IPYTHON = {"In", "Out", "exit", "get_ipython", "open", "quit"}
_SPLIT = "Split this block, so that what the browser needs stands apart"


@dataclass
class Block:
    """A `{setup}`, an `{example}` or a cell."""

    source: str
    place: Place
    """Of its first line of code."""
    may_fail: bool = False

    @property
    def padded(self) -> str:
        """Tracebacks then show it at its own lines of the lesson."""
        return "\n" * (self.place.line - 1) + self.source

    @cached_property
    def names(self) -> Names:
        return global_names(self.source)

    @cached_property
    def imports(self) -> list[Import]:
        found = imports_in(self.source, self.place.file)
        return [one._replace(place=self.place.down(one.place.line - 1)) for one in found]


class Ran(NamedTuple):
    """What the full run saw of a block."""

    outputs: list[Output]
    error: str = ""


@dataclass
class Program:
    code: AuthorCode
    seed: str
    blocks: list[Block] = field(default_factory=list)
    data: Data = field(default_factory=dict)
    """The files that its cells have declared."""
    hash_seed: str = "1"
    """Not the build's, so that the stand-in's sets have another order, as the browser's do."""
    _why_not: dict[str, Mistake] = field(default_factory=dict)
    """For each name that the browser lacks, the block that it goes back to and the reason."""
    _last_gap: Mistake | None = None
    _ids: dict[str, int] = field(default_factory=dict)
    _most_needed: int = 0
    _stand_in: StandIn | None = None
    _given: Data = field(default_factory=dict)
    _began: float = field(default_factory=time.monotonic)

    @property
    def name(self) -> str:
        return "_lesson_" + fingerprint(self.seed.encode())

    @property
    def address(self) -> str:
        """Of the blocks so far."""
        return f"{self.name}/{len(self.blocks)}"

    @property
    def imports(self) -> list[Import]:
        """Of as many blocks as anything has needed."""
        return [one for block in self.blocks[: self._most_needed] for one in block.imports]

    def needs(self, count: int | None = None) -> BrowserNeeds:
        """What the browser must have to run the first so many blocks."""
        blocks = self.blocks[:count]
        self._most_needed = max(self._most_needed, len(blocks))
        sent = [program.Block(code=one.source, mayFail=one.may_fail) for one in blocks]
        return BrowserNeeds(
            python=True,
            data=dict(self.data),
            imports={one.module for block in blocks for one in block.imports},
            modules=program.files_of(self.name, self.seed, sent),
        )

    def close(self) -> None:
        if self._stand_in:
            with self.code.observer.paused():
                self._stand_in.end()
        self._stand_in = None

    def _browser(self, data: Data) -> Browser:
        shipped = self.code.context.shipped
        installed = {*shipped.libraries, *(one.partition(".")[0] for one in ALWAYS_SENT)}
        files: dict[str, str | Path] = {**shipped.sources, **shipped.small_files, **data}
        own = {
            name: file
            for name, file in files.items()
            if name.split("/")[0].removesuffix(".py") not in installed
        }
        packages = {name.partition(".")[0] for name in (*shipped.locations, *shipped.wheels)}
        withheld = [
            self.code.folder,
            *(path for name, path in shipped.large_files.items() if name not in data),
        ]
        return Browser(
            self.seed, shipped.seeding(), frozenset(packages), own, frozenset(map(str, withheld))
        )

    def _call(
        self, method: str, *arguments: object, data: Data | None = None, seconds: float = 0
    ) -> Report:
        """On a stand-in that has run the program, and has had no files but its own and `data`."""
        data = self.data | (data or {})
        if data != self._given:
            self.close()
        patience = _LEAST_PATIENCE_SECONDS + 10 * (time.monotonic() - self._began)
        with self.code.observer.paused():
            if not self._stand_in:
                self._stand_in = StandIn(self._browser(data), self.hash_seed)
                self._given, seconds = data, 0
                for block in self.blocks:
                    self._stand_in.call(patience, "run", *self._as_run(block))
            report = self._stand_in.call(seconds or patience, method, *arguments)
        if report.error:  # It has died, and the next call is not to blame.
            self.close()
        return report

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        """The worker's reply. Once it has started, it is given as long as a page would give it."""
        report = self._call("answer", request, seconds=_BROWSER_SECONDS)
        if lacked := self._lacked(report):
            return {"error": f"it {undeclared(lacked)}"}
        return report.result or {"error": report.error}

    def imported(self) -> set[str]:
        """The modules that the stand-in has needed so far, besides Python's and ours."""
        return (self._stand_in and self._call("imported", data=self._given).result) or set()

    def _as_run(self, block: Block) -> tuple[str, str]:
        return block.padded, str(self.code.folder / block.place.file)

    def _blame(self, names: Iterable[str], place: Place, otherwise: str) -> Mistake:
        """The block that one of these names goes back to, or else the last that was not sent."""
        known = next((self._why_not[one] for one in sorted(names) if one in self._why_not), None)
        return known or self._last_gap or Mistake(*place, otherwise)

    def _differing(
        self, names: Iterable[str], *, deep: bool, data: Data | None = None
    ) -> list[str]:
        wanted = [one for one in names if one not in ("_", "open", "__file__")]
        with self.code.observer.paused():
            here = digests(self.code.namespace, wanted, deep=deep)
        there = self._call("digests", wanted, deep, data=data).result or {}
        return [name for name in wanted if here.get(name) != there.get(name)]

    def _lacked(self, report: Report) -> set[str]:
        folder = self.code.folder
        return self.code.data_among({str(folder / name) for name in report.lacked})

    def _objection(self, block: Block, ran: Ran) -> tuple[Mistake | None, bool]:
        """Also tells whether the browser would show the same."""
        if objection := self.code.objection_to(block.imports):
            return objection, False
        wanted = sorted(
            (block.names.reads_at_once - block.names.binds - vars(builtins).keys())
            & self.code.namespace.keys()
        )
        if missing := set(wanted) - set(wanted and (self._call("has", wanted).result or ())):
            return self._blame(missing, block.place, "this uses what only IPython has"), False
        report = self._call("run", *self._as_run(block))
        outputs, error = report.result or ([], report.error)
        differing = error == ran.error and self._differing(
            block.names.reads_at_once | block.names.binds, deep=False
        )
        if error == ran.error and not differing:
            return None, outputs == ran.outputs
        self.close()  # It has run a block that the browser never will.
        if lacked := self._lacked(report):
            what = f"this {undeclared(lacked)}. Read it inside a function"
            return Mistake(*block.place, what), False
        if block.names.reads & self._why_not.keys():
            return self._blame(block.names.reads, block.place, ""), False
        what = f"in the browser, this would fail with {error}"
        if differing:
            what = (
                f"in the browser, `{min(differing)}` would have another value here. It may depend "
                "on a block that is not sent, on the order of a set, or on this machine"
            )
        return Mistake(*block.place, what), False

    def _note_bound(self, block: Block) -> None:
        """Its source does not show all that `import *` or a magic binds."""
        before, self._ids = self._ids, {name: id(one) for name, one in self.code.namespace.items()}
        changed = {name for name, one in self._ids.items() - before.items() if name[:1] != "_"}
        block.names = block.names._replace(binds=block.names.binds | changed - _OF_IPYTHON)

    def offer(self, block: Block, ran: Ran, *, own_too: bool = True) -> bool:
        """Just after the full run has run it. Says whether a reader's Run would show the same."""
        self._note_bound(block)
        objection, is_the_same = self._objection(block, ran)
        if objection:
            self.keep(block, objection._replace(what=f"{objection.what.rstrip('.')}. {_SPLIT}."))
            self.offer_imports(block, own_too=own_too)
        else:
            self._send(block)
        return is_the_same

    def _send(self, block: Block) -> None:
        self.blocks.append(block)
        for name in block.names.binds:
            self._why_not.pop(name, None)

    def keep(self, block: Block, why: Mistake) -> None:
        """It stays at home."""
        self._note_bound(block)
        self._why_not |= dict.fromkeys(block.names.binds, why)
        self._last_gap = why

    def take_back(self, block: Block, why: Mistake) -> None:
        if self.blocks and self.blocks[-1] is block:
            self.blocks.pop()
            self.close()
            self.keep(block, why)

    def offer_imports(self, block: Block, *, own_too: bool = True) -> None:
        """Of a block that stays, and each by itself: the browser may have NumPy and not SciPy."""
        _, own = self.code.context.shipped.seeding()
        for one in _plain_imports(block):
            is_allowed = own_too or all(it.package not in own for it in one.imports)
            is_new = (
                all(one.source != sent.source for sent in self.blocks)
                or one.names.binds & self._why_not.keys()
            )
            if is_new and is_allowed and not self._objection(one, Ran([]))[0]:
                self._send(one)

    def objection_to_names(self, names: Iterable[str], place: Place, data: Data) -> Mistake | None:
        """Before a figure or a value uses them: the browser must have the same in each."""
        used = [name for name in names if name in self.code.namespace]
        if self._last_gap and used and (differing := self._differing(used, deep=True, data=data)):
            reached = {one for name in differing for one in self._reach(name)}
            return self._blame(reached, place, "")
        return None

    def _reach(self, name: str) -> set[str]:
        """For a message: the names that the block which defines it uses."""
        makers = [block for block in self.blocks if name in block.names.binds]
        return {name} if name in self._why_not or not makers else {*makers[-1].names.reads}

    def objection_to_answer(
        self,
        request: dict[str, Any],
        expected: object,
        place: Place,
        needs: BrowserNeeds,
        advice: str,
    ) -> Mistake | None:
        """`needs` gains the packages that the browser imported for it."""
        report = self._call("answer", request, data=needs.data)
        reply = report.result or {"error": report.error}
        refuse_undeclared(self._lacked(report), place, advice)
        if reply.get("result") == json.loads(json.dumps(expected)):
            needs.imports |= {name for name in self.imported() if "." not in name}
            return None
        if "error" in reply:
            return Mistake(
                *place, f"in the browser, this would fail with {reply['error'].rstrip('.')}."
            )
        what = "in the browser, this would give another result. Sort its sets, and use no clock."
        return self._blame((), place, what)


def _plain_imports(block: Block) -> list[Block]:
    try:
        statements = ast.parse(block.source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    found = []
    for statement in statements:
        place = block.place.down(statement.lineno - 1)
        if isinstance(statement, ast.Import):
            found += [Block(f"import {ast.unparse(one)}", place) for one in statement.names]
        elif isinstance(statement, ast.ImportFrom) and statement.module != "__future__":
            found.append(Block(ast.unparse(statement), place))
    return found
