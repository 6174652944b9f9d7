"""The step after resolving: a recording for each figure and live value that has none yet."""

import pickle
from collections import defaultdict
from dataclasses import replace

from site_builder.execution.context import BuildContext
from site_builder.execution.processes import Watch
from site_builder.execution.recording.page import plan_of, record_page
from site_builder.execution.recording.plan import Inputs, Reply
from site_builder.execution.runner import Runner
from site_builder.lesson import FigureUse, Lesson, Recording, ValueUse
from site_builder.mistakes import Mistakes
from site_builder.site import Site

_ADVICE = "The page leaves that to the browser. Mend it, or raise InputError there."


def _with_embeds_of_their_own(site: Site) -> list[Lesson]:
    """A figure that no lesson shows is recorded as if it had a lesson to itself."""
    alone = [(use, home) for use, home in site.embeds.values() if use.name not in home.figures]
    return [
        *site.pages,
        *(
            Lesson(f"embed/{use.name}", home.chapter, figures={use.name: use})
            for use, home in alone
        ),
    ]


def _open_as_recorded(use: FigureUse, inputs: Inputs, reply: Reply, mistakes: Mistakes) -> None:
    """The lesson's code may have changed a module of figures/, which the browser imports afresh."""
    drawing = reply.get("result") if use.has_output and inputs == use.inputs else None
    if drawing and drawing["html"] != use.drawing["html"]:
        use.drawing = drawing
        what = "is drawn otherwise without this lesson's code, and is shown as the browser draws it"
        advice = "Give it what it needs through its inputs, or define it in a {setup}."
        mistakes.warn(use.place, f"`{use.name}` {what}. {advice}")


def record_site(
    site: Site, context: BuildContext, runner: Runner, mistakes: Mistakes, watch: Watch
) -> Site:
    fragments = defaultdict[str, list[str]](list)
    for target in (one for one in site.links.values() if "=" in one.fragment):
        fragments[target.path].append(target.fragment)
    lessons, plans = _with_embeds_of_their_own(site), dict[str, tuple[bytes, bytes]]()
    firsts, job_of = dict[bytes, str](), dict[str, str]()
    for lesson in lessons if context.records and not mistakes else ():
        plan = plan_of(lesson, fragments[lesson.url], site.settings.macros)
        if any(one.most for one in plan.subjects):  # Pages with the same figures share one job.
            job_of[lesson.source] = firsts.setdefault(digest := plan.digest(), lesson.source)
            plans.setdefault(job_of[lesson.source], (digest, pickle.dumps(plan)))
    ran = runner.run(record_page, list(plans), context._replace(plans=plans), watch, mistakes)
    results = dict(zip(plans, ran, strict=True))
    recordings = defaultdict[str, dict[str, Recording]](dict)
    for lesson in lessons:
        made, failures, openings = results.get(job_of.get(lesson.source, "")) or ({}, {}, {})
        uses: list[FigureUse | ValueUse] = [*lesson.figures.values(), *lesson.values]
        for use in uses:
            if recording := use.recording or made.get(use.name):
                recordings[lesson.name][use.name] = recording
            if use.name in failures:
                mistakes.warn(use.place, f"{failures[use.name]}. {_ADVICE}")
        for use in lesson.figures.values():
            if use.name in openings:
                _open_as_recorded(use, *openings[use.name], mistakes)
    return replace(site, recordings=dict(recordings))
