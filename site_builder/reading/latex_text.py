"""The LaTeX in a BibTeX field as plain text, through pylatexenc. Its maths stays as it is."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import MacroSpec

_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|[gex]?def)\*?"
    r"\s*\{?\s*(\\[A-Za-z]+)\s*\}?\s*(?:\[(\d)\]|(?:#(\d))*)\s*(?=\{)"
)
_MOST_EXPANSIONS, _LONGEST = 100, 10_000
_RAISED = dict(zip("0123456789+-=()adehmnorst", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵈᵉʰᵐⁿᵒʳˢᵗ", strict=True))
_LOWERED = dict(zip("0123456789+-=()aeinx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢₙₓ", strict=True))
_AS_THEY_ARE = "mbox texttt textsf textup textmd textnormal NoCaseChange mkbibemph"
_UNSEEN = "em it bf sc rm tt sl sf itshape bfseries scshape upshape relax protect xspace -"
_SIGNS = {
    **dict.fromkeys(_UNSEEN.split(), ""),
    **{name: name for name in ("TeX", "LaTeX", "BibTeX")},
    **{"textless": "<", "textgreater": ">", "textbar": "|", "textquotedbl": '"'},
    **{"textunderscore": "_", "textbraceleft": "{", "textbraceright": "}", "slash": "/"},
}


def _script(small: dict[str, str], sign: str) -> Callable[[str], str]:
    def shown(text: str) -> str:
        fits = small.keys() >= set(text)
        return (
            "".join(map(small.__getitem__, text)) if fits else rf"${{}}{sign}{{\text{{{text}}}}}$"
        )

    return shown


_COMMANDS: dict[str, tuple[str, Callable[..., str]]] = {
    **dict.fromkeys(_AS_THEY_ARE.split(), ("{", str)),
    **dict.fromkeys(("enquote", "mkbibquote"), ("*{", lambda _, text: f"“{text}”")),
    "href": ("{{", lambda _, text: text),
    "url": ("{", lambda text: text.replace("\xa0", "~")),
    "MakeUppercase": ("{", str.upper),
    "MakeLowercase": ("{", str.lower),
    "textsubscript": ("{", _script(_LOWERED, "_")),
    "textsuperscript": ("{", _script(_RAISED, "^")),
}
"""Those that pylatexenc lacks, each with the shape of its arguments."""


def _argument(latex: str, start: int) -> tuple[str, int]:
    """And where it ends."""
    _, at, length = latexwalker.LatexWalker(latex).get_latex_expression(start)
    found = latex[at : at + length]
    return (found[1:-1] if found.startswith("{") else found), at + length


class LatexText:
    def __init__(self, preamble: str) -> None:
        self.unknown: set[str] = set()
        """The commands met that mean nothing here."""
        self._macros = {
            found[1]: (int(found[2] or found[3] or 0), _argument(preamble, found.end())[0])
            for found in _DEFINITION.finditer(preamble)
        }
        self._syntax = latexwalker.get_default_latex_context_db()
        shapes = [MacroSpec(name, shape) for name, (shape, _) in _COMMANDS.items()]
        self._syntax.add_context_category("ours", macros=shapes, prepend=True)
        meanings = latex2text.get_default_latex_context_db()
        ours = [latex2text.MacroTextSpec(name, self._meaning) for name in (*_COMMANDS, *_SIGNS)]
        meanings.add_context_category("ours", macros=ours, prepend=True)
        meanings.set_unknown_macro_spec(latex2text.MacroTextSpec("", self._meaning))
        self._converter = latex2text.LatexNodes2Text(meanings, math_mode="verbatim")

    def _meaning(self, node: Any) -> str:
        name, given = node.macroname, node.nodeargd.argnlist if node.nodeargd else []
        arguments = [self._converter.node_to_text(one) for one in given]
        if name in _COMMANDS:
            return _COMMANDS[name][1](*arguments)
        if name not in _SIGNS:
            self.unknown.add(f"\\{name}")
        return _SIGNS.get(name, f"\\{name} {''.join(arguments)}")

    def _expanded(self, latex: str) -> str:
        for _ in range(_MOST_EXPANSIONS):
            names = re.finditer(r"(\\[A-Za-z]+)\s*", latex)
            found = next((one for one in names if one[1] in self._macros), None)
            if not found or len(latex) > _LONGEST:
                break
            (count, meaning), end = self._macros[found[1]], found.end()
            for number in range(1, count + 1):
                argument, end = _argument(latex, end)
                meaning = meaning[:_LONGEST].replace(f"#{number}", argument)
            latex = f"{latex[: found.start()]}{{{meaning[:_LONGEST]}}}{latex[end:]}"
        return latex

    def __call__(self, latex: str) -> str:
        if re.search(r"[\\{}~`'$]|--", latex):
            # It fails in many ways on what is malformed, which is then shown as it is written.
            with suppress(Exception):
                escaped = self._expanded(latex)
                # People leave these unescaped, and mean the signs themselves.
                escaped = re.sub(
                    r"(\\.|\$[^$]+\$)|([%&#$])", lambda it: it[1] or f"\\{it[2]}", escaped
                )
                latex = self._converter.latex_to_text(escaped, latex_context=self._syntax)
        return " ".join(latex.split())
