"""ro_normalizer: each token in words, as it is read."""

from itertools import repeat

from spacy.attrs import IDX, ORTH, SPACY
from spacy.language import Language
from spacy.tokens import Doc

from spacy_ro_components.linguistics.normalizing.alignment import join_spoken, read_tokens
from spacy_ro_components.linguistics.normalizing.text import Analysis
from spacy_ro_components.pipeline import extensions  # noqa: F401


class Normalizer:
    """Sets `token._.spoken` by rules, which use MSD tags and lemmas where the Doc has them."""

    def __init__(self, *, overwrite: bool = False) -> None:
        self.overwrite = overwrite

    def __call__(self, doc: Doc) -> Doc:
        if not len(doc):
            return doc
        orths, spaces, offsets = doc.to_array([ORTH, SPACY, IDX]).T.tolist()
        spoken = read_tokens(
            list(map(doc.vocab.strings.__getitem__, orths)),
            spaces,
            lambda index: Analysis(doc[index].tag_, doc[index].lemma_),
        )
        # The keys of `token._`, which would itself cost more than all the rules.
        keys = zip(repeat("._."), repeat("spoken"), offsets, repeat(None))
        readings = dict(zip(keys, spoken, strict=True))
        if not self.overwrite:
            for key in readings.keys() & doc.user_data.keys():
                if doc.user_data[key] is not None:
                    del readings[key]
        doc.user_data.update(readings)
        return doc


@Language.factory("ro_normalizer", default_config={"overwrite": False}, assigns=["token._.spoken"])
def make_normalizer(nlp: Language, name: str, overwrite: bool) -> Normalizer:
    return Normalizer(overwrite=overwrite)


def spoken_text(doc: Doc) -> str:
    """Return a normalized Doc as it is read, on one line and without stress marks."""
    spoken = [token._.spoken for token in doc]
    if None in spoken:
        raise ValueError('this Doc is not normalized: nlp.add_pipe("ro_normalizer")')
    return join_spoken([t.text for t in doc], [bool(t.whitespace_) for t in doc], spoken)
