"""A lesson's text as tokens, with all done that needs neither code nor another lesson."""

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from site_builder.lesson import Lesson, Link, LinkKind
from site_builder.markdown.cells import settle_tags
from site_builder.markdown.code import code_block
from site_builder.markdown.directive import Directive
from site_builder.markdown.manuscript import Manuscript
from site_builder.markdown.other_dialects import warn_of_code, warn_of_prose
from site_builder.markdown.parser import MAX_NESTING
from site_builder.markdown.punctuation import keep_with_punctuation
from site_builder.markdown.raw_html import ids_in, in_parts
from site_builder.markdown.tokens import set_group, set_html, split_blocks, walk
from site_builder.mistakes import BuildError, Place
from site_builder.reading.cell_tags import SKIP, SKIP_IF_SAVED, Switches
from site_builder.reading.front_matter import split_front_matter
from site_builder.reading.notebook import Notebook

_STRAY_FENCE = re.compile(r"^`{3,}(\{[\w-]+\})(?!.*```)", re.MULTILINE)
_HIDDEN_RUST = re.compile(r"(?m)^ *#(?: .*)?\n")
_FIGURES = ("live", "walkthrough")
_NO_LANGUAGES = ("live", "quiz", "exercise", "setup", "eval", "glossary", "dropdown")


def _leave_room_for_titles(inline: list[Token], *, with_numbers: bool) -> None:
    """A link without text takes the title of what it leads to. MyST's `%s` takes its number."""
    for index in reversed(range(len(inline) - 1)):
        link, text = inline[index : index + 2]
        if link.type == "link_open" and text.type == "link_close":
            inline.insert(index + 1, Token("title", "", 0, content=str(link.attrs["href"])))
        elif with_numbers and link.type == "link_open" and re.search("%s|{number}", text.content):
            link.meta["wording"], text.type = text.content, "title"


