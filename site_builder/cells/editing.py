"""Decides whether the reader can edit and run a cell, and what its page must carry for that."""

from itertools import chain

from site_builder.assets import fingerprint
from site_builder.cells.cell import Cell
from site_builder.cells.running import Ran
from site_builder.cells.session import Session
from site_builder.execution.author import DEADLINE_SECONDS
from site_builder.lesson import BrowserNeeds


def offer(cell: Cell, ran: Ran, session: Session) -> dict[str, object] | None:
    """For each cell once it has run. Gives what its script needs, if the reader can edit it."""
    flow, needs = session.flow, session.run.lesson.needs
    session.follow_other_code(cell)
    before = [flow.needed_for(one.reads) for one in cell.statements]
    # A cell that read a file often imports as well, and those imports serve the cells after it.
    can_run = [
        flow.add(one, build_only=ran.is_build_only and not one.imports) for one in cell.statements
    ]
    is_editable = (
        can_run
        and all(can_run)
        and not (cell.python.skipped or cell.removes("input") or cell.removes("output"))
        and not any(one.figure for one in cell.statements)
    )
    session.written |= ran.written if all(can_run) else set()
    if not is_editable:
        runnable = [one for one, can in zip(cell.statements, can_run, strict=True) if can]
        session.unsent |= {one: session.next_turn() for one in runnable}
        # What the author removed is sent only if a later cell cannot do without it.
        for one, needed in zip(cell.statements, before, strict=True):
            if one in runnable and not cell.removes("input"):
                session.offered += [*needed, one]
        return None
    wanted = dict.fromkeys(chain(*before, session.offered))
    fixed = [one for one in wanted if one in session.unsent]
    imports = [one for statement in (*fixed, *cell.statements) for one in statement.imports]
    modules = {one.module for one in imports}
    needs.include(BrowserNeeds(True, editor=True, data=session.data, readers_imports=modules))
    session.run.lesson.imports += imports
    name = fingerprint(cell.source.encode())
    session.editable.append(name)
    return {
        "name": f"{name}-{session.editable.count(name)}",
        "starter": cell.source,
        "seconds": DEADLINE_SECONDS,
        "mayFail": cell.may_fail,
        "fixed": [
            {"order": session.unsent.pop(one), "code": one.source, "mayFail": True} for one in fixed
        ],
        "order": session.next_turn(),
    }
