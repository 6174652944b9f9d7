"""Asks transformers' AutoTokenizer, which lives in an environment of its own, without torch."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
LOCK = ROOT / "tests" / "content" / "record_model.lock"
PACKAGES = ["transformers", "jinja2", "sentencepiece==0.2.3", "protobuf==7.37.1"]


@cache
def _python():
    from filelock import FileLock

    folder = ROOT / ".cache" / "auto-tokenizer"
    python = folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    with FileLock(folder.with_suffix(".lock")):
        if not python.exists():
            subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "-c", LOCK, *PACKAGES], check=True)
    return python


def ask(question, *arguments):
    """Calls one of the functions below over there."""
    asked = json.dumps([question.__name__, *arguments], default=str)
    run = subprocess.run(
        [_python(), "-P", __file__], input=asked, text=True, stdout=subprocess.PIPE
    )
    run.check_returncode()
    return json.loads(run.stdout.splitlines()[-1])


def ids_from_folders(folders, texts):
    """For each folder, the ids of each text and the named tokens, or None if it cannot be read."""
    from transformers import AutoTokenizer

    def answer(folder):
        try:
            tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        except (ValueError, TypeError, OSError):
            return None
        ids = [tokenizer(text)["input_ids"] for text in texts]
        if tokenizer.vocab_size < 10:  # It found no vocabulary, and did not say so.
            return None
        return {"ids": ids, "named": tokenizer.special_tokens_map, "size": len(tokenizer)}

    return [answer(folder) for folder in folders]


def ids_of_chats(folder, templates, chats):
    """For each template and chat, the ids, or None if the template refuses."""
    from jinja2 import TemplateError
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(folder)

    def answer(template, chat):
        options = {"chat_template": template, "add_generation_prompt": chat[-1]["role"] == "user"}
        try:
            return tokenizer.apply_chat_template(chat, **options)["input_ids"]
        except (TemplateError, TypeError):
            return None

    return [[answer(template, chat) for chat in chats] for template in templates]


def classes_of_model_types():
    from transformers.models.auto import tokenization_auto as auto

    return auto.TOKENIZER_MAPPING_NAMES, sorted(auto.MODELS_WITH_INCORRECT_HUB_TOKENIZER_CLASS)


if __name__ == "__main__":
    name, *arguments = json.load(sys.stdin)
    print(json.dumps(globals()[name](*arguments)))
