"""Fills each bibliography, and leads each citation to its entry in one."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from string import ascii_lowercase
from typing import NamedTuple

from markupsafe import escape

from site_builder.execution.context import BuildContext
from site_builder.lesson import Lesson, Link, Listing
from site_builder.mistakes import Mistakes, Place, unknown
from site_builder.reading.bibtex import Work, read_works
from site_builder.reading.files import included_file, read_text
from site_builder.reading.names import slug
from site_builder.site import Target

_ADVICE = 'Add it to a BibTeX file, and name that in site.toml: bibliography = ["refs.bib"].'


class Citations(NamedTuple):
    targets: dict[Link, Target]
    bibliographies: dict[str, list[list[Work]]]
    """A page whose works no `{bibliography}` lists has one list more than it asked for."""


def _library(
    pages: Mapping[str, Lesson], context: BuildContext, mistakes: Mistakes
) -> dict[str, Work]:
    files = dict.fromkeys(context.settings.bibliography, context.settings.place("bibliography"))
    files |= {
        name: one.place for page in pages.values() for one in page.listings for name in one.files
    }
    works: dict[str, Work] = {}
    for written, place in files.items():
        with mistakes.collecting():
            name = included_file([written], place, context.folder)
            found, faults = context.cache.call(
                read_works, read_text(context.folder / name, name), name
            )
            works = {one.key.casefold(): one for one in found} | works
            mistakes.include(faults)
    anchors = Counter[str]()
    for key in sorted(works, key=lambda key: (works[key].anchor != f"cite-{works[key].key}", key)):
        anchors[anchor := works[key].anchor] += 1
        if anchors[anchor] > 1:  # No key's own anchor has this sign.
            works[key] = works[key]._replace(anchor=f"{anchor}~{anchors[anchor]}")
    return works


def _order(work: Work) -> tuple[str, ...]:
    return slug(work.short_authors), work.year, slug(work.title), work.key


def _told_apart(works: dict[str, Work], undated: str) -> dict[str, Work]:
    """In alphabetical order. Two of one year by the same authors become 2016a and 2016b."""
    alike: dict[tuple[str, str], list[str]] = defaultdict(list)
    for key in sorted(works, key=lambda key: _order(works[key])):
        alike[works[key].short_authors, works[key].year].append(key)
    return {
        key: works[key]._replace(
            year=(year or undated) + (ascii_lowercase[index % 26] if len(keys) > 1 else "")
        )
        for (_, year), keys in alike.items()
        for index, key in enumerate(keys)
    }


def _shown(link: Link, work: Work) -> str:
    year = work.year + link.wording
    forms = {"cite:year": year, "cite:t": f"{work.short_authors} ({year})"}
    forms["cite:author"] = work.short_authors
    return forms.get(link.kind, f"{work.short_authors}, {year}")


def resolve_citations(
    pages: Mapping[str, Lesson], context: BuildContext, mistakes: Mistakes
) -> Citations:
    library = _library(pages, context, mistakes)

    def known(key: str, place: Place) -> bool:
        if key.casefold() not in library:
            keys = [one.key for one in library.values()]
            mistakes.add(place, unknown("citation key", key, keys, _ADVICE))
        return key.casefold() in library

    links = {
        name: [one for one in page.links if one.is_citation and known(one.address, one.place)]
        for name, page in pages.items()
    }
    cited = {name: {one.address.casefold() for one in its} for name, its in links.items()}
    anywhere = set[str]().union(*cited.values())

    def keys_of(listing: Listing, page: str) -> set[str]:
        scopes = {"all": set(library), "site": anywhere, "page": cited[page], "none": set[str]()}
        named = {key.casefold() for key in listing.keys if known(key, listing.place)}
        return scopes[listing.scope] | named

    lists: dict[str, list[set[str]]] = {name: [] for name in pages}
    homes: dict[str, Lesson] = {}
    for name, page in pages.items():
        for listing in page.listings:
            lists[name].append(keys_of(listing, name).difference(*lists[name]))
            homes = dict.fromkeys(lists[name][-1], page) | homes
    used = anywhere | homes.keys()
    works = _told_apart({key: library[key] for key in used}, context.settings.words["undated"])
    for place, command in (one.unknown for one in works.values() if one.unknown):
        mistakes.warn(place, f"`{command}` is shown as it is typed. Define it in a @preamble.")
    targets = {}
    for name, page in pages.items():
        if homeless := cited[name] - homes.keys():
            lists[name].append(homeless)
        for link in links[name]:
            key = link.address.casefold()
            home = page if any(key in one for one in lists[name]) else homes[key]
            text = _shown(link, works[key])
            targets[link] = Target(home.url, works[key].anchor, text, escape(text), "tap")
    return Citations(
        targets,
        {
            name: [[work for key, work in works.items() if key in keys] for keys in its]
            for name, its in lists.items()
        },
    )
