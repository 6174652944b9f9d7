"""`{glossary}` defines terms, and the `{term}` role shows a definition where the word is used."""

import re

from site_builder.lesson import Html, Part, Term, TermUse
from site_builder.lesson_run import Kind, LessonRun, Phrase, Role
from site_builder.markdown.directive import Around, Directive
from site_builder.markdown.tokens import source_text, split_blocks
from site_builder.reading.names import slug


def _prose(directive: Directive, around: Around) -> str:
    """Sphinx indents a definition, where Markdown begins it with a colon."""
    if re.search(r"(?m)^ {0,3}[:~]\s", directive.body):
        return directive.body
    return re.sub(r"(?m)^(\S.*\n) ([ \t]+\S)", r"\1:\2", directive.body)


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
                name = source_text(entry)
                anchor = run.lesson.new_anchor(f"term-{slug(name)}")
                entry[0].attrSet("id", anchor)
                place = run.parser.manuscript.place(entry[0])
                run.lesson.terms.append(Term(name, anchor, [], place))
            elif not run.lesson.terms[-1].definition:
                # The first paragraph alone: a definition is shown inside a sentence.
                first = [token for token in entry if token.type == "inline"][:1]
                run.lesson.terms[-1].definition.extend(first)
    return Part("glossary.html", definitions=directive.children)


def term(role: Directive, run: LessonRun) -> Phrase:
    # Here a term may be a token, such as a<unk>.
    space = "*" if run.settings.dialect.myst_references else "+"
    aliased = re.fullmatch(rf"(.+?)\s{space}<(.+)>", role.argument)
    text, name = aliased.groups() if aliased else (role.argument, role.argument)
    run.lesson.term_uses.append(TermUse(name, role.place))
    return Phrase(Part("term-use.html", name=name, text=text), text)


KINDS = {"glossary": Kind(glossary, ("sorted",), holds_prose=_prose)}
ROLES = {"term": Role(term)}
