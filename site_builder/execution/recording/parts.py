"""A recording as theme/runtime/figure/recording.js fetches it: in parts, nearest first.

The first has the index, which lists each input's values. A state is their places in those lists.
"""

import json
import zlib

from site_builder.execution.recording.plan import Reply
from site_builder.execution.recording.recorder import Recorder, Track
from site_builder.lesson import Recording
from site_builder.shipping.payload import pack

_FIRST_BYTES = 6000
"""A page fetches the first part of each of its figures untouched."""
_LATER_BYTES = 100_000


def _split(replies: dict[str, Reply]) -> list[dict[str, Reply]]:
    parts: list[dict[str, Reply]] = [{}]
    packer, size = zlib.compressobj(), 0
    for state, reply in replies.items():
        text = json.dumps(reply).encode()
        size += len(packer.compress(text) + packer.flush(zlib.Z_SYNC_FLUSH))
        if size > (_LATER_BYTES if len(parts) > 1 else _FIRST_BYTES):
            parts.append({})
            size = 0
        parts[-1][state] = reply
    return parts


def recording_of(track: Track, recorder: Recorder) -> Recording:
    subject = track.subject
    values: dict[str, dict[object, int]] = {name: {} for name in subject.keys}
    replies: dict[str, Reply] = {}
    for same, (inputs, reply) in track.replies.items():
        if "result" in reply or not subject.is_separable:
            spelled = zip(inputs, same, strict=True)
            places = [values[name].setdefault(one, len(values[name])) for name, one in spelled]
            replies.setdefault("" if subject.is_separable else ",".join(map(str, places)), reply)
    first, *later = _split(replies)
    index = {
        "values": {name: list(known) for name, known in values.items()},
        "isSeparable": subject.is_separable,
        "later": [list(part) for part in later],
    }
    contents = [{**index, "replies": first}, *({"replies": part} for part in later)]
    return Recording(
        tuple(pack(json.dumps(one, separators=(",", ":")).encode(), 6) for one in contents),
        track.is_complete,
        {
            name: recorder.positions[key]
            for name, key in subject.keys.items()
            if key in recorder.positions
        },
    )
