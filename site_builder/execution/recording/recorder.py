"""Chooses the inputs to record, nearest first. Its budget counts pictures and bytes, never time."""

import json
import math
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from html import unescape
from itertools import chain, islice, product, zip_longest

from site_builder.execution.recording.plan import Inputs, Plan, Reply, Subject
from site_builder.execution.recording.values import Input, as_number
from site_builder.live import Stepper

NEAR_BYTES = 24_000
"""Packed, for one figure that Python must answer for anyway."""
FULL_BYTES = 1_000_000
"""Packed, for one that can then do without Python's 5 MB."""
_PRESS = re.compile(r"""<[^<>]* data-set=(?:"([^"]*)"|'([^']*)')""")

Ask = Callable[[Subject, list[Inputs]], Iterable[Reply]]
State = tuple[object, ...]


@dataclass
class Track:
    subject: Subject
    replies: dict[State, tuple[Inputs, Reply]] = field(default_factory=dict)
    failures: dict[State, tuple[Inputs, str]] = field(default_factory=dict)
    is_complete: bool = False
    size: int = 0
    _packer: "zlib._Compress" = field(default_factory=zlib.compressobj)

    def keep(self, state: State, inputs: Inputs, reply: Reply) -> None:
        if "result" in reply or "refusal" in reply:
            self.replies[state] = inputs, reply
            text = json.dumps(reply).encode()
            self.size += len(self._packer.compress(text) + self._packer.flush(zlib.Z_SYNC_FLUSH))
        else:
            self.failures[state] = inputs, reply.get("error", "it runs out of memory")

    @property
    def has_room(self) -> bool:
        """After a failure it stops, since the next may be another that takes long to happen."""
        return (
            len(self.replies) < self.subject.most and self.size < NEAR_BYTES and not self.failures
        )


def _in_turn(sequences: Iterable[Iterable[Inputs]]) -> Iterator[Inputs]:
    return filter(None, chain.from_iterable(zip_longest(*sequences)))


