"""Finds directives: fenced blocks that begin with `{name}`, as in MyST."""

import re
from collections.abc import Iterator, Mapping

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from site_builder.markdown.directive import Around, Directive, Syntax, opening, read_content
from site_builder.markdown.excerpts import EXCERPT_OPTIONS, excerpt
from site_builder.markdown.manuscript import manuscript_of
from site_builder.markdown.withheld import tagged_blocks
from site_builder.mistakes import Place, unknown
from site_builder.reading.front_matter import without_front_matter

MAX_DEPTH = 10
_HEAD = re.compile(r"\{([^{}\s.#=][^{}\s]*|)\}\s*(.*)")
_INLINE_OPTION = re.compile(r'([.#]|[\w-]+=)("[^"]*"|[^\s"{}]+)')
_WITH_OPTIONS = re.compile(rf"\{{([\w:-]+)((?: +{_INLINE_OPTION.pattern})+) *\}}")
_ATTRIBUTES = re.compile(r"\{[.#=].*\}|\{\w+[ ,].*=.*\}")
_AS_CODE = ("literal", "code", "lang", "language")
_INCLUDE_OPTIONS = (*EXCERPT_OPTIONS, "heading-offset", "relative-docs", "relative-images")


def _is_closed(fence: Token) -> bool:
    first, end = fence.map or (0, 0)
    return end - first >= fence.content.count("\n") + 2


def _head(token: Token) -> re.Match[str] | None:
    return _HEAD.fullmatch(token.info.strip()) if token.type in ("fence", "colon_fence") else None


