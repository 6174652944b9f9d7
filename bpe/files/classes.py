"""The tokenizer classes of transformers 5.27 that we know, and which of them a folder asks for.

A class takes only the vocabulary from a model's files. It brings its own steps and special tokens.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bpe.added import AddedToken
from bpe.errors import BpeError
from bpe.files import known
from bpe.files.fields import Fields, shown
from bpe.files.settings import NO_ID, Settings
from bpe.saving import documents
from bpe.saving.documents import BYTE_LEVEL, Json, chain

ALONE = "Load the vocabulary without the settings, for the ids that it gives alone."
MARK = "▁"

Marks = tuple[list[str], list[str]]  # Before and after a text, each a role or a spelling.


class TokenizerClass(NamedTuple):
    name: str
    model: Json
    """The model section of tokenizer.json, without its vocabulary."""
    steps: Callable[[Fields, Fields], Json]
    """The other sections, from tokenizer_config.json and the vocabulary's own tokenizer.json."""
    roles: Mapping[str, str | AddedToken]
    marks: Callable[[Fields], Marks] | None = None
    """Without it, the template is that of tokenizer.json, or else what the settings ask for."""

    @property
    def on_bytes(self) -> bool:
        return self.model is _BPE


def _sections(normalizer: Json | None, splitters: list[Json], undo: list[Json]) -> Json:
    split, decoder = chain("pretokenizers", splitters), chain("decoders", undo)
    return {"normalizer": normalizer, "pre_tokenizer": split, "decoder": decoder}


def byte_level(splitters: list[Json] | None, nfc: bool) -> Callable[[Fields, Fields], Json]:
    """Without `splitters`, the split is GPT-2's."""

    def steps(config: Fields, _: Fields) -> Json:
        lead = config.get("add_prefix_space", bool, False)
        last = BYTE_LEVEL | {"add_prefix_space": lead, "use_regex": splitters is None}
        return _sections({"type": "NFC"} if nfc else None, [*(splitters or ()), last], [BYTE_LEVEL])

    return steps


def _bert(config: Fields, file: Fields) -> Json:
    if not config.has("do_lower_case") and not any(
        step.values.get("lowercase") or step.values["type"] == "Lowercase"
        for step in file.steps("normalizer", "normalizers")
    ):
        raise BpeError(
            "It keeps capitals, which transformers would drop. "
            "Add the tokenizer_config.json that has do_lower_case."
        )
    normalizer = {
        "type": "BertNormalizer",
        "clean_text": True,
        "handle_chinese_chars": config.get("tokenize_chinese_chars", bool, True),
        "strip_accents": config.get("strip_accents", bool) if config.has("strip_accents") else None,
        "lowercase": config.get("do_lower_case", bool, True),
    }
    undo = {"type": "WordPiece", "prefix": "##", "cleanup": True}
    return _sections(normalizer, [{"type": "BertPreTokenizer"}], [undo])


def _metaspace(scheme: str, split: bool) -> Json:
    return {"type": "Metaspace", "replacement": MARK, "prepend_scheme": scheme, "split": split}


def _t5(_: Fields, file: Fields, lead: bool = True) -> Json:
    steps = (step.values for step in file.steps("normalizer", "normalizers"))
    table = next((step for step in steps if step["type"] == "Precompiled"), None)
    marks = _metaspace("always" if lead else "never", split=True)
    return _sections(table, [{"type": "WhitespaceSplit"}, marks], [marks])


def _xlm_roberta(config: Fields, file: Fields) -> Json:
    return _t5(config, file, config.get("add_prefix_space", bool, True))


_UNMARK: list[Json] = [documents.replace_text(MARK, " "), {"type": "ByteFallback"}]


def _llama(config: Fields, _: Fields) -> Json:
    lead = config.get("add_prefix_space", bool, True)
    scheme = ("always" if config.get("legacy", bool, False) else "first") if lead else "never"
    undo = _UNMARK + documents.fuse_and_strip(int(lead))
    return _sections(None, [_metaspace(scheme, split=False)], undo)


