"""`myst.yml`, of MyST's own command and of Jupyter Book 2."""

from site_builder.reading.books import jupyter_book
from site_builder.reading.books.book import Book, Entry
from site_builder.reading.books.unread import warn_of_unread
from site_builder.reading.cell_tags import switches
from site_builder.reading.dialect import MYST
from site_builder.reading.files import included_file
from site_builder.reading.names import beside
from site_builder.reading.numbering import read_numbering
from site_builder.reading.yaml_text import Node, is_on, read_macros


def _follow(book: Book, items: Node, around: Entry) -> None:
    for item in items.items():
        if not book.is_new(item, around.depth):
            continue
        book.warn_if_no_page(item)
        title = item.at("title").text
        here = inner = around._replace(hidden=around.hidden or is_on(item.at("hidden").text))
        if file := item.at("file").text:
            book.add(here._replace(source=file, title=title), item.place)
            inner = here._replace(depth=here.depth + 1)
        elif pattern := item.at("pattern").text:
            book.add_matches(here._replace(source=pattern), item.place)
        else:
            inner = here._replace(part=here.part or title)
        _follow(book, item.at("children"), inner)


def _configs(book: Book, name: str, seen: set[str]) -> list[Node]:
    """The files that it extends, and then itself. A later one overrules an earlier."""
    seen.add(name)
    config, earlier = book.yaml(name), []
    for other in config.at("extends").items() + config.at("extend").items():
        if "://" in other.text:
            what = f"{other.text} is not fetched. Save a copy in the book, and extend that."
            book.mistakes.warn(other.place, what)
        elif (file := beside(name, other.text)) not in seen:
            earlier += _configs(book, included_file([file], other.place, book.folder), seen)
    return [*earlier, config]


def read(book: Book) -> None:
    configs, settings = _configs(book, "myst.yml", set()), book.settings

    def last(*path: str) -> Node:
        found = [one.at(*path) for one in configs]
        return next((one for one in reversed(found) if one.node), found[-1])

    def every(*path: str) -> list[str]:
        return list(dict.fromkeys(text for one in configs for text in one.texts(*path)))

    book.excluded, book.listing_overrules = ["_build", *every("project", "exclude")], True
    settings.numbering, others = read_numbering(it for one in configs for it in one.options())
    warn_of_unread(others, book.mistakes)
    numbered = is_on(settings.numbering.get("title", ""))
    _follow(book, last("project", "toc"), Entry("", numbered=numbered))
    if not book.entries:
        jupyter_book.read_contents(book, "_toc.yml")
    if not book.entries:
        book.unlisted_except = book.excluded[1:]
    settings.dialect, settings.html = MYST, True
    for key in ("title", "description"):
        text = last("project", key).text or last("site", key).text
        settings.adopt(key, text, last("project").place)
    files = every("project", "bibliography") or sorted(
        one.name for one in book.folder.glob("*.bib")
    )
    settings.adopt("bibliography", files, last("project", "bibliography").place)
    for project in (one.at("project") for one in configs):
        settings.switches |= switches(project.at("settings").options())
        settings.macros |= read_macros(project.at("math"))
    settings.inventories = [name.text for name, _ in last("project", "references").pairs()]
