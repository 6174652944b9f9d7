"""Everything before the model: special tokens, then normalizing, then splitting."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bpe.added import AddedToken, Finder
from bpe.passage import Passage
from bpe.stages import Rewrite, Step, mend_surrogates


class Stretch(NamedTuple):
    """A part of the text on its way to the model, or an added token that will pass it by."""

    passage: Passage
    added: AddedToken | None = None


class Pipeline:
    def __init__(
        self,
        added: Sequence[AddedToken] = (),
        normalizers: Sequence[Rewrite] = (),
        splitters: Sequence[Step] = (),
    ) -> None:
        self.added, self._normalizers, self._splitters = added, normalizers, splitters
        self._raw = Finder((token.content, token) for token in added if not token.normalized)
        self._normalized = Finder((self.spelling(t), t) for t in added if t.normalized)

    def with_added(self, added: Sequence[AddedToken]) -> "Pipeline":
        return Pipeline(added, self._normalizers, self._splitters)

    def spelling(self, token: AddedToken) -> str:
        """The text that is looked for, and that the token decodes to."""
        return self.normalize(token.content) if token.normalized else token.content

    def normalize(self, text: str) -> str:
        for normalizer in self._normalizers:
            text = normalizer.apply(text)
        return text

    def words(self, text: str, special: bool) -> Iterator[list[str] | AddedToken]:
        """Runs of words, and the added tokens between them: `stages` without the places."""
        if any(step.needs_places for step in self._splitters):
            for passage, added in self.stages(text, special)[-1]:
                yield added or [passage.text]
            return
        text = mend_surrogates.apply(text)
        for start, end, added in self._raw.split(text, special):
            if added:
                yield added
                continue
            normal = self.normalize(text[start:end])
            for start, end, added in self._normalized.split(normal, special):
                yield added or self._split(normal[start:end])

    def _split(self, text: str) -> list[str]:
        words = [text]
        for step in self._splitters:
            if len(words) == 1:
                words = step.words(words[0])
            else:
                parts = {word: step.words(word) for word in set(words)}
                words = [part for word in words for part in parts[word]]
        return words

    def stages(self, text: str, special: bool) -> list[list[Stretch]]:
        """The text after finding special tokens, after normalizing, and after splitting."""
        found = _find(self._raw, mend_surrogates.follow(Passage.whole(text)), special)
        normal: list[Stretch] = []
        for passage, added in found:
            if added:
                normal.append(Stretch(passage, added))
                continue
            for normalizer in self._normalizers:
                passage = normalizer.follow(passage)
            normal += _find(self._normalized, passage, special)
        words: list[Stretch] = []
        for passage, added in normal:
            parts = [passage]
            for step in () if added else self._splitters:
                parts = [part for whole in parts for part in step.passages(whole)]
            words += (Stretch(part, added) for part in parts)
        return [found, normal, words]


def _find(finder: Finder, passage: Passage, special: bool) -> list[Stretch]:
    found = finder.split(passage.text, special)
    return [Stretch(passage.cut(start, end), added) for start, end, added in found]
