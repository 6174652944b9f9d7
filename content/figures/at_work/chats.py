"""Two ways to spoil a chat on its way into a model: the wrong labels, and a second start token."""

from itertools import takewhile
from typing import Annotated

from htpy import div, p

import bpe
from figures.shared import vocabularies
from figures.shared.layers import finding, layer, verbatim
from figures.shared.surrogates import well_formed
from figures.shared.token_view import token_view
from figures.shared.wording import counted
from site_builder.live import Choice, Text, Toggle, View, figure

SYSTEM, QUESTION, REPLY = "Be brief.", "What is 2 + 2?", "It is 4."
SCORED = {"all": "Every token", "words": "The reply’s words", "turn": "The reply and its end"}
TEMPLATES = {
    "qwen": "<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant\n",
    "mistral-7b": "<s>[INST] {} [/INST]",
    "mistral": "<s>[INST]{}[/INST]",
}

Question = Annotated[str, Text(label="The user asks", lines=1, max_length=200)]


def chat(question: str, reply: str) -> tuple[list[int], list[int], list[int]]:
    """In Qwen's template: the ids of the prompt, of the reply's words, and of the reply's end."""
    qwen = bpe.load("qwen")
    start, end = (qwen.special_tokens[name] for name in ("<|im_start|>", "<|im_end|>"))
    prompt = []
    for role, text in (("system", SYSTEM), ("user", question)):
        prompt += [start, *qwen.encode(f"{role}\n{text}"), end, *qwen.encode("\n")]
    return [*prompt, start, *qwen.encode("assistant\n")], qwen.encode(reply), [end]


@figure(title="The loss mask", data=vocabularies.files("qwen"))
def loss_mask(
    question: Question = QUESTION,
    reply: Annotated[str, Text(label="The reply to learn", lines=1, max_length=200)] = REPLY,
    scored: Annotated[str, Choice(SCORED, buttons=True, label="Score")] = "all",
) -> View:
    prompt, words, end = chat(question, reply)
    ids = prompt + words + end
    # Nothing comes before the first token, so the model never predicts it.
    places = range(1 if scored == "all" else len(prompt), len(ids) - (scored == "words"))
    chips = [
        one._replace(style="marked" if at in places else "plain")
        for at, one in enumerate(vocabularies.id_chips(ids, bpe.load("qwen")))
    ]
    wasted, stops = sum(at < len(prompt) for at in places), len(ids) - 1 in places
    prompts = f"{wasted} of the scored tokens are" if wasted else "No scored token is"
    findings = {
        f"{prompts} in the prompt.": not wasted,
        "It learns to stop." if stops else "Nothing here teaches it to stop.": stops,
    }
    note = f"{len(places)} of its {len(ids)} tokens are scored, and highlighted"
    return View(
        [
            layer("One example", note, div(".loss-mask")[token_view(chips, label="The chat")]),
            [p(".at-work-finding")[finding(right, words)] for words, right in findings.items()],
        ],
        summary=" ".join(findings),
    )


@figure(title="The start token", data=vocabularies.files(*TEMPLATES))
def doubled_start(
    question: Question = "Hello",
    model: Annotated[str, Choice(vocabularies.labels(*TEMPLATES), buttons=True)] = "qwen",
    adds: Annotated[bool, Toggle(label="The tokenizer adds its special tokens")] = True,
) -> View:
    tokenizer, text = bpe.load(model), TEMPLATES[model].format(well_formed(question))
    ids = tokenizer.encode(text, special=True, template=adds)
    starts = len([*takewhile(ids[0].__eq__, ids)])
    said = f"It begins with {counted(starts, 'start token')}."
    chips = vocabularies.id_chips(ids, tokenizer)
    return View(
        [
            layer("The template writes", "", verbatim(text, "The template’s text")),
            layer("The model gets", "", token_view(chips, ids=True, label="The prompt")),
            p(".at-work-finding")[finding(starts == 1, said)],
        ],
        summary=said,
    )
