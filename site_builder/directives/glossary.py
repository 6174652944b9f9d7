"""`{glossary}` defines terms, and the `{term}` role shows a definition where the word is used."""

import re

from markdown_it.token import Token

from site_builder.directives.run import LessonRun
from site_builder.lesson import Html, Term
from site_builder.markdown.fences import Directive
from site_builder.markdown.tokens import plain_text, split_blocks
from site_builder.mistakes import Place
from site_builder.reading.names import slug


def glossary(directive: Directive, run: LessonRun) -> Html:
    lists = split_blocks(directive.children)
    if not lists or any(block[0].type != "dl_open" for block in lists):
        raise directive.place.error(
            "a glossary holds definitions alone. Write each term on one line, "
            "and `: what it means` on the next."
        )
    for definitions in lists:
        for entry in split_blocks(definitions[1:-1]):
            if entry[0].type == "dt_open":
                name = plain_text(entry)
                anchor = run.lesson.new_anchor(f"term-{slug(name)}")
                entry[0].attrSet("id", anchor)
                place = Place(directive.place.file, (entry[0].map or [0])[0] + 1)
                run.lesson.terms.append(Term(name, anchor, [], place))
            elif not run.lesson.terms[-1].definition:
                # The first paragraph alone: a definition is shown inside a sentence.
                first = [token for token in entry if token.type == "inline"][:1]
                run.lesson.terms[-1].definition.extend(first)
    return lambda page: f'<div class="glossary">{page.html(directive.children)}</div>\n'


def term(token: Token, place: Place, run: LessonRun) -> None:
    aliased = re.fullmatch(r"(.+?)\s+<(.+)>", token.content)
    text, name = aliased.groups() if aliased else (token.content, token.content)
    token.type = "finished"
    token.meta = {"term": name, "text": text, "html": lambda page: page.term(name, text)}
    run.lesson.references.append((token, place))
