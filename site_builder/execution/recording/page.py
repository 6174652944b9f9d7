"""The job that records what the browser can draw too. A stand-in for it does the drawing."""

import json
import pickle
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from typing import NamedTuple
from urllib.parse import parse_qsl

from site_builder.execution.author import AuthorCode
from site_builder.execution.program import Block, Program
from site_builder.execution.recording.parts import recording_of
from site_builder.execution.recording.plan import Inputs, Plan, Reply, Subject
from site_builder.execution.recording.recorder import Recorder
from site_builder.lesson import Import, Lesson, Recording
from site_builder.maths.temml import Converter
from site_builder.mistakes import NOWHERE, BuildError, Place


class Recorded(NamedTuple):
    recordings: dict[str, Recording]
    failures: dict[str, str]
    """For each figure or value, the first."""


def plan_of(lesson: Lesson, fragments: Sequence[str], macros: Mapping[str, str]) -> Plan:
    """`fragments` are those of the links that lead to it."""
    plan = Plan(unbounded=set(lesson.typed_inputs), macros={**macros, **lesson.front.macros})
    for use in lesson.figures.values():
        plan.add_controls(use) if use.recording else plan.add_figure(use)
        plan.unbounded.update(use.carried)
        plan.modules |= use.needs.modules
    for value in (one for one in lesson.values if not one.recording):
        plan.add_value(value)
        plan.modules |= value.needs.modules
    for fragment in fragments:
        settings = ((*key.partition(".")[::2], one) for key, one in parse_qsl(fragment, True))
        known = ((lesson.figures.get(figure), name, one) for figure, name, one in settings)
        plan.jumps.append({use.key_of(name): one for use, name, one in known if use})
    return plan


def describe(inputs: Inputs) -> str:
    return ", ".join(f"{name} = {value[:40]}" for name, value in inputs.items()) or "no inputs"


def typeset_reply(reply: Reply, code: AuthorCode) -> Reply:
    try:
        if "result" in reply:
            reply["result"]["html"] = code.typeset(reply["result"]["html"], NOWHERE)
    except BuildError as error:
        return {"error": str(error)}
    return reply


def _program(subject: Subject, plan: Plan, code: AuthorCode) -> Program:
    """It notes all that the stand-in can read, where we cannot listen."""
    request, place = subject.request, Place("lesson")
    addresses = [request.get("figure", ""), *request.get("owners", {}).values()]
    modules = [request.get("program", ""), *(one.rpartition(":")[0] for one in addresses)]
    name, _, count = (modules[0] or modules[1]).rpartition("/")
    files = (f"{name}/{at}.json" for at in range(int(count) + 1 if name else 0))
    data = {name: path for one in plan.subjects for name, path in one.data.items()}
    seed, *sent = [json.loads(plan.modules[file]) for file in files] or [""]
    program = Program(code, seed or "none", [Block(one["code"], place) for one in sent], data)
    imports = [Import(one, place, "always", True) for one in modules if one and "/" not in one]
    code.objection_to([*imports, *(one for block in program.blocks for one in block.imports)])
    shipped = code.context.shipped
    own = (one for one in shipped.small_files.values() if one.is_relative_to(code.folder))
    for path in (*data.values(), *own):
        code.observer.note("content", str(path))
    return program


def record_page(name: str, code: AuthorCode) -> Recorded:
    code.observer.note("plan", name)
    plan: Plan = pickle.loads(code.context.plans[name][1])
    code.maths = Converter(plan.macros)
    programs: dict[int, Program] = {}
    own: dict[str, Program] = {}

    def ask(subject: Subject, wanted: Iterable[Inputs]) -> Iterator[Reply]:
        if subject.name not in own:
            program = _program(subject, plan, code)
            stack.callback(program.close)
            own[subject.name] = programs.setdefault(len(program.blocks), program)
        for inputs in wanted:
            code.tell_progress(Place(name), sum(len(one.replies) for one in recorder.tracks))
            reply = own[subject.name].answer(subject.request | {"inputs": inputs})
            yield typeset_reply(reply, code)

    with ExitStack() as stack:
        recorder = Recorder(plan, ask)
        recorder.record_the_nearest()
        recorder.record_what_fits_in_full()
    return Recorded(
        {one.subject.name: recording_of(one, recorder) for one in recorder.tracks if one.replies},
        {
            one.subject.name: f"with {describe(inputs)}, this fails: {error.rstrip('.')}"
            for one in recorder.tracks
            for inputs, error in list(one.failures.values())[:1]
        },
    )
