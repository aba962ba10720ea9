"""The accuracy figures of translation in docs/figures.md.

    python benchmarks/translation.py DATA [wer damage text cascade speech] [--limit N]

DATA has the files named in SETS and HELD_OUT, and eval/speech_common_voice as LJSpeech is laid out.
Sentences are taken in a fixed shuffled order, and
what the models give is kept in --cache, so a run with a higher limit does only what is new.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from sacrebleu import corpus_bleu, corpus_chrf

from ro_tts_engine import Speaker
from ro_tts_engine.audio_reading import read_audio, resample
from ro_tts_engine.evaluation.error_rates import error_rates
from ro_tts_engine.recordings import read_recordings
from ro_tts_engine.sentences import sentence_spans
from ro_tts_engine.training.cascade import read_pairs
from ro_tts_engine.translation.cascade import Cascade
from ro_tts_engine.translation.editing import edit_source, edit_translation
from ro_tts_engine.translation.languages import Language
from ro_tts_engine.translation.pauses import SAMPLE_RATE, detect_speech, passages
from ro_tts_engine.translation.recognition import Recognizer
from ro_tts_engine.translation.text_model import DEFAULT_MODELS, TextModel
from spacy_ro_components.linguistics.letters import strip_diacritics
from spacy_ro_components.models.postediting import post_edit

RO, EN = Language.ROMANIAN, Language.ENGLISH
SETS = {"FLORES": "eval/flores200/devtest.en-ro.tsv", "WMT16": "eval/wmt16/newstest2016.en-ro.tsv"}
HELD_OUT = {"RO-STS test": "open/parallel/ro_sts.test.en-ro.tsv.xz", **SETS}
CASCADE_TRAINING = "open/parallel/tatoeba.en-ro.tsv", "open/parallel/ro_sts.train.en-ro.tsv.xz"
STEPS = {
    "no post-editing": {"spelling": False, "diacritics": False, "capitals": False},
    "spelling": {"diacritics": False, "capitals": False},
    "spelling, diacritics": {"capitals": False},
    "spelling, diacritics, capitals": {},
}
_SAVE_EVERY = 128


class Study:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.models = {RO: options.from_romanian, EN: options.from_english}
        options.cache.touch()
        rows = map(json.loads, options.cache.read_text("utf-8").splitlines())
        self._kept = {(job, given): result for job, given, result in rows}
        self._model = cache(lambda name, source: TextModel(name, source, threads=options.threads))
        self._recognizer = cache(lambda: Recognizer(options.whisper, threads=options.threads))

    def wer(self) -> None:
        """Whisper's word errors on Common Voice."""
        clips = read_recordings(self.options.data / "eval/speech_common_voice")[
            : self.options.limit
        ]
        groups = [clips] if self.options.joined else [[clip] for clip in clips]
        said = [" ".join(clip.text for clip in group) for group in groups]

        def hear(names: list[str]) -> list[str]:
            paths = {clip.path.name: clip.path for clip in clips}
            sounds = ([read_audio(paths[n], SAMPLE_RATE) for n in each.split()] for each in names)
            return [self._hear(sound, translates=False)[0] for sound in sounds]

        names = [" ".join(clip.path.name for clip in group) for group in groups]
        heard = self.kept(f"hear {self.options.whisper}", names, hear)
        for step, options in STEPS.items():
            errors = error_rates(said, by_sentence(lambda s, o=options: post_edit(s, **o), heard))
            print(f"{len(clips)} clips, {step}: WER {errors.wer:.2f}, CER {errors.cer:.2f}")

    def damage(self) -> None:
        """FLORES into English, from lower case with no diacritics."""
        english, romanian = self.pairs(SETS["FLORES"])
        clean = report("undamaged", self.translate(romanian, RO), english)
        damaged, scores = [strip_diacritics(text).lower() for text in romanian], []
        for step, options in STEPS.items():
            edited = by_sentence(lambda texts, o=options: post_edit(texts, **o), damaged)
            scores.append(report(f"damaged, {step}", self.translate(edited, RO), english))
        print(f"won back: {(scores[-1] - scores[0]) / (clean - scores[0]):.1%} of the chrF")

    def text(self) -> None:
        """Both directions, with and without post-editing."""
        for name, path in SETS.items():
            english, romanian = self.pairs(path)
            for source, given, wanted in (EN, english, romanian), (RO, romanian, english):
                if self.options.source in (None, source):
                    label = f"{name} from {source}, {self.models[source]}"
                    report(f"{label}, alone", self.translate(given, source), wanted)
                    report(f"{label}, post-edited", self.post_edited(given, source), wanted)

    def cascade(self) -> None:
        """The second stage, on pairs that it was not trained on."""
        cascade = Cascade.load()
        self.models[EN] = cascade.model
        seen = dict(read_pairs(self.options.data / path for path in CASCADE_TRAINING))
        for name, path in HELD_OUT.items():
            unseen = (pair for pair in zip(*self.pairs(path), strict=True) if pair[0] not in seen)
            english, romanian = zip(*unseen, strict=True)
            first = self.post_edited(english, EN)
            second = by_sentence(cascade.correct, first)
            changed = sum(map(str.__ne__, first, second))
            report(f"{name}, first stage", first, romanian)
            report(f"{name}, second stage ({changed} changed)", second, romanian)

    def speech(self) -> None:
        """Whisper's own translation against the text model's, on FLORES as our voice reads it."""
        english, romanian = self.pairs(SETS["FLORES"])

        def hear(texts: list[str]) -> list[tuple[str, str]]:
            speeches = map(Speaker().speak, texts[0].split("\n"))
            sounds = [resample(each.samples, each.sample_rate, SAMPLE_RATE) for each in speeches]
            return [self._hear(sounds, translates=True)]

        ((heard, own),) = self.kept(f"read {self.options.whisper}", ["\n".join(romanian)], hear)
        print(f"{len(english)} sentences, scored as one text")
        report("Whisper's own", [own], [" ".join(english)])
        report(self.models[RO], self.post_edited([heard], RO), [" ".join(english)])

    def pairs(self, path: str) -> tuple[Sequence[str], Sequence[str]]:
        english, romanian = zip(
            *read_pairs([self.options.data / path], self.options.limit), strict=True
        )
        return english, romanian

    def post_edited(self, texts: Sequence[str], source: Language) -> list[str]:
        edited = by_sentence(lambda sentences: edit_source(sentences, source), texts)
        return edit_translation(self.translate(edited, source), source.other)

    def translate(self, texts: Sequence[str], source: Language) -> list[str]:
        name = self.models[source]

        def translate(sentences: list[str]) -> list[str]:
            return self._model(name, source).translate(sentences)

        return by_sentence(lambda each: self.kept(f"{source} {name}", each, translate), texts)

    def kept(self, job: str, inputs: Sequence[str], work: Callable[[list[str]], list]) -> list:
        new = sorted({given for given in inputs if (job, given) not in self._kept}, key=len)
        for start in range(0, len(new), _SAVE_EVERY):
            batch = new[start : start + _SAVE_EVERY]
            rows = [(job, *pair) for pair in zip(batch, work(batch), strict=True)]
            self._kept |= {(job, given): result for _, given, result in rows}
            with self.options.cache.open("a", encoding="utf-8") as file:
                file.write("".join(json.dumps(row) + "\n" for row in rows))
        return [self._kept[job, given] for given in inputs]

    def _hear(self, clips: list[np.ndarray], *, translates: bool) -> tuple[str, str]:
        """The clips as one recording, at one level and half a second apart."""
        blocks = (np.pad(clip / np.abs(clip).max(), (0, SAMPLE_RATE // 2)) for clip in clips)
        heard, english = [], []
        for hearing in map(self._recognizer().listen, passages(detect_speech(blocks))):
            heard += hearing.words(RO)
            english += hearing.words(RO, in_english=True) if translates else []
        return "".join(word.text for word in heard), "".join(word.text for word in english)


def by_sentence(work: Callable[[list[str]], list[str]], texts: Sequence[str]) -> list[str]:
    """As `Translator` does."""
    groups = [[text[start:end] for start, end in sentence_spans(text)] for text in texts]
    done = iter(work([sentence for group in groups for sentence in group]))
    return [" ".join(next(done) for _ in group) for group in groups]


def report(label: str, outputs: Sequence[str], references: Sequence[str]) -> float:
    bleu, chrf = (score(outputs, [references]).score for score in (corpus_bleu, corpus_chrf))
    print(f"{label}: BLEU {bleu:.2f}, chrF {chrf:.2f}, n={len(outputs)}", flush=True)
    return chrf


def parse(arguments: list[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["wer", "damage", "text", "cascade", "speech"])
    parser.add_argument("--limit", type=int, help="sentences or clips of each set")
    parser.add_argument("--joined", action="store_true", help="hear the clips as one recording")
    parser.add_argument("--source", choices=["ro", "en"], help="for text, one direction only")
    parser.add_argument("--from-romanian", default=DEFAULT_MODELS[RO][-1])
    parser.add_argument("--from-english", default=DEFAULT_MODELS[EN][-1])
    parser.add_argument("--whisper", default="small")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--cache", type=Path, default=Path("translations.jsonl"))
    return parser.parse_args(arguments)


if __name__ == "__main__":
    study = Study(parse())
    for part in study.options.parts:
        print(f"# {getattr(study, part).__doc__}")
        getattr(study, part)()
