"""A figure as a stack of layers, each with a title and a short note."""

from htpy import Node, Renderable, div, p, span

_LONGEST = 3000


def layer(title: Node, note: Node, *content: Node) -> Renderable:
    return div(".layer")[p(".panel-title")[title, " ", span(".layer-note")[note]], content]


def outcome(back: str, text: str) -> str:
    return "what you typed" if back == text else "not what you typed"


def finding(is_right: bool, words: str) -> Renderable:
    """By a sign and in words as well as by colour."""
    sign, kind = ("✓", "came-back") if is_right else ("✗", "came-back changed")
    return span(class_=kind)[f"{sign} {words}"]


def verdict(back: str, text: str) -> Renderable:
    """Whether a text came back as it went in."""
    return finding(back == text, outcome(back, text))


def verbatim(text: str, label: str) -> Renderable:
    """The start of a text, with its spaces and line breaks kept."""
    shown = text[:_LONGEST] + "…" * (len(text) > _LONGEST)
    return div(".verbatim", role="group", aria_label=label, tabindex="0")[shown]