class _Opener:
    """Lays each directive's prose out in the token stream, where the inline rules will reach it."""

    def __init__(self, state: StateCore, kinds: Mapping[str, Syntax]) -> None:
        self.state, self.kinds = state, kinds
        self.manuscript = manuscript_of(state.env)
        self.mistakes = self.manuscript.mistakes
        self.including = [self.manuscript.file]

    def blocks(self, text: str, top: Place, depth: int) -> Iterator[Token]:
        if depth >= MAX_DEPTH:
            self.mistakes.add(
                top, f"directives nest more than {MAX_DEPTH} deep here. Flatten them."
            )
            return
        inner: list[Token] = []
        self.state.md.block.parse(text + "\n", self.state.md, self.state.env, inner)
        for child in inner:
            child.map = child.map and [line + top.line - 1 for line in child.map]
            if top.file != self.manuscript.file:
                child.meta["file"] = top.file
        yield from self.expand(inner, depth + 1)

    def expand(self, tokens: list[Token], depth: int) -> Iterator[Token]:
        around = Around(self.manuscript, {head[1] for one in tokens if (head := _head(one))})
        gates: list[tuple[Directive, int]] = []
        for token in tagged_blocks(tokens, self.manuscript):
            if token.type not in ("fence", "colon_fence"):
                yield token
                continue
            place = self.manuscript.place(token)
            ends_with_its_cell = not depth and self.state.env.get("cell_starts")
            if not _is_closed(token) and (_head(token) or not ends_with_its_cell):
                advice = ", and give the block around it a longer fence than this one" * (depth > 0)
                what = f"this block never ends. Close it with {token.markup}{advice}."
                self.manuscript.object_to(place, what)
            inline_options = self._take_options(token)
            if not (head := _head(token)):
                yield from self._not_a_directive(token, place, depth)
                continue
            name = head[1].lower() if head[1].lower() in self.kinds else head[1]
            stem, _, edge = name.rpartition("-")
            edge = edge if stem in self.kinds and self.kinds[stem].gated else ""
            name = stem if edge in ("start", "end") else name
            directive = Directive(name, head[2].strip(), place, closed=_is_closed(token))
            read_content(directive, token.content, self.kinds.get(name), self.manuscript)
            directive.options = inline_options | directive.options
            directive.option_places = dict.fromkeys(inline_options, place) | directive.option_places
            if edge == "end" and gates and (gates[-1][0].name, gates[-1][1]) == (name, token.level):
                gates.pop()
            elif edge == "end":
                what = (
                    f"no {{{name}-start}} is open here. Add one above, outside any list or block."
                )
                self.mistakes.add(place, what)
                continue
            elif name == "include" and not directive.options.keys() & _AS_CODE:
                with self.mistakes.collecting():
                    yield from self._included(directive, depth)
                continue
            else:
                yield from self._opened(directive, token, around, depth)
            if edge == "start":
                gates.append((directive, token.level))
            else:
                yield Token("directive_end", "", 0, map=token.map)
        for directive, _ in gates:
            self.mistakes.add(directive.place, f"this never ends. Add {{{directive.name}-end}}.")
            yield Token("directive_end", "", 0)

    def _take_options(self, fence: Token) -> dict[str, str]:
        """Those inside its braces, as in `{note .wide #label open=true}`."""
        found = _WITH_OPTIONS.match(fence.info.strip())
        if not (found and found[1] in self.kinds):
            return {}
        fence.info = f"{{{found[1]}}}{found.string[found.end() :]}"
        options: dict[str, str] = {}
        for mark, value in _INLINE_OPTION.findall(found[2]):
            name = {".": "class", "#": "label"}.get(mark, mark[:-1])
            options[name] = f"{options.get(name, '')} {value.strip(chr(34))}".strip()
        return options

    def _opened(
        self, directive: Directive, fence: Token, around: Around, depth: int
    ) -> Iterator[Token]:
        kind = self.kinds.get(directive.name)
        holds = kind.holds_prose if kind else False
        prose = holds(directive, around) if callable(holds) else directive.body if holds else None
        yield from opening(directive, fence.map)[: 1 if prose is None else 2]
        if prose is not None:
            yield from self.blocks(prose, directive.body_place, depth)

    def _not_a_directive(self, token: Token, place: Place, depth: int) -> Iterator[Token]:
        info, form = token.info.strip(), f"{token.markup}{{name}} argument"
        is_code = token.type == "fence"
        if _ATTRIBUTES.fullmatch(info) or not (is_code or info.startswith("{")):
            shown = "code" if is_code else "prose"
            ours = "```python" if is_code else ":::{note} Title, or another directive's name"
            what = (
                f"`{token.markup}{token.info.rstrip()}` is shown as plain {shown}. We write {ours}."
            )
            self.mistakes.warn(place, what)
        elif info.startswith("{"):
            self.manuscript.object_to(place, f"this is not how a directive begins. Write {form}.")
        yield from [token] if is_code else self.blocks(token.content, place.down(1), depth)

    def _included(self, directive: Directive, depth: int) -> Iterator[Token]:
        for option in directive.options.keys() - _INCLUDE_OPTIONS:
            what = unknown("option", option, _INCLUDE_OPTIONS)
            self.manuscript.object_to(directive.option_places[option], what)
        name, text = self.manuscript.read(directive.argument, directive.place)
        if name in self.including:
            circle = " → ".join([*self.including[self.including.index(name) :], name])
            raise directive.place.error(f"this file would include itself: {circle}. Remove this.")
        if name.lower().endswith(".rst"):
            what = f"`{name}` is left out: reStructuredText is not read. Save it as MyST."
            return self.mistakes.warn(directive.place, what)
        text, line = excerpt(without_front_matter(text), directive.options, directive.place)
        offset = directive.options.get("heading-offset", "0")
        self.including.append(name)
        for token in self.blocks(text, Place(name, line), depth):
            if token.type in ("heading_open", "heading_close") and offset.isdecimal():
                token.tag = f"h{min(int(token.tag[1]) + int(offset[:2]), 6)}"
            yield token
        self.including.pop()


def open_directives(state: StateCore, kinds: Mapping[str, Syntax]) -> None:
    state.tokens = list(_Opener(state, kinds).expand(state.tokens, 0))


def fold_directives(state: StateCore) -> None:
    """Once the inline rules have run, moves each directive's prose into it."""
    top: list[Token] = []
    open_ones: list[Directive] = []
    for token in state.tokens:
        if token.type == "directive_end":
            done = open_ones.pop()
            done.title, done.children = done.children[:1], done.children[1:]
            continue
        (open_ones[-1].children if open_ones else top).append(token)
        if token.type == "directive":
            token.meta["directive"].parent = open_ones[-1].name if open_ones else ""
            open_ones.append(token.meta["directive"])
    state.tokens = top
