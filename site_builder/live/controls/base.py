"""What every kind of control is.

A value travels as a string, whether it comes from a directive's option, a link or a form control.
`parse` is the one place where it is checked and converted.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Self, get_origin

from site_builder.live._numbers import built_in


class InputError(ValueError):
    """Raise it in a figure to refuse an input. The reader sees the message and keeps their text."""


def spell(value: object) -> str:
    """The string that `parse` turns back into `value`."""
    value = built_in(value)
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, tuple | list | set | frozenset):
        items = value if isinstance(value, tuple | list) else sorted(value)
        is_nested = any(isinstance(built_in(item), tuple | list) for item in items)
        return (";" if is_nested else ",").join(map(spell, items))
    return str(value)


def quoted(text: str) -> str:
    return f"“{text[:40]}{'…' * (len(text) > 40)}”"


class Control:
    widget = ""
    """The name of its template, script and stylesheet in theme/controls/."""
    kinds: tuple[type, ...] = ()
    """The parameter types that the control can fill; empty for any."""
    takes_body = False
    """Whether the body of a `{live}` directive can be its value."""
    bare_option = ""
    """What an option with nothing after it means, as in `:loud:`."""
    in_sentence = ""
    """The name of its files in theme/controls/inline/, if `{input}` can show it."""
    reads: Sequence[str] = ()
    """The figure's other inputs that its argument depends on."""

    def __init__(self, *, label: str | None = None) -> None:
        self.label = label

    def fitted_to(self, hint: Any) -> Self:
        """The control as a parameter of this type has it."""
        return self

    def take_default(self, default: object) -> str:
        """The value that stands for the parameter's default."""
        return spell(default)

    def join(self, parameters: Mapping[str, Any]) -> None:
        """Called once all of the figure's parameters are known."""

    def argument(
        self, value: object, parameters: Mapping[str, Any], inputs: Mapping[str, str]
    ) -> object:
        """What the figure is given for a parsed value."""
        return value

    def is_number(self, kind: type) -> bool:
        return False

    def objection(self, hint: Any) -> str | None:
        """Why a parameter of this type cannot have the control."""
        if self.kinds and (get_origin(hint) or hint) not in self.kinds:
            allowed = " or ".join(one.__name__ for one in self.kinds)
            return f"must be {allowed} to have a {type(self).__name__}"
        return None

    def parse(self, text: str, kind: type) -> object:
        return text

    def respell(self, text: str, value: object) -> str:
        """What the form control holds for `text`, which was parsed to `value`."""
        return spell(value)
