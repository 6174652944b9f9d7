"""What a model's folder says beside its vocabulary, read as transformers reads it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bpe import limits
from bpe.added import AddedToken
from bpe.files.fields import Fields

ROLES = tuple(f"{role}_token" for role in ("bos", "eos", "unk", "sep", "pad", "cls", "mask"))
NO_ID = -1  # Of a token that the settings only name.
_NOTHING = Fields({}, "")


class Settings(NamedTuple):
    config: Fields = _NOTHING  # tokenizer_config.json
    special_map: Fields = _NOTHING  # special_tokens_map.json
    added: Fields = _NOTHING  # added_tokens.json
    model: Fields = _NOTHING  # config.json
    template_file: str = ""  # chat_template.jinja

    @property
    def lists_every_token(self) -> bool:
        """Then the older files count for nothing."""
        return self.config.has("added_tokens_decoder")

    @property
    def _naming(self) -> Fields:
        older = {} if self.lists_every_token else self.special_map.values
        return Fields(self.config.values | older, self.config.path)

    def roles(self, usual: Mapping[str, str | AddedToken]) -> dict[str, AddedToken]:
        """The tokens that play a role such as "eos_token". `usual` is for those not mentioned."""
        named = self._naming.values
        own = [key for key in named if key.endswith("_token") and isinstance(named[key], str)]
        values = {key: named.get(key, usual.get(key)) for key in (*ROLES, *own)}
        if isinstance(more := named.get("extra_special_tokens"), dict):
            values |= more
        return {key: token for key, value in values.items() if (token := self._special(key, value))}

    def other_special(self) -> list[AddedToken]:
        for key in ("extra_special_tokens", "additional_special_tokens"):
            for file in (self.config, self._naming):
                if isinstance(listed := file.values.get(key), list) and listed:
                    return [token for value in listed if (token := self._special(key, value))]
        return []

    def _special(self, key: str, value: object) -> AddedToken | None:
        if value is None or isinstance(value, AddedToken):
            return value
        entry = value if isinstance(value, dict) else {"content": value}
        token = _token(NO_ID, Fields(entry | {"special": True}, self.config.name(key)))
        return token if token.content else None

    def numbered(self) -> list[AddedToken]:
        """The tokens that come with their ids, in the order of those."""
        listed = self.config.child("added_tokens_decoder") if self.lists_every_token else self.added
        if len(listed.values) > limits.ADDED_TOKENS:
            self.config.fail("added tokens", f"are over {limits.ADDED_TOKENS:,}")
        tokens = _by_id(listed) if self.lists_every_token else self._by_spelling()
        return sorted(token for token in tokens if token.content)

    def _by_spelling(self) -> Iterator[AddedToken]:
        special = {token.content for token in (*self.roles({}).values(), *self.other_special())}
        for content in self.added.values:
            if len(content) > limits.TOKEN_CHARACTERS:
                self.added.fail("token", f"is longer than {limits.TOKEN_CHARACTERS:,} characters")
            id = self.added.number(content, limits.IDS - 1)
            yield AddedToken(id, content, content in special, content not in special)

    @property
    def chat_template(self) -> str | None:
        template = self.template_file or self.config.values.get("chat_template")
        if isinstance(template, list):
            named = self.config.children("chat_template", limits.STEPS)
            usual = (one.get("template", str) for one in named if one.text("name") == "default")
            return next(usual, None)
        return template if template and isinstance(template, str) else None


def _by_id(entries: Fields) -> Iterator[AddedToken]:
    for key in entries.values:
        if not (key.isdecimal() and len(key) < 10 and int(key) < limits.IDS):
            entries.fail(key[:40], f"should be an id from 0 to {limits.IDS - 1:,}")
        yield _token(int(key), entries.child(key))


def _token(id: int, entry: Fields) -> AddedToken:
    special = entry.get("special", bool, False)
    flags = (entry.get(flag, bool, False) for flag in ("lstrip", "rstrip", "single_word"))
    normalized = entry.get("normalized", bool, not special)
    return AddedToken(id, entry.text("content"), special, normalized, *flags)
