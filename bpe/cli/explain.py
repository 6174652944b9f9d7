"""`bpe explain`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from bpe.cli import display, reading
from bpe.cli.display import quoted
from bpe.errors import BpeError
from bpe.explain import Boundary, Explanation, MergeTree, Rival, Rule, Word
from bpe.tokenizer import Tokenizer

SUMMARY = "show every step from text to ids"

# Each merge reports on its whole word, so the report grows as the square of this.
LONGEST_WORD = 1000

_RIVALS_SHOWN = 3
_CAUSES = {
    "special": "a special token stands apart",
    "split": "the split cuts here",
    "unknown": "the vocabulary cannot spell one side",
    "no-merge": "no merge joins these",
    "longest-match": "no longer piece matches",
    "best-path": "the most probable path cuts here",
}


def add_arguments(parser: ArgumentParser) -> None:
    reading.add_text_to_encode(parser)


def run(arguments: Namespace) -> None:
    tokenizer = reading.tokenizer_to_encode_with(arguments)
    text = "".join(reading.chunks_to_encode(arguments))
    explanation = tokenizer.explain(text, special=arguments.special)
    for word in explanation.words:
        if len(word.text) > LONGEST_WORD:
            raise BpeError(
                f"The word at character {word.start:,} is {len(word.text):,} characters long, "
                f"and explain takes up to {LONGEST_WORD:,}. Try a part of it, or bpe encode."
            )
    if arguments.json:
        display.print_json(_document(tokenizer, explanation))
        return
    for line in _report(explanation):
        print(line)
    if display.wants_colour(arguments.color):
        print("\n" + display.coloured_text(explanation.tokens))


def _report(explanation: Explanation) -> Iterator[str]:
    yield f"{'text':<10} {quoted(explanation.text)}"
    for stage, spans in explanation.stages.items():
        yield f"{stage:<10} {quoted(*(span.text for span in spans))}".rstrip()
    for word in {word.text: word for word in explanation.words if not word.added}.values():
        yield f"\nword {quoted(word.text)}"
        yield from (f"  {line}" for line in _steps(word))
    yield f"\n{display.counted(len(explanation.tokens), 'token')}"
    for number, token in enumerate(explanation.tokens):
        if number:
            yield f"{'':>8}  | {_cause(explanation.boundaries[number - 1])}"
        yield f"{'no id' if token.id is None else token.id:>8}  {quoted(token.bytes)}"


def _steps(word: Word) -> Iterator[str]:
    if word.symbols:
        yield f"start  {quoted(*word.symbols)}"
    for merge in word.merges:
        rivals = [_rule(rival) for rival in merge.rivals[:_RIVALS_SHOWN]]
        if more := len(merge.rivals[_RIVALS_SHOWN:]):
            rivals.append(f"{more} more")
        made = _rule(Rule(merge.rank, merge.left, merge.right))
        yield f"merge  {made}" + (f"  beats {', '.join(rivals)}" if rivals else "")
    for tree in word.trees:
        yield f"tree   {_bracketed(tree)}"
    for match in word.matches:
        yield f"{'miss' if match.id is None else 'match':<6} {quoted(match.piece)}"
    if word.lattice:
        yield "  place      score  path score  piece (* is on the best path)"
    for edge in word.lattice:
        place, star = f"{edge.start}:{edge.end}", "*" if edge.chosen else " "
        yield f"{star} {place:<7} {edge.score:>8.3f} {edge.total:>11.3f}  {quoted(edge.piece)}"


def _rule(rule: Rule | Rival) -> str:
    return f"{quoted(rule.left)}+{quoted(rule.right)} (rank {rule.rank})"


def _cause(boundary: Boundary) -> str:
    if boundary.blocked and boundary.winner:
        return f"{_rule(boundary.blocked)} lost to {_rule(boundary.winner)}"
    return _CAUSES[boundary.cause]


def _bracketed(tree: MergeTree) -> str:
    parts = []
    todo: list[MergeTree | str] = [tree]
    while todo:
        match todo.pop():
            case str(text):
                parts.append(text)
            case MergeTree(children=(left, right)):
                todo += [")", right, " ", left, "("]
            case MergeTree() as leaf:
                parts.append(quoted(leaf.bytes))
    return "".join(parts)


def _document(tokenizer: Tokenizer, explanation: Explanation) -> dict[str, Any]:
    def plain(record: Any, omit: tuple[str, ...] = ()) -> Any:
        """Records become objects, and bytes their spelling."""
        if isinstance(record, bytes):
            return display.spelled(tokenizer, record)
        if isinstance(record, list):
            return [plain(each) for each in record]
        if hasattr(record, "_asdict"):
            return {key: plain(value) for key, value in record._asdict().items() if key not in omit}
        return record

    return {
        "text": explanation.text,
        "stages": {stage: plain(spans) for stage, spans in explanation.stages.items()},
        "words": [
            {
                "text": word.text,
                "symbols": plain(word.symbols),
                "merges": [plain(merge, omit=("before",)) for merge in word.merges],
                "matches": plain(word.matches),
                "lattice": plain(word.lattice),
            }
            for word in explanation.words
        ],
        "tokens": [display.token_document(tokenizer, token) for token in explanation.tokens],
        "boundaries": plain(explanation.boundaries),
    }
