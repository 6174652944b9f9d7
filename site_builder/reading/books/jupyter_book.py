"""Jupyter Book's `_toc.yml` and `_config.yml`."""

from site_builder.mistakes import Place
from site_builder.reading.books.book import Book, Entry
from site_builder.reading.books.unread import warn_of_unread
from site_builder.reading.cell_tags import switches
from site_builder.reading.dialect import SPHINX
from site_builder.reading.yaml_text import Node, is_on, read_macros

_BELOW = ("parts", "chapters", "sections", "subtrees", "entries")


def _follow(book: Book, item: Node, around: Entry) -> None:
    if not book.is_new(item, around.depth):
        return
    book.warn_if_no_page(item)
    part = item.at("caption").text or item.at("part").text or item.at("options", "caption").text
    numbering = (item.at(*where, "numbered") for where in ((), ("options",), ("defaults",)))
    numbered = around.numbered or any(is_on(one.text) for one in numbering)
    here = around._replace(part=around.part or part, numbered=numbered)
    if file := item.at("file").text:
        book.add(here._replace(source=file, title=item.at("title").text), item.place)
    elif pattern := item.at("glob").text:
        book.add_matches(here._replace(source=pattern), item.place)
    for key in _BELOW:
        for inner in item.at(key).items():
            _follow(book, inner, here._replace(depth=here.depth + bool(file)))


def read_contents(book: Book, name: str) -> None:
    contents = book.yaml(name)
    if root := contents.at("root").text:
        book.add(Entry(root), contents.at("root").place)
    for item in contents.items():  # Before version 0.11, it was a list.
        _follow(book, item, Entry(""))


def read(book: Book) -> None:
    config, settings = book.yaml("_config.yml"), book.settings
    sphinx = config.at("sphinx", "config")
    book.excluded = ["_build", *config.texts("exclude_patterns"), *sphinx.texts("exclude_patterns")]
    read_contents(book, "_toc.yml")
    if not book.entries and not book.mistakes.warnings:
        book.mistakes.warn(
            Place("_toc.yml"), "this lists no chapter. Write `chapters:`, then `- file: NAME`."
        )
    settings.dialect, settings.html = SPHINX, True
    for key in ("title", "description"):
        settings.adopt(key, config.at(key).text, config.at(key).place)
    book.adopt_language(sphinx.at("language").text, sphinx.at("language").place)
    for files in (sphinx.at("bibtex_bibfiles"), config.at("bibtex_bibfiles")):
        settings.adopt("bibliography", [one.text for one in files.items()], files.place)
    settings.macros = read_macros(sphinx.at("mathjax_config", "TeX", "Macros"))
    for version in ("", "3", "4"):
        settings.macros |= read_macros(sphinx.at(f"mathjax{version}_config", "tex", "macros"))
    settings.inventories = [name.text for name, _ in sphinx.at("intersphinx_mapping").pairs()]
    settings.switches = switches(config.at("execute").options() + sphinx.options())
    warn_of_unread(config.options(), book.mistakes)
    settings.never_run = config.texts("execute", "exclude_patterns")
    settings.never_run += sphinx.texts("nb_execution_excludepatterns")
    if is_on(config.at("execute", "run_in_temp").text or sphinx.at("nb_execution_in_temp").text):
        settings.cells_folder = "temporary"
    settings.hides_solutions = is_on(sphinx.at("hide_solutions").text)
    if not is_on(config.at("only_build_toc_files").text):
        book.unlisted_except = book.excluded[1:]