def _gemma(*_: Fields) -> Json:
    return _sections(documents.replace_text(" ", MARK), [], [*_UNMARK, {"type": "Fuse"}])


def _between(before: str, after: str) -> Callable[[Fields], Marks]:
    return lambda _: (before.split(), after.split())


def _whisper(config: Fields) -> Marks:
    words = ["startoftranscript", config.text("language", "").lower(), config.text("task", "")]
    words += ["notimestamps"] * (not config.get("predict_timestamps", bool, False))
    return [f"<|{word}|>" for word in words if word], ["eos_token"]


def _roles(spellings: str = "", **others: str | AddedToken) -> dict[str, str | AddedToken]:
    """`spellings` are for the roles in the order below."""
    order = ("unk", "bos", "eos", "pad", "mask", "cls", "sep")
    roles = dict(zip(order, spellings.split(), strict=False)) | others
    return {f"{role}_token": token for role, token in roles.items()}


def _qwen(pattern: str) -> TokenizerClass:
    steps = byte_level([documents.split_step(pattern, "Isolated", invert=False)], nfc=True)
    return TokenizerClass("Qwen2", _BPE, steps, _roles(unk=_END, eos=_END, pad=_END))


_END = "<|endoftext|>"
_BPE: Json = {"type": "BPE"}
_FALLBACK = _BPE | {"byte_fallback": True, "fuse_unk": True}
_WORDPIECE = {"type": "WordPiece", "continuing_subword_prefix": "##"}
_WORDPIECE_ROLES = _roles("[UNK]", pad="[PAD]", mask="[MASK]", cls="[CLS]", sep="[SEP]")
_FAIRSEQ_ROLES = _roles("<unk> <s> </s> <pad> <mask> <s> </s>")
# A <mask> takes the place of a word, and so of the space before it.
WIDE_MASK = _roles(mask=AddedToken(NO_ID, "<mask>", lstrip=True))
_CLS_AND_SEP = _between("cls_token", "sep_token")

# It leaves a tokenizer.json as it is.
GENERIC = TokenizerClass("PreTrained", {}, lambda *_: {}, {})
GPT2 = TokenizerClass("GPT2", _BPE, byte_level(None, nfc=False), _roles(f"{_END} " * 3))
WHISPER = GPT2._replace(name="Whisper", marks=_whisper)
ROBERTA = GPT2._replace(name="Roberta", roles=_FAIRSEQ_ROLES, marks=_CLS_AND_SEP)
NEOX = TokenizerClass(
    "GPTNeoX", _BPE, byte_level(None, True), _roles(f"{_END} " * 3 + "<|padding|>")
)
QWEN = _qwen(known.QWEN_PATTERN)
BERT = TokenizerClass(
    "Bert", _WORDPIECE | {"max_input_chars_per_word": 100}, _bert, _WORDPIECE_ROLES, _CLS_AND_SEP
)
MPNET = BERT._replace(name="MPNet", roles=_FAIRSEQ_ROLES | WIDE_MASK | _roles("[UNK]"))
T5 = TokenizerClass(
    "T5",
    {"type": "Unigram", "unk_id": 2},
    _t5,
    _roles("<unk>", eos="</s>", pad="<pad>"),
    _between("", "eos_token"),
)
XLM_ROBERTA = TokenizerClass(
    "XLMRoberta",
    {"type": "Unigram", "unk_id": 3},
    _xlm_roberta,
    _FAIRSEQ_ROLES,
    _between("bos_token", "eos_token"),
)
LLAMA = TokenizerClass("Llama", _FALLBACK, _llama, _roles("<unk> <s> </s>"))
GEMMA = TokenizerClass("Gemma", _FALLBACK, _gemma, _roles("<unk> <bos> <eos> <pad> <mask>"))
_QWEN_3_5 = _qwen(known.QWEN_3_5_PATTERN)._replace(name="Qwen3_5")

