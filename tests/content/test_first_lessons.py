"""What the figures of the home page and of lessons 1 to 4 draw, by references and by hand."""

import re
from collections import Counter
from itertools import pairwise

from tokenizers import Tokenizer
from tokenizers.pre_tokenizers import ByteLevel

from figures.bytes.byte_spelling import byte_spelling
from figures.bytes.byte_tokens import byte_tokens
from figures.bytes.decoding import decoding
from figures.bytes.two_alphabets import two_alphabets
from figures.bytes.utf8 import utf8
from figures.encoding.ban_a_merge import ban_a_merge
from figures.encoding.rank_or_longest import rank_or_longest
from figures.encoding.replay import replay
from figures.home.merges import merges
from figures.shared.word_list import SEVEN_WORDS
from figures.training.be_the_trainer import be_the_trainer
from figures.training.count_and_merge import count_and_merge
from figures.training.train_your_own import train_your_own
from figures.what_a_model_sees.four_cuts import four_cuts, unknown_words
from figures.what_a_model_sees.next_id import next_id
from figures.what_a_model_sees.text_to_ids import text_to_ids
from site_builder.live import Upload
from tests.bpe.references import reference_encode
from tests.content.drawn import Tried
from tests.content.texts import chapters

BOOK = chapters("opening", "sequel")
# By hand: the ids are a, b, c, d, and then the rules b + c, a + b and ab + d.
WORDS = "bc 9, ab 3, abd 2"


def test_each_step_of_the_textbook_example():
    steps = [Tried(merges, text="aaabdaaabac", step=step) for step in range(4)]
    assert steps[0].ranges["step"] == (0, 3)
    assert steps[0].texts(".tokens .marked") == list("aaaa")
    assert [" ".join(one.tokens()) for one in steps] == [
        "a a a b d a a a b a c",
        "aa a b d aa a b a c",
        "aaa b d aaa b a c",
        "aaab d aaab a c",
    ]
    assert steps[1].texts(".pair-bars li")[:3] == ["aaa2next", "ab2tie", "bd1"]
    assert steps[3].ids() == [6, 3, 6, 0, 2]
    assert "No pair repeats any more" in steps[3].text
    assert steps[3].texts(".rules li") == ["1a + a → aa", "2aa + a → aaa", "3aaa + b → aaab"]


def test_what_is_typed_stays_text():
    text = '<img src=x onerror="alert(1)"> &amp; <img\n\t</div>'
    drawn = Tried(merges, text=text, step=3)
    assert "".join(drawn.tokens()) == text
    assert "<img" not in drawn.html


def test_text_to_ids_gives_gpt2s_ids():
    text = "Zebras graze; zebras graze."
    ids, drawn = reference_encode("gpt2", text), Tried(text_to_ids, text=text)
    assert (drawn.ids(), drawn.texts(".verbatim")) == (ids, [str(ids)])


def test_four_cuts_loses_a_new_word_unless_it_has_smaller_pieces():
    text = "the podcast, sea"
    drawn = Tried(four_cuts, text=text)
    assert drawn.tokens(0) == list(text)
    assert drawn.tokens(1) == ["the", "[UNK]", "sea"]
    assert drawn.tokens(2) == ["the", "[UNK]", ",", "sea"]
    assert "".join(drawn.tokens(3)) == text
    assert drawn.texts(".size strong")[1] == f"{len(set(BOOK.split())) + 1:,}"


def test_unknown_words_keeps_just_the_commonest():
    commonest = [word for word, _ in Counter(re.findall(r"\w+|\S", BOOK)).most_common(201)]
    drawn = Tried(unknown_words, text=f"{commonest[199]} {commonest[200]} podcast")
    assert drawn.tokens(1) == [commonest[199], commonest[200], "[UNK]"]
    drawn = drawn.set(size=200)
    assert drawn.tokens(1) == [commonest[199], "[UNK]", "[UNK]"]
    assert drawn.ids(1) == [199, 200, 200]


def test_next_id_offers_what_followed_in_the_book_and_appends_its_draw():
    prompt, book = reference_encode("gpt2", "I saw the white"), reference_encode("gpt2", BOOK)
    followers = Counter(
        id for pair, id in zip(pairwise(book), book[2:], strict=False) if list(pair) == prompt[-2:]
    )
    [(likeliest, count)] = followers.most_common(1)
    figure = Tried(next_id, prompt="I saw the white")
    assert figure.texts(".id")[0] == str(likeliest)
    assert figure.texts(".chance")[0] == f"{count / followers.total():.0%}"
    [drawn] = map(int, figure.texts(".drawn .id"))
    assert drawn in followers
    assert figure.set(step=1).ids() == [*prompt, drawn]


def test_count_and_merge_follows_the_pencil():
    first = Tried(count_and_merge, words="banana 2, bandana 1", step=1)
    assert first.tokens(0) == ["b", "an", "an", "a"]
    assert first.tokens(1) == ["b", "an", "d", "an", "a"]
    assert "A tie between 2 pairs. It occurs 3 times" in first.text
    second = first.set(step=2)
    assert second.tokens(2) == ["a", "b", "d", "n", "an", "ban"]
    assert second.texts(".rules .note") == ["6 ×", "tie, 3 ×"]
    assert second.set(ties="lowest-id").tokens(0) == ["ban", "an", "a"]
    shortest = second.set(ties="shortest")
    assert shortest.tokens(0) == ["b", "an", "ana"]
    assert "they agree" in shortest.text


