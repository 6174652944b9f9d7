"""Language tags, and which way each is written."""

import re
import unicodedata
from collections import Counter

from markupsafe import Markup

_RIGHT_TO_LEFT = {
    "ar",
    "arc",
    "ckb",
    "dv",
    "fa",
    "he",
    "iw",
    "ks",
    "ps",
    "sd",
    "syr",
    "ug",
    "ur",
    "yi",
}
_RIGHT_TO_LEFT_SCRIPTS = {"adlm", "arab", "hebr", "nkoo", "rohg", "syrc", "thaa"}

LANGUAGE_ADVICE = "`language` must be a tag such as `en`, `pt-BR` or `ar`."


def is_language(tag: str) -> bool:
    return re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", tag) is not None


def direction(tag: str) -> str:
    language, *rest = tag.lower().split("-")
    script = next((part for part in rest if len(part) == 4 and part.isalpha()), None)
    leftward = script in _RIGHT_TO_LEFT_SCRIPTS if script else language in _RIGHT_TO_LEFT
    return "rtl" if leftward else "ltr"


def is_left_to_right(html: str) -> bool:
    """Whether it has no more letters that are written leftward than rightward."""
    kinds = Counter(map(unicodedata.bidirectional, Markup(html).striptags()))
    return kinds["L"] >= kinds["R"] + kinds["AL"]
