"""A model's own chat template, run as transformers runs it. It is a stranger's program."""

import json
import operator
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from importlib import import_module
from types import FrameType
from typing import Any, NoReturn

import bpe
from figures.playground.chat_formats import Message
from site_builder.live import InputError

# Each is far beyond what a published template needs.
MOST_STEPS = 300_000
MOST_CHARACTERS = 1_000_000
DEEPEST = 30  # Deep recursion is fatal in the browser.

# transformers' own tag, which only marks what the assistant wrote.
_GENERATION = re.compile(r"(\{%[-+]?\s*(?:end)?)generation(?=\s*[-+]?%\})")


class _RunawayError(BaseException):
    """Jinja passes over some ordinary exceptions."""


def _checked(operation: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    """A product or a power can take minutes, and is a single step."""
    bits = [one.bit_length() if isinstance(one, int) else 0 for one in (left, right)]
    if (bits[0] * right if operation is operator.pow and bits[1] else sum(bits)) > 1_000:
        raise _RunawayError("makes a number that is too large")
    return operation(left, right)


def _raise_exception(message: object) -> NoReturn:
    raise ValueError(message)


def _to_json(value: object, ensure_ascii: bool = False, **options: Any) -> str:
    """Jinja's own would escape for HTML."""
    return json.dumps(value, ensure_ascii=ensure_ascii, **options)


@lru_cache(maxsize=1)
def _compiled(source: str) -> Any:
    # By name, so that only a reader who brings a template fetches Jinja2.
    sandbox = import_module("jinja2.sandbox").ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    sandbox.intercepted_binops = {"*", "**"}
    for sign in sandbox.intercepted_binops:
        sandbox.binop_table[sign] = partial(_checked, sandbox.binop_table[sign])
    sandbox.filters["tojson"] = _to_json
    sandbox.globals["raise_exception"] = _raise_exception
    # Only a reader's template reads the clock. A plain import would keep the lesson uncached.
    sandbox.globals["strftime_now"] = import_module("time").strftime
    return sandbox.from_string(_GENERATION.sub(r"\1with", source))


@contextmanager
def _counting_steps() -> Iterator[None]:
    steps = depth = 0

    def count(frame: FrameType, event: str, _: object) -> Any:
        nonlocal steps, depth
        if frame.f_code.co_filename != "<template>":
            return None
        steps, depth = steps + 1, depth + (event == "call") - (event == "return")
        if steps > MOST_STEPS or depth > DEEPEST:
            raise _RunawayError("runs on and on")
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(before)


def _rendered(tokenizer: bpe.Tokenizer, messages: Sequence[Message]) -> str:
    parts = _compiled(tokenizer.chat_template or "").generate(
        tokenizer.named_tokens,
        messages=[message._asdict() for message in messages],
        add_generation_prompt=messages[-1].role == "user",
        tools=None,
        documents=None,
    )
    text = ""
    with _counting_steps():
        for part in parts:
            if len(text) + len(part) > MOST_CHARACTERS:
                raise _RunawayError(f"writes more than {MOST_CHARACTERS:,} characters")
            text += part
    return text


def apply_template(tokenizer: bpe.Tokenizer, messages: Sequence[Message]) -> str:
    try:
        return _rendered(tokenizer, messages)
    except _RunawayError as error:
        fault = f"was stopped, because it {error}."
    except (MemoryError, RecursionError):
        fault = "was stopped, because it needs too much memory."
    except Exception as error:
        line = getattr(error, "lineno", None)
        fault = f"has a mistake in line {line}: {error}" if line else f"refuses this chat: {error}"
    raise InputError(f"The model’s chat template {fault[:400]}")
