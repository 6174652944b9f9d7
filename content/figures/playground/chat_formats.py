"""How three families of models write a conversation as ids.

A format is a list of parts: special tokens, and texts that are each encoded alone. So what a
message says can never become a special token.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import bpe


class Message(NamedTuple):
    role: str
    content: str


class Special(str):
    """The spelling of a special token."""


class Turn(NamedTuple):
    title: str
    parts: Sequence[str]


class Format(NamedTuple):
    label: str
    source: str
    turns: Callable[[str, Sequence[Message]], Iterator[Turn]]
    """From the system prompt, which may be empty, and the other messages."""
    opening: list[int]
    """The ids that each of its chats starts with."""


_OPEN = "Left open for the model"
_HARMONY_HEADER = (
    "You are ChatGPT, a large language model trained by OpenAI.\nKnowledge cutoff: 2024-06\n\n"
    "Reasoning: medium\n\n"
    "# Valid channels: analysis, commentary, final. Channel must be included for every message."
)
_QWEN_DEFAULT = "You are Qwen, created by Alibaba Cloud. You are a helpful assistant."


def _harmony(system: str, messages: Sequence[Message]) -> Iterator[Turn]:
    start, channel, body, end, last = (
        Special(f"<|{name}|>") for name in ("start", "channel", "message", "end", "return")
    )
    yield Turn("The format’s own header", [start, "system", body, _HARMONY_HEADER, end])
    if system:
        instructions = f"# Instructions\n\n{system}"
        yield Turn(
            "System, as a developer’s message", [start, "developer", body, instructions, end]
        )
    for number, (role, content) in enumerate(messages, 1):
        if role == "user":
            yield Turn("User", [start, role, body, content, end])
        else:
            close = last if number == len(messages) else end
            yield Turn("Assistant", [start, role, channel, "final", body, content, close])
    if messages[-1].role == "user":
        yield Turn(_OPEN, [start, "assistant"])


def _qwen(system: str, messages: Sequence[Message]) -> Iterator[Turn]:
    start, end = Special("<|im_start|>"), Special("<|im_end|>")
    title = "System" if system else "The format’s own system prompt"
    yield Turn(title, [start, f"system\n{system or _QWEN_DEFAULT}", end, "\n"])
    for role, content in messages:
        yield Turn(role.title(), [start, f"{role}\n{content}", end, "\n"])
    if messages[-1].role == "user":
        yield Turn(_OPEN, [start, "assistant\n"])


def _mistral(system: str, messages: Sequence[Message]) -> Iterator[Turn]:
    if all(role == "user" for role, _ in messages):
        messages = [Message("user", "\n\n".join(text for _, text in messages if text))]
    last_user = max(at for at, (role, _) in enumerate(messages) if role == "user")
    for at, (role, content) in enumerate(messages):
        if role == "assistant":
            yield Turn("Assistant", [content.rstrip(" "), Special("</s>")])
            continue
        title = "User"
        if system and at == last_user:
            title, content = "System and user, as one message", f"{system}\n\n{content}"
        begin = [Special("<s>")] * (at == 0)
        yield Turn(title, [*begin, Special("[INST]"), content, Special("[/INST]")])


FORMATS = {
    "gpt-oss": Format(
        "gpt-oss",
        "OpenAI’s harmony format, as openai-harmony 0.0.8 writes it",
        _harmony,
        [200006, 17360, 200008, 3575, 553],
    ),
    "qwen": Format(
        "Qwen 2.5", "The chat template published with Qwen2.5-Instruct", _qwen, [151644, 8948]
    ),
    "mistral": Format(
        "Mistral",
        "Mistral’s V3-Tekken format, as mistral-common 1.13.1 writes it",
        _mistral,
        [1, 3],
    ),
}


def conversation(user: str, assistant: str, follow_up: str) -> list[Message]:
    """The first message is always there. A later one is left out if it is empty."""
    later = Message("assistant", assistant), Message("user", follow_up)
    return [Message("user", user), *(message for message in later if message.content)]


def encode_chat(
    model: str, system: str, messages: Sequence[Message]
) -> list[tuple[str, list[int]]]:
    """Each turn's title and ids."""
    encode = bpe.load(model).encode
    return [
        (title, [id for part in parts for id in encode(part, special=isinstance(part, Special))])
        for title, parts in FORMATS[model].turns(system, messages)
    ]


def format_of(ids: list[int]) -> str | None:
    """The model whose chat these ids are, if their special tokens show that they are one."""
    for model, (*_, opening) in FORMATS.items():
        if ids[: len(opening)] == opening:
            tokenizer, later = bpe.load(model), ids[len(opening) :]
            ends_a_turn = not set(tokenizer.special_tokens.values()).isdisjoint(later)
            return model if ends_a_turn and max(ids) < tokenizer.vocab_size else None
    return None
