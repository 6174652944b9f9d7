"""Resolves a site without those notebooks on trial that would break it."""

from collections.abc import Iterable, Sequence

from site_builder.execution.context import BuildContext
from site_builder.lesson import FigureUse, Lesson
from site_builder.mistakes import Mistake, Mistakes, Place
from site_builder.resolving.resolve import resolve
from site_builder.site import Site

_ADVICE = "Mend it, or begin its name with _ if it is no lesson."


def leave_out(source: str, causes: Iterable[Mistake], mistakes: Mistakes) -> None:
    file, line, what = min(causes, key=lambda one: (one.file != source, one))
    what, *frames = what.split("\n")
    advice = _ADVICE if "Mend" not in what else "If it is no lesson, begin its name with _."
    mistakes.warn(Place(file, line), "\n".join([f"{source} is left out: {what} {advice}", *frames]))


def resolve_with_trials(
    context: BuildContext, lessons: Sequence[Lesson], alone: list[FigureUse], mistakes: Mistakes
) -> Site:
    site = resolve(context, lessons, alone, found := Mistakes())
    on_trial = {one.source for one in lessons if one.chapter.on_trial}
    if found and on_trial:
        blamed = on_trial & {one.file for one in found}
        others = [one for one in lessons if one.source not in (blamed or on_trial)]
        without = resolve_with_trials(context, others, alone, remaining := Mistakes())
        if blamed or not remaining:
            for source in blamed or on_trial:
                leave_out(source, found, remaining)
            site, found = without, remaining
    mistakes.include(found)
    return site