class LessonParser:
    def __init__(self, lesson: Lesson, markdown: MarkdownIt, manuscript: Manuscript) -> None:
        self.to_run: list[tuple[Token, Directive]] = []
        """The directives and roles met so far, in reading order."""
        self.manuscript = manuscript
        self.withheld_lines: list[range] = []
        self._switches: Switches = {}
        self._lesson = lesson
        self._markdown = markdown
        self._link_labels: dict[str, object] = {}
        self._footnotes: set[str] = set()
        self._open_link: Link | None = None
        self._targets: list[Token] = []
        """Those that stand directly above the next block."""

    def _environment(self) -> dict[str, object]:
        return {"manuscript": self.manuscript, "references": self._link_labels}

    def _settle_cells(self, notebook: Notebook) -> None:
        lesson = self._lesson
        self._switches = self.manuscript.settings.switches_for(lesson.source)
        for front in (*notebook.fronts, lesson.front):
            self._switches |= front.switches
            lesson.front.draft |= front.draft
        is_saved = bool(notebook.saved) and all(notebook.saved.values())
        is_enough = self._switches.pop(SKIP_IF_SAVED, False) and is_saved
        lesson.runs_cells = not (self._switches.pop(SKIP, False) or is_enough)

    def _read_footnotes(self) -> None:
        lesson = self._lesson
        if lesson.tokens and lesson.tokens[-1].type == "footnote_block_close":
            for opening, *rest, _ in split_blocks(split_blocks(lesson.tokens)[-1][1:-1]):
                if text := [one for one in rest if one.type != "footnote_anchor"]:
                    self._footnotes.add(opening.meta["label"])
                if self.manuscript.settings.for_paper:
                    lesson.footnotes[opening.meta["id"] + 1] = text

    def parse(self, text: str, notebook: Notebook) -> None:
        lesson = self._lesson
        lesson.front, body = split_front_matter(text, lesson.source, lesson.mistakes)
        self._settle_cells(notebook)
        found: dict[str, Any] = self._environment() | {"cell_starts": notebook.starts}
        lesson.tokens = self._markdown.parse(body, found)
        self.withheld_lines = found["withheld"]
        withheld = found.get("withheld_directives", ())
        lesson.withheld_figures = {one.argument for one in withheld if one.name in _FIGURES}
        self._read_footnotes()
        self.visit(lesson.tokens)
        lesson.outcomes = [self.parse_line(*one) for one in lesson.front.outcomes]
        lesson.prerequisites = [self._prerequisite(*one) for one in lesson.front.prerequisites]

    def parse_line(self, text: str, place: Place) -> list[Token]:
        """A line from outside the body. It can use the body's link labels, but no footnote."""
        tokens = self._markdown.parseInline(text, self._environment())
        tokens[0].map = None
        if any(token.type == "footnote_ref" for token, _ in walk(tokens)):
            what = "a footnote works only in the lesson's body. Move it there."
            self._lesson.mistakes.add(place, what)
            return []
        self.visit(tokens, place)
        return tokens

    def _prerequisite(self, text: str, place: Place) -> list[Token]:
        """A lesson's file name becomes a link, which the lesson's title will fill."""
        is_file = re.fullmatch(r"[^\[\]<>]+\.(md|ipynb)", text, re.IGNORECASE)
        return self.parse_line(f"[](<{text}>)" if is_file else text, place)

    def visit(self, tokens: list[Token], start: Place | None = None) -> None:
        file, first = start or Place(self._lesson.source)
        for token, line in walk(tokens, first):
            if token.map:
                file = self.manuscript.place(token).file
            if token.type != "text":
                try:
                    self._visit(token, Place(file, line))
                except BuildError as error:
                    self._lesson.mistakes.extend(error.mistakes)

    def _to_run(self, token: Token, directive: Directive) -> None:
        for target in self._targets:
            directive.labels += target.meta.pop("labels")
        self.to_run.append((token, directive))

    def _link(self, token: Token, address: str, place: Place, kind: LinkKind) -> Link:
        kind, wording = token.meta.get("kind", kind), token.meta.get("wording", "")
        link = token.meta["link"] = Link(address, place, self._lesson.source, kind, wording)
        self._lesson.links.append(link)
        return link

    def _visit_paragraph(self, token: Token, place: Place) -> None:
        if stray := _STRAY_FENCE.search(token.content):
            raise place.down(token.content.count("\n", 0, stray.start())).error(
                "a backtick in this line keeps it from opening a directive. "
                f"Use colons for the fence, as in :::{stray[1]}, and close it with :::."
            )
        warn_of_prose(token, place, self.manuscript)
        if "$" in token.content:
            keep_with_punctuation(token.children or [])
        if "]" in token.content:
            with_numbers = self.manuscript.dialect.myst_references
            _leave_room_for_titles(token.children or [], with_numbers=with_numbers)

    def _visit(self, token: Token, place: Place) -> None:
        lesson = self._lesson
        match token.type:
            case "target":
                set_html(token, "", "")
                token.meta["labels"] = [lesson.new_label(token.content, place)]
                self._targets.append(token)
                return
            case "warning":
                lesson.mistakes.warn(place, token.content)
                set_html(token, "", "")
            case "directive":
                if token.meta["directive"].name == "code-cell":
                    settle_tags(token.meta["directive"], self._switches, self.manuscript)
                self._to_run(token, token.meta["directive"])
            case "myst_role":
                self._to_run(token, Directive(token.meta["name"], token.content, place))
            case "math_inline":
                self._to_run(token, Directive("math", token.content, place))
            case "math_block" | "math_inline_double":
                self._to_run(token, Directive("$$", token.content, place, {"label": token.info}))
            case "fence" if token.info.strip() == "math":  # GitHub's.
                self._to_run(token, Directive("$$", token.content, place, {"fenced": ""}))
            case "fence" | "code_block":
                name = next(iter(token.info.split()), "")
                if name in _NO_LANGUAGES:
                    raise place.error(f"`{name}` is no language. Did you mean `{{{name}}}`?")
                warn_of_code(token, place, self.manuscript)
                if self.manuscript.dialect.hidden_rust_lines and name.startswith("rust"):
                    token.content = _HIDDEN_RUST.sub("", token.content)
                set_html(token, code_block(token.content, name), f" {token.content} ")
            case "inline":
                self._visit_paragraph(token, place)
            case "html_block" | "html_inline":
                lesson.anchors |= ids_in(token.content)
                set_group(token, in_parts(token.content))
            case "address":
                self._link(token, token.content, place, "html")
            case "image":
                for part in token.children or ():  # An `alt` can hold nothing but text.
                    part.type = "text" if part.type in ("math_inline", "myst_role") else part.type
                if self.manuscript.dialect.images_on_paper:
                    token.attrSet("class", "on-paper")
                self._link(token, str(token.attrs["src"]), place, "image")
            case "link_open":
                self._open_link = self._link(token, str(token.attrs["href"]), place, "link")
            case "title" | "link_close":
                token.meta["link"] = self._open_link
            case "footnote_ref" if (label := token.meta["label"]) not in self._footnotes:
                what = f"the footnote [^{label}] has no text. Add a line `[^{label}]: …`."
                raise place.error(what)
            case "footnote_open":
                number = token.meta["id"] + 1
                lesson.anchors |= {f"fn{number}", f"fnref{number}"}
            case "blockquote_open" | "list_item_open" if token.level >= MAX_NESTING - 2:
                raise place.error("lists and quotes nest too deeply here. Flatten them.")
        self._targets.clear()