class Recorder:
    def __init__(self, plan: Plan, ask: Ask) -> None:
        self.plan, self._ask = plan, ask
        self.tracks = [Track(one) for one in plan.subjects if one.most]
        self.positions: dict[str, list[str]] = {}
        """For an input that is held to these values."""
        self._set = {key: {value: None} for key, value in plan.opening.items()}
        """The values that presets, stops, links and presses give each input."""
        self._controls = {key: list(controls) for key, controls in plan.controls.items()}
        for changes in (*plan.presets, *plan.jumps):
            self._note(changes)

    def _note(self, changes: Inputs) -> None:
        for key, value in changes.items():
            self._set[key][value] = None

    def set_values(self, key: str) -> list[str]:
        return list(self._set[key])

    def _same(self, key: str, value: str) -> object:
        number = as_number(value) if self._controls[key][0].is_number else None
        return value if number is None else number

    def _state(self, subject: Subject, changes: Inputs) -> tuple[State, Inputs]:
        inputs = {
            name: changes.get(key, self.plan.opening[key]) for name, key in subject.keys.items()
        }
        return tuple(self._same(subject.keys[name], one) for name, one in inputs.items()), inputs

    def _presses(self, subject: Subject, reply: Reply) -> Iterator[Inputs]:
        for found in _PRESS.finditer(reply.get("result", {}).get("html", "")):
            sets = json.loads(unescape(found[1] or found[2] or "{}"))
            yield {subject.keys[name]: sets[name] for name in sets if name in subject.keys}

    def _record(self, track: Track, wanted: Iterable[Inputs], most_bytes: float = math.inf) -> None:
        subject, known = track.subject, (track.replies, track.failures)
        states = dict(self._state(subject, one) for one in wanted)
        new = {state: one for state, one in states.items() if not any(state in it for it in known)}
        for (state, inputs), reply in zip(
            new.items(), self._ask(subject, list(new.values())), strict=True
        ):
            track.keep(state, inputs, reply)
            for changes in self._presses(subject, reply):
                self._note(changes)
            for name, limits in reply.get("result", {}).get("ranges", {}).items():
                controls = self._controls[subject.keys[name]]
                if all(one.limits != tuple(limits) for one in controls):
                    controls.append(Input(controls[0].parameter, tuple(limits)))
            if track.size > most_bytes or track.failures:
                return

    def _visit(self, changes: Inputs) -> None:
        """Whatever shares a changed input is recorded together, so that all agree."""
        for track in self.tracks:
            own = {key: changes[key] for key in track.subject.keys.values() if key in changes}
            if track.has_room and (own or not changes):
                each = [{key: own[key]} for key in own] if track.subject.is_separable else []
                self._record(track, each or [own])

    def _reply(self, track: Track, changes: Inputs) -> Reply:
        return track.replies.get(self._state(track.subject, changes)[0], ({}, {}))[1]

    def _sweeps(
        self, track: Track, start: Inputs, *, plays: bool = False
    ) -> Iterator[list[Inputs]]:
        """For each of its controls, or only its steppers, the values that it offers from here."""
        ranges = self._reply(track, start).get("result", {}).get("ranges", {})
        for name, key in track.subject.keys.items():
            for control in self.plan.controls[key]:
                if not plays or type(control.parameter.control) is Stepper:
                    control = control._replace(limits=ranges.get(name, control.limits))
                    values = control.around(start.get(key, self.plan.opening[key]))
                    yield [start | {key: one} for one in islice(values, track.subject.most)]

    def record_the_nearest(self) -> None:
        for changes in ({}, *self.plan.presets, *self.plan.jumps):
            self._visit(changes)
        figures = [one for one in self.tracks if one.subject.request["do"] == "draw"]
        for track in figures:
            presses = self._presses(track.subject, self._reply(track, {}))
            keys = set(track.subject.keys.values())
            presets = (one for one in self.plan.presets if keys & one.keys())
            plays = (it for one in presets for it in self._sweeps(track, one, plays=True))
            for changes in chain(_in_turn([presses, *self._sweeps(track, {})]), _in_turn(plays)):
                if not track.has_room:
                    break
                self._visit(changes)

    def values_of(self, key: str, most: int) -> list[str]:
        """All that it can hold, nearest first, or one more than `most` of them."""
        opening = self.plan.opening[key]
        if key in self.positions:
            return sorted(
                self.positions[key],
                key=lambda one: one != opening and abs(float(one) - float(opening)),
            )
        offered = (islice(one.around(opening), most + 1) for one in self._controls[key])
        values = {self._same(key, one): one for one in chain([opening], *offered, self._set[key])}
        return list(values.values())[: most + 1]

    def combinations(self, subject: Subject) -> list[Inputs] | None:
        """None if they are too many."""
        axes = {key: self.values_of(key, subject.most) for key in subject.keys.values()}
        sizes = [len(values) for values in axes.values()]
        if (sum(sizes) if subject.is_separable else math.prod(sizes)) > subject.most:
            return None
        if subject.is_separable:
            return [{}, *({key: one} for key, values in axes.items() for one in values)]
        places = sorted(product(*map(range, sizes)), key=lambda at: (sum(map(bool, at)), sum(at)))
        return [{key: axes[key][at] for key, at in zip(axes, one, strict=True)} for one in places]

    def record_in_full(self, track: Track, most_bytes: float = math.inf) -> bool:
        """It goes on until no picture offers a new value, by its ranges or its presses."""
        while not track.failures and track.size <= most_bytes:
            if (wanted := self.combinations(track.subject)) is None:
                break
            before = len(track.replies)
            self._record(track, wanted, most_bytes)
            if len(track.replies) == before and not track.failures:
                states = (self._state(track.subject, one)[0] for one in wanted)
                track.replies = {state: track.replies[state] for state in states}
                return True
        return False

    def _is_finite(self, track: Track) -> bool:
        keys = set(track.subject.keys.values())
        controls = (one for key in keys for one in self.plan.controls[key])
        return all(one.is_finite() for one in controls) and not keys & self.plan.unbounded

    def record_what_fits_in_full(self) -> None:
        """It goes round again, since a figure may offer a new value of a shared input."""
        finite = [(track, dict(track.replies)) for track in self.tracks if self._is_finite(track)]
        known = None
        while known != (known := [len(track.replies) for track, _ in finite]):
            for track, _ in finite:
                track.is_complete = self.record_in_full(track, FULL_BYTES)
        for track, nearest in finite:
            replies = (reply.get("result", {}) for _, reply in track.replies.values())
            track.is_complete &= not any(one.get("downloads") for one in replies)
            track.replies = nearest | track.replies if track.is_complete else nearest
