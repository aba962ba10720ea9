"""The tables of time for each feature and interface, and of growth with the input."""

import json
import statistics
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed.calls import time_each
from benchmarks.speed.features import Feature, Tool
from benchmarks.speed.inputs import Corpora
from benchmarks.speed.peers import text
from benchmarks.speed.processes import RunError, run, run_command
from benchmarks.speed.servers import serving

TIMES = "feature", "through", "small", "large", "MB", "peer", "its small", "its large", "its MB"
GROWTH = "feature", "input", "CPU s", "MB", "at ten times: CPU s", "MB"

_SMALL_INPUTS = 15


@dataclass(frozen=True)
class Timing:
    small: float
    large: float
    megabytes: float | None = None


def times(features: list[Feature], corpora: Corpora, repeats: int) -> Iterator[list[str]]:
    for feature in features:
        label = f"{feature.name}: {feature.small:,} and {feature.large:,} {feature.unit}"
        for through, (attribute, measure) in _INTERFACES.items():
            tools = [t for t in (feature.ours, feature.peer) if t and getattr(t, attribute)]
            if feature.ours not in tools:
                continue
            try:
                with tempfile.TemporaryDirectory() as folder:
                    files = [
                        _write_inputs(feature, t, corpora, Path(folder, t.name)) for t in tools
                    ]
                    # In turns, so that a change in the machine's speed falls on both.
                    rounds = [
                        list(map(measure, tools, files))
                        for _ in range(1 if feature.is_slow else repeats)
                    ]
            except RunError as error:
                print(f"{feature.name} through {through}: {error}", file=sys.stderr)
                continue
            ours, *peer = map(_median, zip(*rounds, strict=True))
            yield [label, through, *_cells(ours), *(_beside(tools[1], *peer, ours) if peer else [])]
            label = ""


def growth(features: list[Feature], corpora: Corpora) -> Iterator[list[str]]:
    for feature in features:
        if feature.ours.command is None:
            continue
        usual = max(feature.small, feature.large // 10) if feature.is_slow else feature.large
        row = [feature.name, f"{usual:,} {feature.unit}"]
        try:
            for count in usual, 10 * usual:
                with tempfile.TemporaryDirectory() as folder:
                    feature.ours.write(
                        corpora, range(count), path := Path(folder, f"in{feature.suffix}")
                    )
                    used = run_command(feature.ours.command, path)
                row += [f"{used.cpu_seconds:.1f}", f"{used.megabytes:,.0f}"]
        except RunError as error:
            print(f"{feature.name}: {error}", file=sys.stderr)
        else:
            yield row


def _write_inputs(feature: Feature, tool: Tool, corpora: Corpora, folder: Path) -> list[Path]:
    """One to warm up on, some small ones, and the large one. They share no item."""
    count = 2 if feature.is_slow or feature.small > 1 else 1 + _SMALL_INPUTS
    ranges = [range(n * feature.small, (n + 1) * feature.small) for n in range(count)]
    ranges.append(range(ranges[-1].stop, ranges[-1].stop + feature.large))
    folder.mkdir()
    paths = [folder / f"{number}{feature.suffix}" for number in range(len(ranges))]
    for items, path in zip(ranges, paths, strict=True):
        tool.write(corpora, items, path)
    return paths


def _in_python(tool: Tool, files: list[Path]) -> Timing:
    used = run(["python", "-m", "benchmarks.speed.calls", str(tool.python), *map(str, files)])
    _, *small, large = json.loads(used.output.splitlines()[-1])
    return Timing(statistics.median(small), large, used.megabytes)


def _by_command(tool: Tool, files: list[Path]) -> Timing:
    small, large = (run_command(str(tool.command), file) for file in (files[1], files[-1]))
    return Timing(small.seconds, large.seconds, large.megabytes)


def _by_server(tool: Tool, files: list[Path]) -> Timing:
    with serving(str(tool.server)) as server:
        _, *small, large = time_each(lambda path: server.ask(text(path)), files)
    return Timing(statistics.median(small), large)


_INTERFACES = {
    "Python": ("python", _in_python),
    "command": ("command", _by_command),
    "server": ("server", _by_server),
}


def _median(timings: tuple[Timing, ...]) -> Timing:
    small = statistics.median(timing.small for timing in timings)
    return Timing(small, statistics.median(t.large for t in timings), timings[0].megabytes)


def _cells(timing: Timing) -> list[str]:
    memory = "" if timing.megabytes is None else f"{timing.megabytes:,.0f}"
    return [_duration(timing.small), _duration(timing.large), memory]


def _beside(peer: Tool, theirs: Timing, ours: Timing) -> list[str]:
    small, large, memory = _cells(theirs)
    ratios = theirs.small / ours.small, theirs.large / ours.large
    return [peer.name, f"{small} ({ratios[0]:.2g}×)", f"{large} ({ratios[1]:.2g}×)", memory]


def _duration(seconds: float) -> str:
    return f"{1000 * seconds:.2g} ms" if seconds < 0.0995 else f"{seconds:.{1 + (seconds < 10)}f} s"
