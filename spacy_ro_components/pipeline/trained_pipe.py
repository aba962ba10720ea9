"""What the trained components share: shipped weights, storage, pickling and the training step."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Optimizer

from spacy_ro_components.files import atomic_output
from spacy_ro_components.models.architecture import Architecture
from spacy_ro_components.models.weights import WEIGHTS_FILE, Weights, WeightsError, damage_in

if TYPE_CHECKING:
    from torch import Tensor

    from spacy_ro_components.models.networks.trainer import Trainer

CHECKPOINT_FILE = "checkpoint.npz"

Runtime = TypeVar("Runtime")


class TrainedPipe(Pipe, Generic[Runtime]):
    """A component that is trained in torch and runs without it.

    Its weights are the last of these that applies: those shipped in `ro_pipeline`, read on
    first use; those given to `from_disk` or `from_bytes`; those of the network in training.
    A subclass writes the four methods that raise NotImplementedError, and an `initialize`
    that ends in `start_training`.
    """

    factory: ClassVar[str]
    format_version: ClassVar[int] = 1
    # A batch ends once it has this many tokens, in a component whose memory grows with it.
    batch_tokens: ClassVar[float] = math.inf

    def __init__(self, name: str, model: Architecture, *, scorer: Callable | None = None) -> None:
        self.name = name
        self.model = model
        self.scorer = scorer
        self._trainer: Trainer | None = None

    def build_runtime(self, weights: Weights) -> Runtime:
        """Make the object that predicts. It becomes `self.runtime`."""
        raise NotImplementedError

    def annotate(self, docs: list[Doc]) -> list[Doc]:
        """Annotate a batch, in which any Doc may be empty."""
        raise NotImplementedError

    def compute_loss(self, network: Any, examples: list[Example]) -> "Tensor":
        raise NotImplementedError

    def export(self, network: Any) -> Weights:
        """Turn the network, as it stands, into run-time weights."""
        raise NotImplementedError

    def read_labels(self) -> Iterable[str]:
        return ()

    @property
    def labels(self) -> tuple[str, ...]:
        try:
            return tuple(self.read_labels())
        except WeightsError:  # spaCy asks for labels before it loads or trains anything.
            return ()

    @cached_property
    def weights(self) -> Weights:
        if self._trainer is not None:
            return self.export(self._trainer.network.eval())
        return Weights.from_pipeline(None, kind=self.factory, version=self.format_version)

    @cached_property
    def runtime(self) -> Runtime:
        with damage_in(self.weights.origin):
            return self.build_runtime(self.weights)

    def __call__(self, doc: Doc) -> Doc:
        return self.annotate([doc])[0]

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in _batches(stream, batch_size, self.batch_tokens):
            try:
                annotated = self.annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from annotated

    @property
    def is_trainable(self) -> bool:
        return True

    def start_training(self, network: Any, *, checkpoint: Path | None = None) -> None:
        """Train this network from now on, from a component's saved folder if one is given."""
        from spacy_ro_components.models.networks.trainer import Trainer

        self._trainer = Trainer(network)
        if checkpoint is not None:
            self._trainer.load(Path(checkpoint) / CHECKPOINT_FILE)
        self._forget_weights()

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        if self._trainer is None:
            raise ValueError(
                f"{self.name} holds weights for prediction only: "
                "initialize it to train a new model, or list it in frozen_components"
            )
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        network, batch = self._trainer.network, [eg for eg in examples if len(eg.reference)]
        if batch:
            losses[self.name] += self._trainer.backpropagate(
                lambda: self.compute_loss(network, batch), dropout=drop
            )
        if sgd is not None:
            self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        if self._trainer is not None:
            self._trainer.step(sgd)
            self._forget_weights()

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.weights.to_bytes(kind=self.factory, version=self.format_version)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        origin = f"the data given to {self.name}"
        return self._adopt(
            Weights.from_bytes(data, kind=self.factory, version=self.format_version, origin=origin)
        )

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        folder = Path(path)
        folder.mkdir(parents=True, exist_ok=True)
        with atomic_output(folder / WEIGHTS_FILE) as draft:
            draft.write_bytes(self.to_bytes())
        if self._trainer is not None:
            self._trainer.save(folder / CHECKPOINT_FILE)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self._adopt(self._read(Path(path)))

    def __reduce__(self) -> tuple[Any, ...]:
        # ONNX Runtime's sessions cannot be pickled; the copy builds its own.
        state = vars(self) | {"weights": self.weights, "_trainer": None}
        state.pop("runtime", None)
        return _blank, (type(self),), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    def _read(self, folder: Path) -> Weights:
        return Weights.from_file(
            folder / WEIGHTS_FILE, kind=self.factory, version=self.format_version
        )

    def _adopt(self, weights: Weights) -> Self:
        with damage_in(weights.origin):
            self.runtime = self.build_runtime(weights)
        self.weights = weights
        self._trainer = None
        return self

    def _forget_weights(self) -> None:
        vars(self).pop("weights", None)
        vars(self).pop("runtime", None)


def _batches(stream: Iterable[Doc], most_docs: int, most_tokens: float) -> Iterator[list[Doc]]:
    docs, tokens = [], 0
    for doc in stream:
        docs.append(doc)
        if (tokens := tokens + len(doc)) >= most_tokens or len(docs) >= most_docs:
            yield docs
            docs, tokens = [], 0
    if docs:
        yield docs


def _blank(cls: type[Pipe]) -> Pipe:
    return cls.__new__(cls)
