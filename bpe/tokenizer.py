"""The tokenizer: special tokens → normalize → split → model, and back again."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain
from operator import index
from os import PathLike
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from bpe import limits
from bpe.added import AddedToken, checked_spellings
from bpe.decoders import Decoder, Decoding
from bpe.errors import BpeError, WrittenPair, checked_bytes, checked_pairs, checked_text
from bpe.models import Model, Piece
from bpe.models.bpe import Bpe
from bpe.pipeline import Pipeline, Stretch
from bpe.spelling import spell, unspell
from bpe.stream import Stream
from bpe.tokens import Token
from bpe.word_cache import WordCache, Words

if TYPE_CHECKING:
    from bpe.explain import Explanation, MergeTree
    from bpe.prefixes import PrefixIndex


class Parts(NamedTuple):
    """What a tokenizer is made of."""

    pipeline: Pipeline
    model: Model
    decoders: Sequence[Decoder]
    # The tokenizer.json that says the same. It is only made when someone saves.
    document: Callable[[], dict[str, Any]]
    template: tuple[Sequence[int], Sequence[int]] = ((), ())  # Ids before and after the text's.
    merge_counts: Sequence[int] = ()
    chat_template: str | None = None
    named_tokens: Mapping[str, str] = MappingProxyType({})


class Tokenizer:
    """Turns text into ids and back. Get one from `bpe.load` or by training; it never changes."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._model = parts.model
        self._added = {token.id: token for token in reversed(parts.pipeline.added)}
        # Each is indexed by `special`.
        self._models = parts.model.without(self.special_tokens), parts.model
        caches = {model: WordCache(model) for model in self._models}
        self._caches = [caches[model] for model in self._models]

    def __repr__(self) -> str:
        return f"<Tokenizer: {self.algorithm}, {self.vocab_size:,} ids>"

    def encode(
        self,
        text: str,
        *,
        special: bool = False,
        template: bool = False,
        progress: Callable[[int, int], object] | None = None,
        dropout: float | None = None,
        seed: int = 0,
    ) -> list[int]:
        """The ids of a text.

        The spelling of a special token is ordinary text unless `special` is true. With `template`,
        the ids that the model expects around a text, such as [CLS] and [SEP], are added.
        `progress` is called now and then with the characters done and the characters in all.
        With `dropout`, BPE passes over each merge with that probability, as `seed` decides.
        """
        before, after = self._parts.template if template else ((), ())
        cache = self._cache_for(special, dropout, seed)
        words = self._words(checked_text(text), special, cache.model)
        ids = cache.ids_reporting(words, progress) if progress else cache.ids(words)
        return [*before, *ids, *after] if template else ids

    def encode_chunks(
        self,
        chunks: Iterable[str],
        *,
        special: bool = False,
        template: bool = False,
        dropout: float | None = None,
        seed: int = 0,
    ) -> Iterator[list[int]]:
        """The ids of `encode("".join(chunks))`, a list at a time, with little text in memory."""
        from bpe.chunks import words_of_chunks

        if not isinstance(chunks, Iterable):
            raise BpeError(f"encode_chunks takes texts, and not {type(chunks).__name__}.")
        before, after = self._parts.template if template else ((), ())
        cache = self._cache_for(special, dropout, seed)
        words_of = partial(self._words, special=special, model=cache.model)
        for words in words_of_chunks(map(checked_text, chunks), words_of):
            yield [*before, *cache.ids(words)]
            before = ()
        if after:
            yield list(after)

    def _words(self, text: str, special: bool, model: Model) -> Words:
        words: Words = []
        for found in self._parts.pipeline.words(text, special):
            words += (found,) if isinstance(found, AddedToken) else model.apart(found)
        return words

    def tokens(
        self,
        text: str,
        *,
        special: bool = False,
        template: bool = False,
        dropout: float | None = None,
        seed: int = 0,
    ) -> list[Token]:
        """Like `encode`, but with each token's bytes and its place in the text."""
        before, after = self._parts.template if template else ((), ())
        model = self._cache_for(special, dropout, seed).model
        words = self._parts.pipeline.stages(checked_text(text), special)[-1]
        return [
            *(Token(id, self.token_bytes(id), 0, 0) for id in before),
            *chain.from_iterable(self._tokens_by_word(words, model)),
            *(Token(id, self.token_bytes(id), len(text), len(text)) for id in after),
        ]

    def _cache_for(self, special: bool, dropout: float | None, seed: int) -> WordCache:
        if dropout is None:
            return self._caches[bool(special)]
        from bpe.models.dropout import Dropout

        return WordCache(Dropout(self._bpe("dropout"), dropout, seed))

    def _tokens_by_word(self, words: Iterable[Stretch], model: Model) -> Iterable[list[Token]]:
        seen: dict[str, list[Piece]] = {}
        for passage, added in words:
            word, place = passage.text, passage.place
            if added:
                yield [Token(added.id, self.token_bytes(added.id), *place(0, len(word)))]
                continue
            if word not in seen or not model.repeatable:
                seen[word] = model.pieces(word)
            yield [Token(id, token, *place(start, end)) for id, token, start, end in seen[word]]

    def explain(self, text: str, *, special: bool = False) -> Explanation:
        """Every stage of encoding a text, every choice made, and the cause of every boundary."""
        from bpe.explain import explain

        stages = self._parts.pipeline.stages(checked_text(text), special)
        model = self._models[bool(special)]
        return explain(text, stages, self._tokens_by_word(stages[-1], model), model)

    def decode(self, ids: Iterable[int]) -> str:
        """The text of some ids. Bytes that are not UTF-8 become U+FFFD."""
        return self.decode_bytes(ids).decode(errors="replace")

    def decode_bytes(self, ids: Iterable[int]) -> bytes:
        if not isinstance(ids, Iterable):
            raise BpeError(f"Decoding takes a list of ids, and not {ids!r}.")
        return Decoding(self._parts.decoders).feed([self._entry(id) for id in ids], last=True)

    def stream(self) -> Stream:
        """Decodes ids one at a time, as a model writes them."""
        return Stream(self._entry, self._parts.decoders)

    def _entry(self, id: int) -> bytes:
        vocabulary = self._model.vocabulary
        try:
            id = index(id)  # It may be an element of an array or a tensor.
        except TypeError:
            raise BpeError(f"An id is a whole number, and {id!r} is not.") from None
        if id in self._added:
            return self._added_entries[id]
        if 0 <= id < len(vocabulary) and (token := vocabulary[id]) is not None:
            return token
        gaps = ", with gaps" if 0 <= id < self.vocab_size else ""
        raise BpeError(f"No token has the id {id}. Ids run from 0 to {self.vocab_size - 1}{gaps}.")

    @cached_property
    def _added_entries(self) -> dict[int, bytes]:
        spelling, model = self._parts.pipeline.spelling, self._model
        entries = {id: spelling(token).encode() for id, token in self._added.items()}
        if isinstance(model, Bpe) and model.byte_level:
            # "Ġthe" names an ordinary token, which other texts still get, so it keeps its bytes.
            for id, token in self._added.items():
                data = unspell(token.content)
                if data and model.ids.get(data) == id and (not data[1:] or model.last_merge(data)):
                    entries[id] = data
        return entries

    def token_bytes(self, id: int) -> bytes:
        """A token's bytes, with any mark that is part of it: b" the", b"##ing", b"est</w>"."""
        entry = self._entry(id)
        return entry if id in self._added else self._model.token_bytes(id)

    def spelling(self, id: int) -> str:
        """A token as tokenizer.json writes it: "Ġthe", "##ing", "▁the", "<0xE2>"."""
        entry = self._entry(id)
        if id in self._added:
            return self._added[id].content
        return spell(entry) if self.byte_level else entry.decode()

    def ids_starting_with(self, prefix: bytes | str, *, special: bool = False) -> list[int]:
        """The ids, in ascending order, of the tokens whose `token_bytes` start with a prefix.

        Special tokens are left out unless `special` is true.
        """
        data = checked_bytes("prefix", prefix)
        ids = self._prefixes.ids(data)
        left_out = set() if special else set(self.special_tokens.values())
        return [id for id in ids if id not in left_out]

    @cached_property
    def _prefixes(self) -> PrefixIndex:
        from bpe.prefixes import PrefixIndex

        return PrefixIndex(self.vocabulary)

    @property
    def algorithm(self) -> str:
        """One of "bpe", "wordpiece" and "unigram"."""
        return self._model.algorithm

    @property
    def byte_level(self) -> bool:
        """Whether it starts from bytes, so that a token may hold part of a character."""
        return self._model.byte_level

    @property
    def vocab_size(self) -> int:
        """The highest id plus one: the rows that an embedding table needs."""
        return max(len(self._model.vocabulary), max(self._added, default=-1) + 1)

    @property
    def vocabulary(self) -> dict[int, bytes]:
        """Every token's bytes, by id."""
        model, added = self._model, self._added
        ids = {id for id, token in enumerate(model.vocabulary) if token is not None}
        return {
            id: self._entry(id) if id in added else model.token_bytes(id)
            for id in sorted(ids.union(added))
        }

    @property
    def special_tokens(self) -> dict[str, int]:
        return {token.content: token.id for token in self._parts.pipeline.added if token.special}

    @property
    def named_tokens(self) -> dict[str, str]:
        """The spelling of each token that a model's settings give a role, such as "eos_token"."""
        return dict(self._parts.named_tokens)

    @property
    def chat_template(self) -> str | None:
        """The Jinja source that a model's settings give for writing a conversation as text."""
        return self._parts.chat_template

    @property
    def unknown_id(self) -> int | None:
        """The id that stands for whatever the vocabulary cannot spell, if there is one."""
        return self._model.unknown

    @property
    def merges(self) -> list[tuple[bytes, bytes]]:
        """The merges in order. WordPiece and Unigram encode without any."""
        return list(self._model.merges) if isinstance(self._model, Bpe) else []

    @property
    def merge_counts(self) -> list[int]:
        """How often each merge's pair occurred when it was chosen. Only training knows this."""
        return list(self._parts.merge_counts)

    def merge_tree(self, id: int) -> MergeTree:
        """How a token is built up from bytes or characters. One that no merge makes is a leaf."""
        from bpe.explain.merges import MergeTree, token_tree

        model, entry = self._bpe("merge trees"), self._entry(id)
        tree = None if id in self._added else token_tree(model, entry, id)
        return tree or MergeTree(self.token_bytes(id), id)

    def with_merges(
        self, *, first: int | None = None, banned: Iterable[WrittenPair] = ()
    ) -> Tokenizer:
        """A tokenizer with the same ids that uses only the `first` merges, and no `banned` one."""
        if first is not None and not (isinstance(first, int) and first >= 0):
            raise BpeError(f"first must be a whole number, 0 or more, and not {first!r}.")
        pairs = checked_pairs("banned", banned)
        whole = self._bpe("merges")
        model = whole.restricted(first, set(pairs))
        counted = zip(whole.merges, self.merge_counts, strict=False) if self.merge_counts else ()
        counts = [count for pair, count in counted if pair in model.ranks]

        def document() -> dict[str, Any]:
            from bpe.saving.documents import replace_merges

            return replace_merges(self._parts.document(), model)

        return Tokenizer(self._parts._replace(model=model, document=document, merge_counts=counts))

    def with_tokens(self, *, added: Iterable[str] = (), special: Iterable[str] = ()) -> Tokenizer:
        """A tokenizer with more tokens, as by Hugging Face's `add_tokens` and `add_special_tokens`.

        New ids follow the last. A spelling that is a token already keeps its id, and stays special
        if it was.
        """
        tokens = {token.content: token for token in self._parts.pipeline.added}
        next_id = self.vocab_size
        for name, spellings in (("added", added), ("special", special)):
            for content in checked_spellings(name, spellings):
                id = tokens[content].id if content in tokens else self._model.id_of(content)
                if id is None:
                    id, next_id = next_id, next_id + 1
                is_special = name == "special" or (content in tokens and tokens[content].special)
                tokens[content] = AddedToken(id, content, is_special, name == "added")
        if len(tokens) > limits.ADDED_TOKENS:
            raise BpeError(f"A tokenizer may have {limits.ADDED_TOKENS:,} added tokens at most.")
        every = list(tokens.values())

        def document() -> dict[str, Any]:
            from bpe.saving.documents import replace_added

            return replace_added(self._parts.document(), every)

        pipeline = self._parts.pipeline.with_added(every)
        return Tokenizer(self._parts._replace(pipeline=pipeline, document=document))

    def _with_chat(self, template: str | None, named: Mapping[str, str]) -> Tokenizer:
        return Tokenizer(self._parts._replace(chat_template=template, named_tokens=named))

    def _bpe(self, what: str) -> Bpe:
        if not isinstance(self._model, Bpe):
            raise BpeError(f"Only BPE has {what}, and this tokenizer is {self.algorithm}.")
        return self._model

    def to_json(self) -> str:
        """The text of a tokenizer.json that Hugging Face's `tokenizers` loads."""
        from bpe.saving.documents import json_text

        return json_text(self._parts.document())

    def save(self, path: str | PathLike[str]) -> None:
        """Write `to_json()` to a file. If that fails, an older file is left whole."""
        from bpe.saving.disk import replace_file

        replace_file(path, self.to_json().encode())
