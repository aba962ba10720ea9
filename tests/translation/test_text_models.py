"""Tiny models of each family, which have learnt two sentences by heart."""

import io
import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import huggingface_hub
import pytest
import sentencepiece
import torch
import transformers
from safetensors.torch import load_file

from ro_tts_engine.converted_models import DownloadError, converted, load_whisper
from ro_tts_engine.translation import TranslationError, text_model
from ro_tts_engine.translation.languages import Language
from ro_tts_engine.translation.pieces import load_pieces
from ro_tts_engine.translation.text_model import TextModel, default_model
from spacy_ro_components.models.weights import WeightsError

PAIRS = {"good day": "bună ziua", "a big house": "o casă mare"}
WORDS = sorted(set(f"{' '.join([*PAIRS, *PAIRS.values()])} translate English to Romanian:".split()))
T5_SIZE = {"d_model": 32, "d_ff": 32, "d_kv": 16, "num_heads": 2, "num_layers": 1}
T5_SIZE |= {"dropout_rate": 0, "decoder_start_token_id": 0}
BART_SIZE = {
    "d_model": 32,
    "init_std": 0.2,
    "dropout": 0,
    "decoder_layerdrop": 0,
    "encoder_layerdrop": 0,
} | {
    f"{side}_{name}": size
    for side in ("encoder", "decoder")
    for name, size in {"layers": 1, "attention_heads": 2, "ffn_dim": 32}.items()
}


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    assets = partial(huggingface_hub.cached_assets_path, assets_dir=tmp_path / "assets")
    monkeypatch.setattr("huggingface_hub.cached_assets_path", assets)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)


def t5_tokenizer():
    pieces = ["<pad>", "</s>", "<unk>", "▁", *"Saeiort", *(f"▁{word}" for word in WORDS)]
    return transformers.T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=1)


def make_t5(folder, family=transformers.T5Config):
    tokenizer = t5_tokenizer()
    config = family(vocab_size=len(tokenizer), **T5_SIZE)
    return train(folder, config, tokenizer, "translate English to Romanian: ")


def make_unconvertible(folder):
    return make_t5(folder, transformers.LongT5Config)


def write_pieces(folder, special):
    folder.mkdir()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(WORDS),
        model_writer=(model := io.BytesIO()),
        model_type="word",
        vocab_size=len(WORDS) + 3,
        minloglevel=2,
    )
    (folder / "source.spm").write_bytes(model.getvalue())
    pieces = [*special[:-1], *(f"▁{word}" for word in WORDS), special[-1]]
    (folder / "vocab.json").write_text(json.dumps({piece: n for n, piece in enumerate(pieces)}))
    return str(folder / "source.spm"), str(folder / "vocab.json")


def make_marian(folder, languages=("en", "ro"), targets=()):
    """With the files and settings that Helsinki-NLP publishes, which are of an older release."""
    special = ["</s>", "<unk>", *targets, "<pad>"]
    pieces, vocabulary = write_pieces(folder.with_name("pieces"), special)
    tokenizer = transformers.MarianTokenizer(pieces, pieces, vocabulary)
    pad = tokenizer.pad_token_id
    settings = {"model_type": "marian", "architectures": ["MarianMTModel"], **BART_SIZE}
    settings |= {"vocab_size": pad + 1, "pad_token_id": pad, "decoder_start_token_id": pad}
    settings |= {"activation_function": "swish", "scale_embedding": True, "eos_token_id": 0}
    settings |= {"static_position_embeddings": True, "max_position_embeddings": 512}
    settings |= {"normalize_embedding": False, "num_beams": 4, "bad_words_ids": [[pad]]}
    train(folder, transformers.MarianConfig.from_dict(settings), tokenizer, "".join(targets[-1:]))
    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    (folder / "config.json").write_text(json.dumps(settings))
    named = dict(zip(("source_lang", "target_lang"), languages, strict=True))
    (folder / "tokenizer_config.json").write_text(json.dumps(named))
    return str(folder)


def make_marian_of_many_targets(folder):
    return make_marian(folder, ("eng", "roa"), (">>fra<<", ">>ron<<"))


def make_m2m(folder):
    pieces, vocabulary = write_pieces(folder.with_name("pieces"), ["<s>", "<pad>", "</s>", "<unk>"])
    tokenizer = transformers.M2M100Tokenizer(vocabulary, pieces, src_lang="en", tgt_lang="ro")
    config = transformers.M2M100Config(vocab_size=len(WORDS) + 112, **BART_SIZE)
    return train(folder, config, tokenizer)


def make_mbart(folder):
    pieces = [(piece, -1.0) for piece in ["<unk>", "<s>", "</s>", *(f"▁{word}" for word in WORDS)]]
    tokenizer = transformers.MBart50Tokenizer(
        vocab=pieces, bos_token="<s>", src_lang="en_XX", tgt_lang="ro_RO"
    )
    size = {"vocab_size": len(tokenizer), "tokenizer_class": "MBart50Tokenizer"}
    size["normalize_before"] = True
    return train(folder, transformers.MBartConfig(**size, **BART_SIZE), tokenizer)


