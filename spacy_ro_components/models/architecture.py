"""What a registered architecture returns: a torch network's recipe, which needs no torch."""

from pkgutil import resolve_name
from typing import Any


class Architecture:
    """`Architecture("package.module:Class", width=96).build(classes=5)` calls that class.

    Loading a pipeline resolves its config, architectures included. Only training calls
    `build`, so only training imports torch.
    """

    def __init__(self, network: str, **options: Any) -> None:
        self.network = network
        self.options = options

    def build(self, **from_data: Any) -> Any:
        try:
            network = resolve_name(self.network)
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError(
                f"training needs {error.name}: pip install 'ro-pipeline[train]'", name=error.name
            ) from error
        return network(**self.options, **from_data)
