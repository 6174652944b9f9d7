"""Records in full, in the lesson's own process, what the browser cannot run."""

import math
from collections.abc import Callable, Iterator

from site_builder.cache import digest
from site_builder.execution.author import AuthorCode
from site_builder.execution.context import Answers, still_hold
from site_builder.execution.recording.page import describe, typeset_reply
from site_builder.execution.recording.parts import recording_of
from site_builder.execution.recording.plan import Inputs, Plan, Reply, Subject
from site_builder.execution.recording.recorder import Recorder, Track
from site_builder.execution.recording.sharing import on_every_core
from site_builder.execution.recording.values import spread
from site_builder.lesson import Recording
from site_builder.live import InputError
from site_builder.mistakes import BuildError, Mistake, Place
from site_builder.shipping.payload import pack
from site_builder.worker.kernel.outputs import Outputs, showing_in
from site_builder.worker.requests import reply_of

MOST_BYTES = 20_000_000
"""Packed, as judged by the first picture."""
_LONGEST_LIST = 12


def _unrecordable(why: Mistake, what: str) -> BuildError:
    return BuildError(why._replace(what=f"{why.what} {what}"))


def _thin(recorder: Recorder, subject: Subject) -> bool:
    """Holds its sliders to fewer positions. False if that cannot make enough room."""
    keys, controls = list(subject.keys.values()), recorder.plan.controls
    steps = {key: it for key in keys if controls[key][0].slides and (it := controls[key][0].steps)}
    others = math.prod(
        len(recorder.values_of(key, subject.most)) for key in keys if key not in steps
    )
    earlier = dict(recorder.positions)

    def positions(key: str, most: int) -> list[str]:
        kept = recorder.set_values(key)
        if key not in earlier:
            return spread(steps[key], most, kept)
        known = earlier[key]  # Another figure has thinned it already.
        even = {known[round(one * (len(known) - 1) / (most - 1))] for one in range(most)}
        return [one for one in known if one in even or float(one) in map(float, kept)]

    for most in range(min(subject.most // others, 1000), 1, -1):
        if (
            math.prod(min(most * 2 // 3, one.length) for one in steps.values()) * others
            > subject.most
        ):
            continue
        chosen = {key: positions(key, most) for key in steps}
        if math.prod(map(len, chosen.values())) * others <= subject.most:
            recorder.positions |= {
                key: it for key, it in chosen.items() if len(it) < steps[key].length
            }
            return recorder.positions != earlier
    return False


def _warning(positions: dict[str, list[str]], subject: Subject) -> str:
    def listed(values: list[str]) -> str:
        if len(values) <= _LONGEST_LIST:
            return ", ".join(values)
        return f"{', '.join(values[:3])} … {values[-1]} ({len(values)} positions)"

    held = "; ".join(f"`{name}` only {listed(values)}" for name, values in positions.items())
    return (
        f"the browser cannot run this, and it has over {subject.most} pictures, so it offers for "
        f"{held}. Give its sliders larger steps, add its packages, or for a @figure raise `record`."
    )


def _record(
    plan: Plan, call: Callable[[Inputs], object], why: Mistake, place: Place, code: AuthorCode
) -> Recording:
    def ask(_: Subject, wanted: list[Inputs]) -> Iterator[Reply]:
        replies = on_every_core(lambda one: reply_of(lambda: call(one)), wanted, code.observer)
        for number, reply in enumerate(replies, 1):
            code.tell_progress(place, number, len(wanted))
            yield typeset_reply(reply, code)

    recorder = Recorder(plan, ask)
    recorder.positions = {key: one for key, one in code.positions.items() if key in plan.opening}
    track = Track(subject := plan.subjects[0])
    with code.running(place), showing_in(Outputs()):
        while not (recorder.record_in_full(track) or track.failures):
            if not _thin(recorder, subject):
                advice = "Offer fewer, or for a @figure raise `record`."
                what = f"To record it instead would take over {subject.most} pictures. {advice}"
                raise _unrecordable(why, what)
    for inputs, error in track.failures.values():
        try:
            with code.running(place), showing_in(Outputs()):
                call(inputs)  # Again, for its traceback.
            raise place.error(error)
        except BuildError as raised:
            found = raised.mistakes[0]
            raise BuildError(
                found._replace(what=f"with {describe(inputs)}: {found.what}")
            ) from None
    track.is_complete = True
    return recording_of(track, recorder)._replace(is_alone=True)


def _cached(
    depends_on: object, record: Callable[[], Recording], place: Place, code: AuthorCode
) -> Recording:
    """An edit of the prose runs the lesson again, and need not draw all this again."""
    context, observer = code.context, code.observer
    key = ("recording", context.setting(), context.shipped.seed, digest(ascii(depends_on).encode()))
    with observer.paused():
        stored: tuple[Recording, Answers] | None = context.cache.get(key)
        is_fresh = stored and still_hold(stored[1], context.answer)
    if stored and is_fresh and observer.saw_everything:
        observer.take_in((stored[1], False))
        return stored[0]
    if not context.records:
        observer.note("records", "")
        return Recording((), True, {}, is_alone=True)
    recording = record()
    if observer.saw_everything:
        with observer.paused():
            context.cache.put(key, (recording, observer.answers_besides(place.file)))
    return recording


def record_at_home(
    plan: Plan, call: Callable[[Inputs], object], why: Mistake, place: Place, code: AuthorCode
) -> Recording:
    """`plan` has one subject, which `call` draws. `why` says why the browser cannot."""
    [subject], observer = plan.subjects, code.observer
    for name, key in subject.keys.items():
        if not all(one.is_finite(typed_too=True) for one in plan.controls[key]):
            kind = type(plan.controls[key][0].parameter.control).__name__
            raise _unrecordable(
                why,
                f"Or let the build record every picture: `{name}` is a {kind}, which has no end of "
                "values, so make it a Slider or a Choice, or :hide: it.",
            )
    with code.running(place), showing_in(Outputs()):
        try:
            first = repr(call({name: plan.opening[key] for name, key in subject.keys.items()}))
        except InputError as error:
            first = str(error)
    fitting = MOST_BYTES // len(pack(first.encode(errors="replace"), 6))
    plan.subjects = [subject := subject._replace(most=min(subject.most, fitting))]
    before = [plan.digest(), first, code.blocks_run, code.positions, code.maths.macros]
    recording = _cached(
        [*before, observer.answers_besides(place.file)],
        lambda: _record(plan, call, why, place, code),
        place,
        code,
    )
    if recording.positions:
        code.positions |= {subject.keys[name]: one for name, one in recording.positions.items()}
        code.mistakes.warn(place, _warning(recording.positions, subject))
    return recording
