"""The registered architectures of ro_domain."""

from spacy.util import registry

from spacy_ro_components.models.architecture import Architecture
from spacy_ro_components.models.domains.arn import Similarity, Space, Variant, Weighting

_DOMAINS = "spacy_ro_components.models.domains"


@registry.architectures("ro.LinearDomains.v1")
def linear_domains(bits: int = 17, rate: float = 0.3) -> Architecture:
    return Architecture(f"{_DOMAINS}.linear:LinearLearner", bits=bits, rate=rate)


@registry.architectures("ro.RelationalNetwork.v1")
def relational_network(
    space: Space = Variant.space,
    weighting: Weighting = Variant.weighting,
    cooccurrences: bool = Variant.cooccurrences,
    similarity: Similarity = Variant.similarity,
) -> Architecture:
    variant = Variant(space, weighting, cooccurrences, similarity)
    return Architecture(f"{_DOMAINS}.arn:ARNLearner", variant=variant)
