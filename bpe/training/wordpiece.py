"""WordPiece: merge as BPE does, mark what continues a word with `##`, and keep only the tokens.

>>> hugs = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
>>> next(steps(hugs)).winner, next(steps(hugs, score="frequency")).winner
(('##g', '##s'), ('##u', '##g'))
"""

from collections.abc import Iterable, Iterator

from bpe import limits
from bpe.assemble import WORDPIECE_UNKNOWN, wordpiece_tokenizer
from bpe.split.marks import bert_split
from bpe.stages import mend_surrogates
from bpe.tokenizer import Tokenizer
from bpe.training import options
from bpe.training.corpus import Corpus, count_words
from bpe.training.records import Step, record_steps
from bpe.training.ties import TIE_RULES
from bpe.training.trainer import Trainer
from bpe.training.wordpiece_scores import CONTINUES, ByFrequency, ByLikelihood

__all__ = ["steps", "train"]

SCORES = ("likelihood", "frequency")


def train(
    corpus: Corpus,
    merges: int | None = None,
    *,
    vocab_size: int | None = None,
    score: str = "likelihood",
    ties: str = "first",
    min_count: int = 2,
    special_tokens: Iterable[str] = (),
    progress: options.Progress | None = None,
) -> Tokenizer:
    """Learn a WordPiece tokenizer. The options that `bpe.train` has too mean the same.

    `score` ranks the pairs: "likelihood" is count(ab) / (count(a) × count(b)), as courses teach
    it, and "frequency" is count(ab), as Hugging Face's trainer has it.
    """
    special = options.checked_special_tokens(special_tokens)
    trainer = _start(corpus, merges, vocab_size, score, ties, min_count, special)
    trainer.run(progress=progress)
    pieces = [token.decode() for token in trainer.vocabulary]
    return wordpiece_tokenizer(pieces, special_tokens=special)


def steps(
    corpus: Corpus,
    merges: int | None = None,
    *,
    vocab_size: int | None = None,
    score: str = "likelihood",
    ties: str = "first",
    min_count: int = 2,
    special_tokens: Iterable[str] = (),
    start: int = 0,
) -> Iterator[Step[str]]:
    """The run that `train` makes, as `bpe.steps` reports one, with tokens as text."""
    options.check_number("start", start, 0)
    special = options.checked_special_tokens(special_tokens)
    trainer = _start(corpus, merges, vocab_size, score, ties, min_count, special)
    return record_steps(trainer, start, bytes.decode)


def _words(text: str) -> list[str]:
    """Without any so long that a piece of it could not be loaded again."""
    words = bert_split().words(mend_surrogates.apply(text))
    return [word for word in words if len(word) < limits.TOKEN_CHARACTERS]


def _start(
    corpus: Corpus,
    merges: int | None,
    vocab_size: int | None,
    score: str,
    ties: str,
    min_count: int,
    special_tokens: tuple[str, ...],
) -> Trainer:
    options.check_sizes(merges, vocab_size, min_count)
    options.check_choice("score", score, SCORES)
    options.check_choice("ties", ties, TIE_RULES)
    reserved = list(dict.fromkeys([WORDPIECE_UNKNOWN, *special_tokens]))
    # The split sets every # apart, so no word's own text can pass for the mark.
    words = count_words(corpus, _words, reserved)
    ids = {character: number for number, character in enumerate(sorted(set("".join(words))))}
    alphabet = [character.encode() for character in ids]
    alphabet += [CONTINUES + symbol for symbol in alphabet]
    spelled = (
        ([ids[word[0]], *(len(ids) + ids[character] for character in word[1:])], count)
        for word, count in words.items()
    )
    return (ByLikelihood if score == "likelihood" else ByFrequency)(
        alphabet,
        spelled,
        limit=options.merge_limit(merges, vocab_size, len(alphabet), len(reserved)),
        min_count=min_count,
        ties=ties,
    )
