"""What authors write and Temml does not read, in terms that it does."""

import re

from site_builder.maths.latex import calls, split, take

PREAMBLE = r"""
\def\mbox#1{\text{#1}} \def\dotso{\ldots} \def\strut{\mathstrut} \def\mspace#1{\mskip#1}
\def\mit{\it} \def\scr{\cal} \def\oldstyle{} \def\hfil{} \def\hfill{} \def\qedhere{}
\def\skew#1{} \def\leftroot#1{} \def\uproot#1{} \def\root#1\of{\sqrt[#1]} \def\Space#1#2#3{\kern#1}
\def\shoveleft#1{#1} \def\shoveright#1{#1} \def\moveleft{\kern-} \def\moveright{\kern}
\def\href#1#2{#2} \def\style#1#2{#2} \def\class#1#2{#2} \def\cssId#1#2{#2}
\def\require#1{} \def\ensuremath#1{#1} \def\mathbbm{\mathbb} \def\mathds{\mathbb}
"""
_IN_PLAIN_TEX = {
    **{f"{kind}matrix": f"{kind}matrix" for kind in ("", "p", "b", "B", "v", "V", "small")},
    "array": "matrix",
    "cases": "cases",
    "eqalign": "aligned",
    "eqalignno": "aligned",
    "displaylines": "gathered",
}
# Each as it is written inside a formula, where it takes no numbers.
NESTED = {
    "align": "aligned",
    "flalign": "aligned",
    "eqnarray": "aligned",
    "split": "aligned",
    "alignat": "alignedat",
    "gather": "gathered",
    "multline": "gathered",
    "equation": "gathered",
    "displaymath": "gathered",
}
_ENVIRONMENT = re.compile(rf"\\(begin|end)\s*\{{({'|'.join(NESTED)})\*?\}}")
_TEXT = r"\\(?:text(?:rm|tt|bf|it|sf|normal|up)?|[mhf]box)"
_IN_TEXT = re.compile(r"(\\.|\$[^$]*\$)|([_^&#%])")
_LONE_HASH = re.compile(r"(?<!\\)((?:\\\\)*)#(?!\d|[0-9A-Fa-f]{3,6}\})")
# TeX would want braces around these as a subscript or a superscript, and MathJax does not.
_OPERATORS = "max|min|sup|inf|lim|log|ln|exp|det|deg|dim|arg|Pr|sin|cos|tan|sum|prod"
_BARE_OPERATOR = re.compile(rf"(?<!\\)([_^])\s*(\\(?:{_OPERATORS}))(?![A-Za-z])")
_BARE_CALL = (
    r"(?<!\\)[_^]\s*\\(?:sqrt(?:\[\w+\])?|vec|bar|d?dot|(?:wide)?(?:hat|tilde)|(?:over|under)line)"
)
_CODE_POINT = re.compile(r"\\unicode\{(?:x([0-9A-Fa-f]{1,5})|(\d{1,6}))\}")


def _escaped(found: re.Match[str]) -> str:
    return found[1] or (r"\textasciicircum{}" if found[2] == "^" else f"\\{found[2]}")


def _character(found: re.Match[str]) -> str:
    return rf"\text{{\char{int(found[1], 16) if found[1] else found[2]}}}"


def stacked(latex: str) -> str:
    """Lines and columns outside any environment get one."""
    lines = split(latex, r"\\")
    if any(len(split(line, "&")) > 1 for line in lines):
        return rf"\begin{{aligned}}{latex}\end{{aligned}}"
    return rf"\begin{{gathered}}{latex}\end{{gathered}}" if len(lines) > 1 else latex


def nested(latex: str) -> str:
    return _ENVIRONMENT.sub(lambda found: rf"\{found[1]}{{{NESTED[found[2]]}}}", latex)


def bridged(latex: str) -> str:
    latex = _CODE_POINT.sub(_character, re.sub(r"(?<!\\)\\cr(?![A-Za-z])", r"\\\\", latex))
    for found, inside, end in reversed(list(calls(latex, _TEXT))):
        latex = f"{latex[: found.end()]}{{{_IN_TEXT.sub(_escaped, inside)}}}{latex[end:]}"
    for found, inside, end in reversed(list(calls(latex, rf"\\({'|'.join(_IN_PLAIN_TEX)})"))):
        name = _IN_PLAIN_TEX[found[1]]
        latex = rf"{latex[: found.start()]}\begin{{{name}}}{inside}\end{{{name}}}{latex[end:]}"
    for found, columns, end in reversed(list(calls(latex, r"\\begin\{array\}"))):
        latex = f"{latex[: found.end()]}{{{take(columns, '[@!<>]')[0]}}}{latex[end:]}"
    for found, _, end in reversed(list(calls(latex, _BARE_CALL))):
        start = found.start() + 1
        latex = f"{latex[:start]}{{{latex[start:end]}}}{latex[end:]}"
    return _LONE_HASH.sub(r"\1\\#", _BARE_OPERATOR.sub(r"\1{\2}", latex))
