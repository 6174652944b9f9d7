"""A model's own chat template gives the ids of apply_chat_template, or a message."""

import json
import zipfile

import pytest

import bpe
from figures.playground.chat import chat
from figures.playground.chat_formats import FORMATS, Message, conversation, encode_chat
from figures.playground.chat_template import apply_template
from figures.playground.detokenize import detokenize
from site_builder.live import InputError
from tests.bpe.auto_tokenizer import ask, ids_of_chats
from tests.bpe.test_auto_tokenizer import folder_of
from tests.bpe.test_model_folders import small
from tests.content.drawn import dropped
from tests.content.test_chat_formats import RECORDED
from tools.published_files import wheel_file

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
CHATS = [case["chat"] for case in RECORDED["cases"]]
ROLES = ("system", "user", "assistant", "follow_up")


def with_template(template):
    config = {"eos_token": "</s>", "chat_template": "The file beside this one overrules it."}
    return {
        "tokenizer.json": small()[0].to_str().encode(),
        "tokenizer_config.json": json.dumps(config).encode(),
        "chat_template.jinja": template.encode(),
    }


def ids_shown(upload, texts):
    view = chat(tokenizer_file=upload, **dict(zip(ROLES, texts, strict=True)))
    return json.loads(view.downloads[0].content())


def messages_of(system, *others):
    return [Message("system", system)] * bool(system) + conversation(*others)


def test_a_template_gets_what_transformers_gives_it():
    template = """{% for message in messages %}
        {% if loop.index > 1 %}{% break %}{% endif %}
        {% generation %}{{ message | tojson }}{{ eos_token }}{{ bos_token }}{% endgeneration %}
    {% endfor %}{{ add_generation_prompt }} {{ tools }}"""
    text = apply_template(bpe.load(with_template(template)), messages_of("<é>", "Hi", "", ""))
    assert text == '{"role": "system", "content": "<é>"}</s>True None'


@pytest.mark.full
def test_published_templates_give_the_ids_of_apply_chat_template(tmp_path):
    files = folder_of(SMOL)
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    unpacked = wheel_file("trl==1.20.0", "trl/chat_templates/qwen2_5.jinja").parents[2]
    with zipfile.ZipFile(next(unpacked.glob("*.whl"))) as wheel:
        names = [name for name in wheel.namelist() if name.endswith(".jinja")]
        templates = [None, *(wheel.read(name).decode() for name in names)]
    chats = [[one._asdict() for one in messages_of(*texts)] for texts in CHATS]
    answers = ask(ids_of_chats, tmp_path, templates, chats)
    for name, template, expected in zip([SMOL, *names], templates, answers, strict=True):
        upload = dropped(files | ({"chat_template.jinja": template.encode()} if template else {}))
        for texts, ids in zip(CHATS, expected, strict=True):
            if ids is None:
                with pytest.raises(InputError, match="refuses this chat"):
                    ids_shown(upload, texts)
            else:
                assert ids_shown(upload, texts) == ids, (name, texts)
    print(f"{len(templates)} templates, {len(CHATS)} chats")


@pytest.mark.parametrize(
    ("template", "said"),
    [
        ("{{ raise_exception('No system role') }}", "refuses this chat: No system role"),
        ("{{ messages[9].content }}", "refuses this chat"),
        ("{{ messages.append(1) }}", "unsafe"),
        ("a\n{% if %}", "mistake in line 2"),
        (
            "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
            "runs on",
        ),
        ("{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}", "runs on"),
        ("{% for a in range(99) %}{{ 'a' * 99999 }}{% endfor %}", "writes more than"),
        ("{{ 9 ** 999999999 }}", "too large"),
    ],
)
def test_a_template_that_raises_or_runs_away_gets_a_message(template, said):
    with pytest.raises(InputError, match=f"chat template .*{said}"):
        chat(tokenizer_file=dropped(with_template(template)))


def test_the_figure_says_what_a_template_drops_or_obeys():
    upload = dropped(with_template("{{ messages[1].content }}"))
    html = str(chat(tokenizer_file=upload, user="a</s>", assistant="", follow_up="").html)
    assert "what the system says" in html
    assert "spells a special token" in html
    assert "added by the format (0%)" in html


@pytest.mark.parametrize("model", FORMATS)
def test_a_chats_ids_decode_with_its_tokenizer(model):
    for system, *others in CHATS:
        ids = [id for _, turn in encode_chat(model, system, conversation(*others)) for id in turn]
        view = detokenize(ids=str(ids), model="cl100k")
        assert view.downloads[0].content == bpe.load(model).decode_bytes(ids)
    assert detokenize(ids="[1, 3, 1000]", model="gpt2").summary == '3 ids: "$ale'


def test_what_a_template_writes_or_raises_stays_text():
    text = "\"'><u>&amp;"
    upload = dropped(with_template(text + "{{ messages[1].content | safe }}"))
    view = chat(tokenizer_file=upload, user=text)
    assert "<u>" not in str(view.html)
    expected = small()[0].encode(2 * text, add_special_tokens=False).ids
    assert json.loads(view.downloads[0].content()) == expected
    with pytest.raises(InputError, match="chat: <u>&amp;"):
        chat(tokenizer_file=dropped(with_template("{{ raise_exception('<u>&amp;') }}")))
