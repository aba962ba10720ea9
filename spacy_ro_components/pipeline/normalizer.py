"""ro_normalizer: each token in words, as it is read."""

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_ro_components.linguistics.normalizing.alignment import join_spoken, read_tokens
from spacy_ro_components.linguistics.normalizing.text import Analysis
from spacy_ro_components.pipeline.columns import token_texts
from spacy_ro_components.pipeline.extensions import set_token_values


class Normalizer:
    """Sets `token._.spoken` by rules, which use MSD tags and lemmas where the Doc has them."""

    def __init__(self, *, overwrite: bool = False) -> None:
        self.overwrite = overwrite

    def __call__(self, doc: Doc) -> Doc:
        if not len(doc):
            return doc
        spoken = read_tokens(
            token_texts(doc),
            doc.to_array("SPACY").astype(bool).tolist(),
            lambda index: Analysis(doc[index].tag_, doc[index].lemma_),
        )
        set_token_values(doc, "spoken", spoken, overwrite=self.overwrite)
        return doc


@Language.factory("ro_normalizer", default_config={"overwrite": False}, assigns=["token._.spoken"])
def make_normalizer(nlp: Language, name: str, overwrite: bool) -> Normalizer:
    return Normalizer(overwrite=overwrite)


def spoken_text(doc: Doc | Span) -> str:
    """Return a normalized Doc as it is read, on one line and without stress marks."""
    spoken = [token._.spoken for token in doc]
    if None in spoken:
        raise ValueError('this Doc is not normalized: nlp.add_pipe("ro_normalizer")')
    return join_spoken([t.text for t in doc], [bool(t.whitespace_) for t in doc], spoken)
