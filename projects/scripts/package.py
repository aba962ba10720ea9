"""Make output/pipeline into a wheel."""

from pathlib import Path
from tempfile import TemporaryDirectory

from spacy.cli.package import package as lay_out_package

from scripts.layout import PACKAGES, PIPELINE, SAMPLE_NOTICE, is_sample, replacing, require
from spacy_ro_components.extras import needs_extra
from spacy_ro_components.training.commands import run_commands


def package() -> None:
    """Write the wheel to output/packages, and say what it was trained on."""
    build_wheel(PIPELINE, PACKAGES, require(PIPELINE, "the step assemble"), extra="train")


def build_wheel(pipeline: Path, packages: Path, source: str, *, extra: str) -> None:
    with needs_extra(extra):
        from build import ProjectBuilder
        from pyproject_hooks import quiet_subprocess_runner
    with replacing(packages) as draft, TemporaryDirectory(dir=draft) as scratch:
        # spaCy's own build downloads setuptools, and so fails with no network.
        lay_out_package(pipeline, Path(scratch), create_sdist=False)
        (folder,) = Path(scratch).iterdir()
        wheel = ProjectBuilder(folder, runner=quiet_subprocess_runner).build("wheel", draft)
    print(f"Wrote {packages / Path(wheel).name}")
    print(SAMPLE_NOTICE if is_sample(source) else f"It was trained on {source}.")


if __name__ == "__main__":
    run_commands(package)
