"""Finds what a reference names, and says what it shows."""

from collections import defaultdict
from collections.abc import Iterable

from markdown_it.token import Token
from markupsafe import escape

from site_builder.lesson import Label, Lesson, Link, label_key
from site_builder.markdown.tokens import plain_text, title_html
from site_builder.mistakes import Mistakes, nearest, unknown
from site_builder.reading.settings import Settings
from site_builder.site import Target

_OWN_PREFIXES = ("eq", "eqn", "fig", "tab", "tbl", "sec", "thm", "def", "lem", "ex", "alg", "ch")
_NAMED_BY_TITLE = ("page", "section", "note")


def worded(wording: str, number: str, name: str) -> str:
    return wording.replace("%s", number).replace("{number}", number).replace("{name}", name)


class Labels:
    def __init__(self, lessons: Iterable[Lesson], settings: Settings, mistakes: Mistakes) -> None:
        self._settings, self._mistakes = settings, mistakes
        self.resolved: dict[Link, Target] = {}
        """A title may hold a citation or a reference of its own."""
        self._homes: dict[str, list[tuple[Label, Lesson]]] = defaultdict(list)
        for lesson in lessons:
            firsts: dict[tuple[str, str], Label] = {}
            for label in lesson.labels:
                first = firsts.setdefault((label.key, label.kind), label)
                if first is label:
                    self._homes[label.key].append((label, lesson))
                elif first.place.line != label.place.line:
                    what = f"`{label.name}` is the label at line {first.place.line} too."
                    mistakes.warn(label.place, f"{what} References lead there. Rename one.")

    def is_in(self, name: str, lesson: Lesson) -> bool:
        return any(home is lesson for _, home in self._homes.get(label_key(name), ()))

    def find(self, name: str, link: Link, near: Lesson) -> Target | None:
        """An equation may share its name with a section, and two lessons may each use one name."""

        def distance(found: tuple[Label, Lesson]) -> tuple[bool, bool, bool]:
            label, home = found
            is_unfit = link.kind == "numref" and not label.number
            return (label.kind == "equation") != (link.kind == "eq"), home is not near, is_unfit

        found = sorted(self._homes.get(label_key(name), ()), key=distance)
        if found[1:] and found[0][1] is not near and distance(found[0]) == distance(found[1]):
            first, second = (f"{one.place.file}:{one.place.line}" for one, _ in found[:2])
            what = f"`{name}` is a label at {first}, where this leads, and at {second}. Rename one."
            self._mistakes.warn(link.place, what)
        return self._target(*found[0], link) if found else None

    def _inner(self, title: Token) -> str:
        target = self.resolved.get(title.meta["link"])
        return target.title if target else title.content

    def _target(self, label: Label, home: Lesson, link: Link) -> Target:
        text, html = plain_text(label.title, self._inner), title_html(label.title, self._inner)
        is_page = label.kind == "page"
        word = self._settings.words.get(label.kind, "")
        if is_page or not (text or label.number):
            text, html = (word, escape(word)) if word else (home.title, home.title_html)
        number = home.number if is_page else label.number
        by_number = ""
        if link.wording:
            by_number = worded(link.wording, number or text, text)
        elif label.kind == "equation" and number:
            by_number = f"({number})"
        elif word and label.number and (link.kind != "ref" or not plain_text(label.title)):
            by_number = f"{word}\u00a0{number}"
        return Target(
            home.url,
            "" if is_page else label.anchor,
            by_number or text,
            escape(by_number) or html,
            "point" if label.kind in _NAMED_BY_TITLE else "tap",
        )

    def is_elsewhere(self, name: str) -> bool:
        """Whether it is in another project's inventory, as `numpy:basics` would be."""
        prefix, colon, _ = label_key(name).partition(":")
        if colon and prefix in map(str.casefold, self._settings.inventories):
            return True
        is_ours = prefix in _OWN_PREFIXES or any(
            one.startswith(f"{prefix}:") for one in self._homes
        )
        if not colon or is_ours:  # Sphinx looks in every inventory for a name that it lacks.
            return bool(self._settings.inventories)
        return not self.similar(name, 85)

    def unknown(self, name: str) -> str:
        advice = f"Write ({name})= on the line above what it names."
        return unknown("label", name, self._homes, advice)

    def similar(self, name: str, likeness: int = 60) -> list[str]:
        return list(filter(None, [nearest(label_key(name), self._homes, likeness)]))
