"""Reads recordings as a page does."""

import gzip
import json

from site_builder.build import Builder


def answers(recording):
    """Each recorded reply with its inputs, nearest first."""
    first, *later = (json.loads(gzip.decompress(part)[8:]) for part in recording.parts)
    for part in (first, *later):
        for state, reply in part["replies"].items():
            places = map(int, filter(None, state.split(",")))
            values = {name: known[at] for (name, known), at in zip(first["values"].items(), places)}  # noqa: B905
            yield (
                {
                    name: str(one).removesuffix(".0") if isinstance(one, float) else one
                    for name, one in values.items()
                },
                reply,
            )


def pictures(recording):
    """By their inputs, joined with spaces."""
    return {
        " ".join(inputs.values()): reply["result"]["html"]
        if "result" in reply
        else reply["refusal"]
        for inputs, reply in answers(recording)
    }


def recorded(folder, page="index"):
    """The page's recordings by name, and the build's warnings."""
    builder = Builder(folder)
    return builder.build().recordings.get(page, {}), list(map(str, builder.warnings))