# Each with its other names, and the model types that have it when no file names a class.
_CLASSES = (
    (GENERIC, "TokenizersBackend Bloom", "llama llama4 falcon bloom gpt_oss smollm3 deepseek_v3"),
    (GPT2, "", "gpt2 gpt_neo gptj opt phi starcoder2"),
    (WHISPER, "", "whisper"),
    (ROBERTA, "Bart Longformer LED", "roberta bart longformer"),
    (NEOX, "", "gpt_neox olmo olmoe mamba mpt"),
    (QWEN, "", "qwen2_moe qwen2_vl qwen2_5_vl qwen3 qwen3_moe"),
    (_QWEN_3_5, "", "qwen3_5_text"),
    (BERT, "DistilBert Electra MobileBert", "bert distilbert electra mobilebert"),
    (MPNET, "", "mpnet"),
    (T5, "", "t5 mt5"),
    (XLM_ROBERTA, "", "xlm-roberta"),
    (LLAMA, "", ""),
    (GEMMA, "", "gemma gemma2 gemma3 gemma3_text"),
)
# The model types that have a class whichever their files name.
_OVERRULING = (
    (QWEN, "qwen2"),
    (_QWEN_3_5, "qwen3_5 qwen3_5_moe qwen3_5_moe_text qwen4_exp"),
    (GPT2, "hyperclovax_vision_v2"),
    (
        GENERIC,
        """arctic aria beam bigbird_pegasus canary chatlm cohere_asr ernie4_5 ernie4_5_moe flex_olmo
        fuyu glm glm4 glm4_moe glm4_moe_lite glm4v glm4v_moe glm_image glmasr got_ocr2 gpt_bigcode
        gradium_phonon_tts granite granitemoe granitemoehybrid granitemoeshared h2ovl_chat
        hyperclovax hyperclovax_vlm internlm2 internlm3 iquestcoder jamba kimi_k25 kimi_linear
        kosmos-2 llava llava_next mimo_v2_flash minicpm3 minicpm_ocr minicpmv minicpmv4_6
        minicpmv4_7 minimax_m2 ministral ministral3 mistral mistral3 mistral_large4 mixtral
        modernbert modernbert-decoder molmo molmo2 nemo_speechlm nemotron nvfp4 nystromformer olmo2
        olmo3 olmo_hybrid omniasr opencua openvla paddleocr_vl pegasus_x persimmon phi3 phi3_v
        phimoe pix2struct pixtral pocket_tts smolvlm stablelm step3_vl umt5 vipllava voxtral
        voxtral_realtime xlm-roberta-xl""",
    ),
)
BY_NAME = {name: one for one, names, _ in _CLASSES for name in (one.name, *names.split())}
BY_MODEL_TYPE = {name: one for one, _, names in _CLASSES for name in names.split()}
OVERRULING = {name: one for one, names in _OVERRULING for name in names.split()}


def class_of(settings: Settings) -> TokenizerClass | None:
    """None if no file says. A class that we do not know is refused."""
    config, model_type = settings.config, settings.model.text("model_type", "")
    name = config.text("tokenizer_class", "") or settings.model.text("tokenizer_class", "")
    code = config.values.get("auto_map")
    if isinstance(code, list) or (isinstance(code, dict) and code.get("AutoTokenizer")):
        raise BpeError(f"Its tokenizer is code that comes with the model. {ALONE}")
    if model_type in OVERRULING:
        return OVERRULING[model_type]
    if not (name or model_type):
        return None
    short = name.removesuffix("Fast").removesuffix("Tokenizer")
    found = BY_NAME.get(short) if name else BY_MODEL_TYPE.get(model_type)
    if found is None:
        what = f"the class {shown(name)}" if name else f"a {shown(model_type)} model"
        raise BpeError(f"We do not know how transformers tokenizes for {what}. {ALONE}")
    return found
