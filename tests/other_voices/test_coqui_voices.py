import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch

from ro_tts_engine import Speaker
from ro_tts_engine.synthesis.others.coqui import importing_coqui
from spacy_ro_components.models.weights import WeightsError

with importing_coqui():
    from TTS.tts.configs.glow_tts_config import GlowTTSConfig
    from TTS.tts.configs.shared_configs import CharactersConfig
    from TTS.tts.configs.vits_config import VitsConfig
    from TTS.tts.models import setup_model
    from TTS.tts.models.vits import VitsArgs
    from TTS.tts.utils.text.tokenizer import TTSTokenizer

TEXT = "Maine mergem la tara cu 2 prieteni."


def save(config, folder, **changes):
    """An untrained model, with `changes` made to its stored config."""
    torch.manual_seed(0)
    model = setup_model(config)
    torch.save({"model": model.state_dict()}, folder / "model_file.pth")
    model.config.save_json(folder / "config.json")
    edit(folder, lambda stored: stored.update(changes))
    return folder


def edit(folder, change):
    change(stored := json.loads((folder / "config.json").read_bytes()))
    (folder / "config.json").write_text(json.dumps(stored))


@pytest.fixture(scope="module")
def published_vits(tmp_path_factory):
    """It reads letters, and has tables of speakers and languages that name a trainer's disk."""
    folder = tmp_path_factory.mktemp("vits")
    (folder / "speaker_ids.json").write_text('{"ana": 0, "ion": 1}')
    (folder / "language_ids.json").write_text('{"ro": 0}')
    arguments = VitsArgs(
        hidden_channels=8,
        hidden_channels_ffn_text_encoder=8,
        num_layers_text_encoder=1,
        num_layers_posterior_encoder=1,
        num_layers_flow=1,
        upsample_initial_channel_decoder=16,
        resblock_kernel_sizes_decoder=[3],
        resblock_dilation_sizes_decoder=[[1, 3, 5]],
        use_sdp=False,
        init_discriminator=False,
        use_speaker_embedding=True,
        speakers_file=str(folder / "speaker_ids.json"),
        use_language_embedding=True,
        language_ids_file=str(folder / "language_ids.json"),
    )
    characters = CharactersConfig(
        characters_class="TTS.tts.models.vits.VitsCharacters",
        characters="aăâbcdefghiîjlmnoprsştţuvxz",
        punctuations=" .,",
        pad="_",
    )
    save(VitsConfig(model_args=arguments, characters=characters), folder)
    moved = {
        "speakers_file": "/gone/speaker_ids.json",
        "language_ids_file": "D:\\language_ids.json",
    }
    edit(folder, lambda stored: stored["model_args"].update(moved))
    return folder


@pytest.fixture
def vits(published_vits, tmp_path):
    return Path(shutil.copytree(published_vits, tmp_path / "tts" / "tts_models--ro--cv--vits"))


@pytest.fixture
def heard(monkeypatch):
    texts, encode = [], TTSTokenizer.encode
    monkeypatch.setattr(
        TTSTokenizer, "encode", lambda self, text: texts.append(text) or encode(self, text)
    )
    return texts


def check_timing(speech):
    times = np.ravel([(word.start_time, word.end_time) for word in speech.words])
    assert len(speech.words) == 7
    assert (np.diff(times) >= 0).all()
    assert 0.8 * (speech.duration - 0.42) < times[-1] <= speech.duration
    assert speech.samples.any()


def test_a_checkpoint_that_reads_letters(vits, nlp, heard):
    speaker = Speaker(vits / "model_file.pth", nlp=nlp)
    speech = speaker.speak(TEXT, style="neutral")
    assert heard == ["mâine mergem la ţară cu doi prieteni."]
    assert speech.sample_rate == 22_050
    check_timing(speech)
    assert speaker.speak(TEXT, speed=2).duration < 0.65 * speech.duration


def test_a_model_name(vits, nlp, monkeypatch, tmp_path):
    monkeypatch.setenv("TTS_HOME", str(tmp_path))  # Coqui finds it there, and downloads nothing.
    check_timing(Speaker("tts_models/ro/cv/vits", nlp=nlp).speak(TEXT, style="neutral"))
    with pytest.raises(WeightsError, match="not one of the VITS models that Coqui lists"):
        Speaker("tts_models/ro/cv/other")


def test_an_interrupted_download_is_begun_again(published_vits, monkeypatch, tmp_path):
    def download(_self, _name, _item, folder):
        return shutil.copytree(published_vits, folder)

    monkeypatch.setenv("TTS_HOME", str(tmp_path))
    monkeypatch.setattr("TTS.utils.manage.ModelManager.create_dir_and_download_model", download)
    (folder := tmp_path / "tts" / "tts_models--ro--cv--vits").mkdir(parents=True)
    (folder / "half.zip").touch()
    assert Speaker("tts_models/ro/cv/vits").sample_rate == 22_050


def test_a_model_of_other_languages_speaks_in_its_first(vits, nlp):
    (vits / "language_ids.json").write_text('{"it": 0, "pt": 1}')
    state = torch.load(vits / "model_file.pth")
    state["model"]["emb_l.weight"] = state["model"]["emb_l.weight"].repeat(2, 1)
    torch.save(state, vits / "model_file.pth")
    check_timing(Speaker(vits, nlp=nlp).speak(TEXT, style="neutral"))


def test_a_spectrogram_model_that_reads_phonemes(tmp_path, nlp, heard):
    characters = CharactersConfig(
        characters_class="TTS.tts.utils.text.characters.IPAPhonemes",
        characters="abdefijklmnoprstuvzəɨʃʒɾɪyʲˈ",
        punctuations=" .,",
        pad="_",
    )
    config = GlowTTSConfig(
        characters=characters,
        hidden_channels_enc=8,
        hidden_channels_dec=8,
        hidden_channels_dp=8,
        num_flow_blocks_dec=1,
    )
    config.audio.griffin_lim_iters = 10
    save(config, tmp_path, use_phonemes=True, phonemizer="espeak", phoneme_language="ro")
    check_timing(Speaker(tmp_path, nlp=nlp).speak(TEXT, style="neutral"))
    assert heard == ["mˈyɪne mˈerdʒem la tsˈaɾə ku dˈoj pɾjˈetenʲʲ."]


def test_a_checkpoint_cannot_run_code(vits, tmp_path):
    class Intruder:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    torch.save({"model": Intruder()}, vits / "model_file.pth")
    with pytest.raises(WeightsError, match="holds more than weights"):
        Speaker(vits)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda stored: stored.update(model="glow_tts", audio={"stats_path": "s.npy"}), "pickle"),
        (lambda stored: stored.update(model="unheard_of"), "not of a model that Coqui knows"),
        (lambda stored: stored["characters"].update(characters_class="mine.Letters"), "not Coqui"),
        (lambda stored: stored["model_args"].update(hidden_channels=12), "cannot use the voice"),
    ],
)
def test_a_config_is_refused(vits, change, message):
    edit(vits, change)
    with pytest.raises(WeightsError, match=message):
        Speaker(vits)
