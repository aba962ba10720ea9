"""A trained model as it is stored: one zip file of JSON, ONNX graphs and arrays, with no pickle."""

import io
import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

WEIGHTS_FILE = "weights.zip"
MAX_BYTES = 2_000_000_000
_HEADER = "header.json"
_SHIPPED = Path(__file__).parents[2] / "ro_pipeline"


class WeightsError(ValueError):
    """Stored weights are missing, damaged or of a format that this release cannot read."""


@contextmanager
def damage_in(origin: str) -> Iterator[None]:
    """Around building a model from what was stored, which can fail in any way if it is damaged."""
    try:
        yield
    except (WeightsError, ImportError, MemoryError):
        raise
    except Exception as error:
        reason = f"it lacks {error}" if isinstance(error, KeyError) else str(error).strip()
        raise WeightsError(f"{origin} is damaged: {reason[:200]}") from error


@dataclass(frozen=True)
class Weights:
    """All that a component needs at run time. `settings` holds JSON values, such as labels."""

    settings: dict[str, Any] = field(default_factory=dict)
    graphs: dict[str, bytes] = field(default_factory=dict)
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    origin: str = field(default="the model", compare=False)  # What errors call it.

    def to_bytes(self, *, kind: str, version: int) -> bytes:
        header = {"kind": kind, "version": version, "settings": self.settings}
        members = {_HEADER: json.dumps(header, ensure_ascii=False).encode()}
        members |= {f"{name}.onnx": graph for name, graph in self.graphs.items()}
        for name, array in self.arrays.items():
            np.save(buffer := io.BytesIO(), array, allow_pickle=False)
            members[f"{name}.npy"] = buffer.getvalue()
        with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
            for name, content in members.items():
                # A bare ZipInfo has a fixed date, so equal weights give equal bytes.
                archive.writestr(zipfile.ZipInfo(name), content)
        return output.getvalue()

    @classmethod
    def from_pipeline(cls, folder: Path | None, *, kind: str, version: int) -> "Weights":
        """Read a component's weights in a pipeline's folder, or else the shipped ones."""
        return cls.from_file((folder or _SHIPPED) / kind / WEIGHTS_FILE, kind=kind, version=version)

    @classmethod
    def from_file(cls, path: Path, *, kind: str, version: int) -> "Weights":
        if not path.is_file():
            raise WeightsError(f"{kind} has no weights: {path} is missing")
        return cls.from_bytes(path.read_bytes(), kind=kind, version=version, origin=str(path))

    @classmethod
    def from_bytes(cls, data: bytes, *, kind: str, version: int, origin: str) -> "Weights":
        """Read weights of the given kind and format version. Errors name `origin`."""
        with damage_in(origin), zipfile.ZipFile(io.BytesIO(data)) as archive:
            header = json.loads(archive.read(_HEADER))
            if header["kind"] != kind:
                raise WeightsError(f"{origin} holds weights for {header['kind']}, not for {kind}")
            if header["version"] != version:
                raise WeightsError(
                    f"{origin} is in version {header['version']} of the {kind} format, "
                    f"but this release reads version {version}"
                )
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise WeightsError(f"{origin} unpacks to over {MAX_BYTES / 1e9:g} GB")
            members = {name: archive.read(name) for name in archive.namelist()}
            arrays = {
                name: np.load(io.BytesIO(content), allow_pickle=False)
                for name, content in _with_suffix(members, ".npy").items()
            }
            return cls({**header["settings"]}, _with_suffix(members, ".onnx"), arrays, origin)


def _with_suffix(members: dict[str, bytes], suffix: str) -> dict[str, bytes]:
    return {n.removesuffix(suffix): data for n, data in members.items() if n.endswith(suffix)}