def train(folder, config, tokenizer, prompt=""):
    torch.manual_seed(0)
    model = transformers.AutoModelForSeq2SeqLM.from_config(config)
    sources, targets = [prompt + source for source in PAIRS], list(PAIRS.values())
    batch = tokenizer(sources, text_target=targets, padding=True, return_tensors="pt")
    batch["labels"][batch["labels"] == tokenizer.pad_token_id] = -100
    optimizer = torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(50):
        optimizer.zero_grad()
        model(**batch).loss.backward()
        optimizer.step()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.mark.filterwarnings("ignore:Recommended")
@pytest.mark.parametrize(
    "make", [make_t5, make_marian_of_many_targets, make_mbart, make_m2m, make_unconvertible]
)
def test_a_folder_of_each_family(tmp_path, make):
    model = TextModel(make(tmp_path / "model"), Language.ENGLISH, threads=1)
    assert model.translate([*PAIRS, "12 + 3", "Привет"]) == [*PAIRS.values(), "12 + 3", "Привет"]
    assert make in (make_m2m, make_unconvertible) or list(tmp_path.glob("assets/**/model.bin"))


@pytest.mark.filterwarnings("ignore:Recommended")
@pytest.mark.parametrize(
    ("source", "languages"), [(Language.ENGLISH, ("en", "ro")), (Language.ROMANIAN, ("roa", "eng"))]
)
def test_the_default_is_converted_from_the_hubs_files(tmp_path, monkeypatch, source, languages):
    name, commit = text_model.DEFAULT_MODELS[source][0], "0" * 40
    repository = tmp_path / "hub" / f"models--{name.replace('/', '--')}"
    for part in "refs", "snapshots":
        (repository / part).mkdir(parents=True)
    (repository / "refs/main").write_text(commit)
    make_marian(repository / "snapshots" / commit, languages)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    assert default_model(source) == name
    model = TextModel(name, source, threads=1)
    assert model.translate(list(PAIRS)) == list(PAIRS.values())
    assert "<unk>" not in model.translate(["a " * 600])[0]  # It is longer than Marian's positions.
    with pytest.raises(TranslationError, match=f"{name} does not translate from"):
        TextModel(name, source.other)


def test_a_damaged_model_or_one_for_something_else_is_refused(tmp_path):
    folder = make_t5(tmp_path / "model")
    with pytest.raises(WeightsError, match="not a whisper model"):
        load_whisper(folder, threads=1, extra="translate")
    (tmp_path / "model" / "model.safetensors").write_bytes(b"damaged")
    with pytest.raises(WeightsError, match=f"cannot load the translation model {folder}"):
        TextModel(folder, Language.ENGLISH)
    assert not list(tmp_path.glob("assets/**/draft"))


def test_a_damaged_conversion_is_named_and_an_unfinished_one_is_made_again(tmp_path):
    name = make_t5(tmp_path / "model")
    folder = converted(name, "translation", extra="translate")
    for file in "model.bin", "shared_vocabulary.json", "tokenizer.json":
        whole = (folder / file).read_bytes()
        (folder / file).write_bytes(whole[: len(whole) // 2])
        with pytest.raises(WeightsError, match=f"{name}.*delete {folder} to have it made again"):
            TextModel(name, Language.ENGLISH)
        (folder / file).write_bytes(whole)
    (folder / "tokenizer.json").unlink()
    with pytest.raises(WeightsError, match="its tokenizer is missing"):
        TextModel(name, Language.ENGLISH)

    folder.rename(folder.with_name("draft"))  # As a kill would leave it.
    with ThreadPoolExecutor(2) as pool:
        models = list(pool.map(TextModel, [name] * 2, [Language.ENGLISH] * 2))
    assert [model.translate(["good day"]) for model in models] == [["bună ziua"]] * 2
    assert list(filter(Path.is_dir, folder.parent.iterdir())) == [folder]


def test_t5_reads_and_writes_the_capitals_that_it_lacks(tmp_path):
    t5_tokenizer().save_pretrained(tmp_path)
    pieces = load_pieces(tmp_path, Language.ENGLISH)
    assert pieces.encode("Și")[-3:] == ["S", "i", "</s>"]
    assert pieces.decode(["▁", "<unk>", *"ara", "▁", "<unk>", *"tie", "<unk>"]) == "Țara Știe"


def test_a_model_that_cannot_be_downloaded_gets_one_line(translate):
    result = translate("Salut", "--model", "nobody/nothing")
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert "cannot download nobody/nothing" in result.err


def test_the_spare_model_stands_in_for_the_default(monkeypatch, tmp_path, caplog):
    spare = make_t5(tmp_path / "model")
    monkeypatch.setitem(text_model.DEFAULT_MODELS, Language.ENGLISH, ("nobody/best", spare))
    assert default_model(Language.ENGLISH) == spare
    assert "nobody/best cannot be downloaded" in caplog.text
    monkeypatch.setitem(
        text_model.DEFAULT_MODELS, Language.ENGLISH, ("nobody/best", "nobody/spare")
    )
    with pytest.raises(DownloadError, match="nobody/best"):
        default_model(Language.ENGLISH)
