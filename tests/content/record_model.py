"""Pythia-14M's own answers, from the published weights run by transformers.

Where record_model.lock is installed, `python -m tests.content.record_model PATH` saves the
log-probabilities of every token after every token of TEXTS. Without a path, it rewrites model.json
with the likeliest.
"""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

from filelock import FileLock

from tools.published_files import CACHE, PINS, hub_file

RECORD = Path(__file__).with_name("model.json")
LOCK = Path(__file__).with_suffix(".lock")
REPOSITORY = "EleutherAI/pythia-14m"
TEXTS = [
    "The United States of America is a country.",
    "Call me Ishmael. Some years ago—never mind how long precisely—having little or no money in "
    "my purse, and nothing particular to interest me on shore, I thought I would sail about a "
    "little and see the watery part of the world.",
    "def area(radius):\n    return 3.14159 * radius ** 2\n",
    "Alle Menschen sind frei und gleich an Würde und Rechten geboren. 人人生而自由 🍓",
    "The page is at http://example.org/ and opens at 9:30.",
]
KEPT = 8


@cache
def python_with_transformers():
    folder = CACHE / "transformers"
    python = folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "-r", LOCK], check=True)
    return python


def published_answers():
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    names = PINS["hub"][REPOSITORY].keys() - {"revision"}
    [folder] = {hub_file(REPOSITORY, name).parent for name in names}
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float64)
    for text in TEXTS:
        ids = tokenizer.encode(text)
        with torch.no_grad():
            yield ids, model(torch.tensor([[0, *ids]])).logits[0].log_softmax(-1).numpy()


def excerpt(ids, logs):
    best = (-logs).argsort(-1)[:, :KEPT].tolist()
    return {
        "ids": ids,
        "logs": [round(logs[at, id], 3) for at, id in enumerate(ids)],
        "best": [{id: round(logs[at, id], 3) for id in row} for at, row in enumerate(best)],
    }


if __name__ == "__main__":
    import numpy as np

    if sys.argv[1:]:
        np.savez(sys.argv[1], *(logs for _, logs in published_answers()))
    else:
        record = [excerpt(*one) for one in published_answers()]
        RECORD.write_text(json.dumps(record, separators=(",", ":")) + "\n", "utf-8")
