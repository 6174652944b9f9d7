"""A whole site, run and resolved: the one record that all the writers read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from site_builder.cache import Cache
from site_builder.lesson import BrowserNeeds, FigureUse, Lesson, Link, Recording, Term
from site_builder.reading.bibtex import Work
from site_builder.reading.languages import direction
from site_builder.reading.settings import Settings
from site_builder.shipping.import_graph import Imports
from site_builder.shipping.packages import ShippedFiles

MOST_IN_MENU = 40
MANUSCRIPT_STYLES = ":manuscript"
"""Maths, references and their like, which most embeds can go without."""
THEME_STYLES = {":theme": "site.css", MANUSCRIPT_STYLES: "manuscript.css"}
"""Their built files, which are compact already."""


class Target(NamedTuple):
    path: str
    """From the root of the built site. Without one, the link is shown as plain text."""
    fragment: str = ""
    title: str = ""
    """What a link without a text of its own shows."""
    html: str = ""
    """The same, with its maths."""
    preview: Literal["", "point", "tap"] = ""
    """Pointing at the link shows what is there. For something small, so does a tap."""


@dataclass(frozen=True)
class Site:
    folder: Path
    settings: Settings
    shipped: ShippedFiles
    lessons: Mapping[str, Lesson]
    """By name, in reading order. The first is always `index`."""
    unlisted: Mapping[str, Lesson]
    """The pages that a book's table of contents leaves out."""
    embeds: Mapping[str, tuple[FigureUse, Lesson]]
    """Each figure's first use."""
    terms: Mapping[str, tuple[Term, Lesson]]
    links: Mapping[Link, Target]
    """All but those that lead to other sites."""
    bibliographies: Mapping[str, list[list[Work]]]
    """For each page, the works in each of its lists."""
    imports: Imports
    static: Mapping[str, Path]
    assets: Mapping[str, bytes]
    """The files that links and styles refer to, by their path in the built site."""
    stylesheets: Mapping[str, str]
    """By file, in order, with URLs relative to assets/."""
    image: str
    cache: Cache
    """For the writers' slow steps, such as compressing."""
    recordings: Mapping[str, Mapping[str, Recording]] = field(default_factory=dict)
    """For each page, by the name of the figure or value."""

    @property
    def title(self) -> str:
        return self.settings.title or self.lessons["index"].title

    @property
    def direction(self) -> str:
        return direction(self.settings.language)

    @property
    def pages(self) -> list[Lesson]:
        return [*self.lessons.values(), *self.unlisted.values()]

    @property
    def awaits_recordings(self) -> bool:
        """A figure that only a recording can answer for has none yet."""
        return not all(one.parts for page in self.recordings.values() for one in page.values())

    def title_of(self, link: Link) -> str:
        target = self.links.get(link)
        return (target and target.title) or link.address

    def needs(self) -> BrowserNeeds:
        total = BrowserNeeds()
        for lesson in self.pages:
            total.include(lesson.needs)
        for use, _ in self.embeds.values():
            total.include(use.needs)
        return total
