"""The job that records what the browser can draw too. A stand-in for it does the drawing."""

import json
import pickle
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from typing import NamedTuple
from urllib.parse import parse_qsl

from site_builder.execution.author import AuthorCode
from site_builder.execution.processes import HASH_SEED
from site_builder.execution.program import Block, Program
from site_builder.execution.recording.parts import recording_of
from site_builder.execution.recording.plan import Inputs, Plan, Reply, Subject
from site_builder.execution.recording.recorder import Recorder
from site_builder.lesson import Import, Lesson, Recording
from site_builder.maths.temml import Converter
from site_builder.mistakes import NOWHERE, BuildError, Mistakes, Place
from site_builder.shipping.import_graph import follow_imports


class Recorded(NamedTuple):
    recordings: dict[str, Recording]
    failures: dict[str, str]
    """For each figure or value, the first."""
    openings: dict[str, tuple[Inputs, Reply]]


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
        plan.jumps.append(
            {use.key_of(name): one for use, name, one in known if use and name in use.inputs}
        )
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


def _program(subject: Subject, plan: Plan, code: AuthorCode) -> tuple[Program, list[str]]:
    """With the modules of figures/ that the subject is in."""
    request = subject.request
    addresses = [request.get("figure", ""), *request.get("owners", {}).values()]
    homes = [request.get("program", ""), *(one.rpartition(":")[0] for one in addresses)]
    name, _, count = (homes[0] or homes[1]).rpartition("/")
    files = (f"{name}/{at}.json" for at in range(int(count) + 1 if name else 0))
    seed, *sent = [json.loads(plan.modules[file]) for file in files] or ["none"]
    blocks = [Block(one["code"], Place("lesson")) for one in sent]
    data = {name: path for one in plan.subjects for name, path in one.data.items()}
    program = Program(code, seed, blocks, data, HASH_SEED)  # Its pictures follow the page's own.
    return program, [one for one in homes if one and "/" not in one]


def _note_all_within_reach(program: Program, modules: list[str]) -> None:
    """We cannot listen to the stand-in, so the recording depends on all that it could read."""
    observer, context = program.code.observer, program.code.context
    imports = [Import(one, NOWHERE, "always", True) for one in modules]
    imports += (one for block in program.blocks for one in block.imports)
    graph = follow_imports(imports, context.shipped, context.cache, Mistakes())
    for module in graph.possible.keys() & context.shipped.locations.keys():
        observer.note("module", module)
    for path in (*program.data.values(), *context.shipped.small_files.values()):
        observer.note("content", str(path))
    observer.note("seed", "")


def _note_the_clock(program: Program) -> None:
    """In the site's own code that the stand-in has run."""
    shipped = program.code.context.shipped
    _, own = shipped.seeding()
    files = (shipped.source_file(it) for it in program.imported() if it.partition(".")[0] in own)
    for source in (
        *(it.source for it in program.blocks),
        *(shipped.sources[it] for it in files if it),
    ):
        with warnings.catch_warnings(action="ignore"):  # The lesson's run has shown them.
            program.code.observer.note_code(compile(source, "lesson", "exec", dont_inherit=True))


def record_page(name: str, code: AuthorCode) -> Recorded:
    code.observer.note("plan", name)
    plan: Plan = pickle.loads(code.context.plans[name][1])
    code.maths = Converter(plan.macros)
    found = {one.name: _program(one, plan, code) for one in plan.subjects if one.most}
    # Those that come after the same blocks share a stand-in.
    programs = {len(program.blocks): program for program, _ in found.values()}
    for program, modules in found.values():
        _note_all_within_reach(program, modules)

    def ask(subject: Subject, wanted: Iterable[Inputs]) -> Iterator[Reply]:
        program = programs[len(found[subject.name][0].blocks)]
        for inputs in wanted:
            code.tell_progress(Place(name), sum(len(one.replies) for one in recorder.tracks))
            yield typeset_reply(program.answer(subject.request | {"inputs": inputs}), code)

    with ExitStack() as stack:
        for program in programs.values():
            stack.callback(program.close)
        recorder = Recorder(plan, ask)
        recorder.record_the_nearest()
        recorder.record_what_fits_in_full()
        for program in programs.values():
            _note_the_clock(program)
    return Recorded(
        {one.subject.name: recording_of(one, recorder) for one in recorder.tracks if one.replies},
        {
            one.subject.name: f"with {describe(inputs)}, this fails: {error.rstrip('.')}"
            for one in recorder.tracks
            for inputs, error in list(one.failures.values())[:1]
        },
        {one.subject.name: it for one in recorder.tracks for it in list(one.replies.values())[:1]},
    )
