"""Unigram, as in SentencePiece: start with too many pieces, and prune those least missed.

>>> hugs = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
>>> [token.bytes.decode() for token in train(hugs, vocab_size=11).tokens("hugs pun")]
['▁hug', 's', '▁pun']
"""

from collections.abc import Iterable, Iterator

from bpe.assemble import UNIGRAM_UNKNOWN, unigram_pipeline, unigram_tokenizer
from bpe.tokenizer import Tokenizer
from bpe.training import options
from bpe.training.corpus import Corpus, count_words
from bpe.training.unigram.lattices import log_scores
from bpe.training.unigram.seed import common_substrings, count_characters
from bpe.training.unigram.trainer import Step, Trainer

__all__ = ["Step", "steps", "train"]

_SEED_A_PIECE = 4
_LEAST_SEED = 100


def train(
    corpus: Corpus,
    vocab_size: int,
    *,
    split_on_space: bool = True,
    seed_size: int | None = None,
    min_count: int = 2,
    special_tokens: Iterable[str] = (),
    progress: options.Progress | None = None,
) -> Tokenizer:
    """Learn a Unigram tokenizer, in which the space is the ordinary character `▁`.

    Args:
        vocab_size: The number of ids, with the characters, `<unk>` and the special tokens.
        split_on_space: If false, a piece may span several words.
        seed_size: How many substrings to start from, beside the characters. By default, four for
            each that will be kept, and at least a hundred.
        min_count: A rarer substring is left out of the seed.
        special_tokens: Texts that take the last ids, and that nothing is learned from.
        progress: Called with the actions done and the actions planned.
    """
    special = options.checked_special_tokens(special_tokens)
    trainer = _start(corpus, vocab_size, split_on_space, seed_size, min_count, special)
    trainer.run(progress=progress)
    pieces = list(log_scores(trainer.probabilities).items())
    return unigram_tokenizer(pieces, split_on_space=split_on_space, special_tokens=special)


def steps(
    corpus: Corpus,
    vocab_size: int,
    *,
    split_on_space: bool = True,
    seed_size: int | None = None,
    min_count: int = 2,
    special_tokens: Iterable[str] = (),
    start: int = 0,
) -> Iterator[Step]:
    """The run that `train` makes, lazily: a `Step` before each action, and one at the end.

    `start` skips to that step, or to the last if the run is shorter.
    """
    options.check_number("start", start, 0)
    special = options.checked_special_tokens(special_tokens)
    trainer = _start(corpus, vocab_size, split_on_space, seed_size, min_count, special)
    return _record_steps(trainer, start)


def _record_steps(trainer: Trainer, start: int) -> Iterator[Step]:
    trainer.run(until=start)
    while (step := trainer.step()).action:
        yield step
    yield step


def _words(text: str, split_on_space: bool) -> list[str]:
    runs = unigram_pipeline(split_on_space).words(text, special=False)
    return [word for run in runs if isinstance(run, list) for word in run]


def _start(
    corpus: Corpus,
    vocab_size: int,
    split_on_space: bool,
    seed_size: int | None,
    min_count: int,
    special_tokens: tuple[str, ...],
) -> Trainer:
    options.check_number("vocab_size", vocab_size, 0)
    options.check_number("min_count", min_count, 1)
    options.check_choice("split_on_space", split_on_space, (True, False))
    reserved = list(dict.fromkeys([UNIGRAM_UNKNOWN, *special_tokens]))
    words = count_words(
        corpus,
        lambda text: _words(text, split_on_space),
        reserved,
        splits_at_spaces=split_on_space,
    )
    characters = count_characters(words)
    room = options.room_to_learn(vocab_size, len(characters), len(reserved))
    if seed_size is None:
        seed_size = max(_SEED_A_PIECE * room, _LEAST_SEED)
    options.check_number("seed_size", seed_size, room)
    return Trainer(words, {**characters, **common_substrings(words, seed_size, min_count)}, room)
