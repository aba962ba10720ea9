"""What a registered architecture returns: a torch network's recipe, which needs no torch."""

from pkgutil import resolve_name
from typing import Any

from spacy_ro_components.extras import needs_extra


class Architecture:
    """`Architecture("package.module:Class", width=96).build(classes=5)` calls that class.

    Loading a pipeline resolves its config, architectures included. Only training calls
    `build`, so only training imports torch.
    """

    def __init__(self, network: str, **options: Any) -> None:
        self.network = network
        self.options = options

    def build(self, **from_data: Any) -> Any:
        with needs_extra("train"):
            network = resolve_name(self.network)
        return network(**self.options, **from_data)
