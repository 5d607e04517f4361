"""Times commands in turns, so that a change in the machine's load hits each of them alike."""

import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

MAX_ROUNDS = 50


class BenchError(Exception):
    """A command failed, so its time would mean nothing."""


@dataclass
class Contender:
    label: str
    command: list[str]
    folder: Path
    prepare: Callable[[], None] = lambda: None  # Runs before each turn, and is not timed.
    exit_codes: tuple[int, ...] = (0, 1)  # Linters exit 1 for findings.
    samples: list[float] = field(default_factory=list)
    peak_kilobytes: int = 0

    def run(self, wrapper: tuple[str, ...] = ()) -> float:
        self.prepare()
        with tempfile.TemporaryFile() as errors:
            start = time.perf_counter()
            exit_code = subprocess.call(
                [*wrapper, *self.command], cwd=self.folder, stdout=subprocess.DEVNULL, stderr=errors
            )
            seconds = time.perf_counter() - start
            if exit_code not in self.exit_codes:
                errors.seek(0)
                complaint = errors.read().decode(errors="replace")[-1000:]
                raise BenchError(f"`{shlex.join(self.command)}` exited {exit_code}\n{complaint}")
        return seconds

    def run_for_memory(self) -> float:
        """Use GNU time: a child of this process would inherit Python's own peak."""
        with tempfile.NamedTemporaryFile("r") as usage:
            seconds = self.run(("time", "--quiet", "--format=%M", f"--output={usage.name}"))
            self.peak_kilobytes = int(usage.read())
        return seconds

    @property
    def seconds(self) -> float:
        """The median. The first round is a warm-up, and counts only if it is the only one."""
        return statistics.median(self.samples[1:] or self.samples)


def race(contenders: list[Contender], budget_seconds: float) -> None:
    """Run rounds until the budget is spent, and at least one."""
    deadline = time.monotonic() + budget_seconds
    for contender in contenders:
        contender.samples.append(contender.run_for_memory())
    while time.monotonic() < deadline and len(contenders[0].samples) < MAX_ROUNDS:
        for contender in contenders:
            contender.samples.append(contender.run())
