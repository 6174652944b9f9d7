"""`myst.yml`, of MyST's own command and of Jupyter Book 2."""

from site_builder.reading.books import jupyter_book
from site_builder.reading.books.book import Book, Entry
from site_builder.reading.cell_tags import switches
from site_builder.reading.dialect import MYST
from site_builder.reading.yaml_text import Node, read_macros


def _follow(book: Book, items: Node, around: Entry) -> None:
    for item in items.items():
        if not book.is_new(item, around.depth):
            continue
        book.warn_if_bare(item)
        title, inner = item.at("title").text, around
        if file := item.at("file").text:
            book.add(around._replace(source=file, title=title), item.place)
            inner = around._replace(depth=around.depth + 1)
        elif pattern := item.at("pattern").text:
            book.add_matches(around._replace(source=pattern), item.place)
        else:
            inner = around._replace(part=around.part or title)
        _follow(book, item.at("children"), inner)


def read(book: Book) -> None:
    config, settings = book.yaml("myst.yml"), book.settings
    project = config.at("project")
    book.excluded, book.listing_overrules = ["_build", *project.texts("exclude")], True
    _follow(book, project.at("toc"), Entry(""))
    if not book.entries:
        jupyter_book.read_contents(book, "_toc.yml")
    if not book.entries:
        book.unlisted_except = book.excluded[1:]
    settings.dialect, settings.html = MYST, True
    for key in ("title", "description"):
        settings.adopt(key, project.at(key).text or config.at("site", key).text, project.place)
    files = [one.text for one in project.at("bibliography").items()]
    beside = sorted(path.name for path in book.folder.glob("*.bib"))
    settings.adopt("bibliography", files or beside, project.at("bibliography").place)
    settings.switches = switches(project.at("settings").options())
    settings.macros = read_macros(project.at("math"))
    settings.inventories = [name.text for name, _ in project.at("references").pairs()]