def test_training_stops_at_a_pair_seen_once_unless_told_not_to():
    ended = Tried(count_and_merge, merges=30, step=30)
    assert "Every pair that is left occurs only once." in ended.text
    assert ended.tokens(6) == ["blu", "er"]
    assert ended.set(min_count=1).tokens(6) == ["bluer"]


def test_be_the_trainer_can_be_won_and_lost():
    won = Tried(be_the_trainer).press("b and e").press("be and r").press("r and y")
    # Of 113 tokens, these save 13, 10 and 14. Greedy's save 15, 10 and 10.
    assert "You win!You leave 76 tokens, and greedy BPE leaves 78." in won.text
    assert "Greedy wins.You leave 85 tokens" in won.press("Undo").press("s and t").text


def test_picks_are_not_replayed_on_new_words():
    game = Tried(be_the_trainer).press("e and r")
    assert "Pick merge 2 of 3." in game.text
    assert "Pick merge 1 of 3." in game.set(words="her 2, here 3").text


def test_train_your_own_gives_a_file_that_hugging_face_agrees_with():
    typed, sample = Tried(train_your_own, text="abab abab", sample="abab"), "sloe gin, é"
    assert typed.ids() == [257]
    own = typed.set(file=Upload("sloes.txt", b"sloe gin\n" * 20), sample=sample)
    assert own.tokens()[:2] == ["sloe", " gin"]
    assert Tokenizer.from_buffer(own.download("tokenizer.json")).encode(sample).ids == own.ids()


def test_replay_goes_by_rank():
    start = Tried(replay, words=WORDS, word="abdabc")
    assert "Next, rule 1: b + c → bcRule 2 fits too" in start.text
    assert start.set(step=1).tokens() == ["a", "b", "d", "a", "bc"]
    end = start.set(step=3)
    assert end.ids() == [6, 0, 4]
    assert "they agree" in end.text


def test_rank_and_longest_match_part_ways():
    both = Tried(rank_or_longest, words=WORDS, text="abc abd")
    assert [both.tokens(view) for view in range(4)] == [["a", "bc"], ["ab", "c"], ["abd"], ["abd"]]
    assert "They differ on 1 of 2 words." in both.text


def test_a_ban_strands_the_rules_that_build_on_it():
    before = Tried(ban_a_merge, words=WORDS, text="abd")
    assert before.tokens(1) == ["ab", "d"]
    after = before.press("Ban rule 3").press("Ban rule 2")
    assert (after.ids(0), after.ids(1)) == ([6], [0, 1, 3])
    assert ["stuck" in rule for rule in after.texts("button")] == [False, False, True]


def test_cranberry_has_ids_once_its_letters_are_in_the_corpus():
    cranberry = Tried(replay, word="cranberry", step=100)
    assert cranberry.ids() == [None, 4, 0, None, 14]
    assert "no id for “c”, “n”" in cranberry.text
    # The alphabet is now abcelnorstuvwy, and berry is the fourth merge.
    assert cranberry.set(words=SEVEN_WORDS + ", corn 1").ids() == [2, 7, 0, 5, 17]


def test_two_alphabets_differ_on_a_letter_that_training_never_met():
    drawn = Tried(two_alphabets, words="ab 3", text="abé")
    assert (drawn.ids(0), drawn.ids(1)) == ([2, None], [256, 0xC3, 0xA9])


def test_utf8_tells_characters_code_points_and_bytes_apart():
    drawn = Tried(utf8, text="e\u0301🇧🇷")
    assert "2 characters, 4 code points, 11 bytes" in drawn.text
    assert drawn.texts(".bits b") == ["0", "110", "10", *["11110", "10", "10", "10"] * 2]


def test_byte_tokens_lays_ids_under_their_bytes():
    text = "🦩 नमस्ते"
    ids, drawn = (
        reference_encode("cl100k", text),
        Tried(byte_tokens, text=text, vocabulary="cl100k"),
    )
    assert drawn.ids() == ids
    assert drawn.texts(".run .id") == [str(id) for id in ids]
    assert drawn.texts(".octet") == text.encode().hex(" ").upper().split()
    assert "\ufffd" not in drawn.text


def test_byte_spelling_agrees_with_hugging_face():
    text = "naïve\t語 x"
    [(spelled, _)] = ByteLevel(add_prefix_space=False, use_regex=False).pre_tokenize_str(text)
    drawn = Tried(byte_spelling, text=text)
    assert "".join(drawn.tokens(1)) == spelled
    assert set(drawn.texts(".used")) == set(spelled)


def test_decoding_holds_back_half_a_character():
    assert len(reference_encode("gpt2", "a🙂")) == 3
    half, whole = (Tried(decoding, text="a🙂", step=step) for step in (2, 3))
    assert (half.texts(".held .byte"), half.texts(".verbatim")) == (["F0", "9F"], ["a"])
    assert whole.texts(".verbatim") == ["a🙂"]
    assert whole.texts(".came-back") == ["✓ what you typed"]
