"""What each step of a case means. cases/README.md describes the format."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

Snapshot = dict[str, bytes]
STATE_FOLDERS = {".git", ".namelint", "__pycache__"}


class StepError(Exception):
    """An expectation did not hold."""


@dataclass(frozen=True)
class Step:
    verb: str
    exit_codes: frozenset[int]
    argument: str


@dataclass(frozen=True)
class Outcome:
    exit_code: int
    stdout: str
    stderr: str

    def __str__(self) -> str:
        return f"exit {self.exit_code}\n{self.stdout[-1500:]}{self.stderr[-1500:]}"


@dataclass
class Sandbox:
    """The folder in which one case runs, and what its steps have seen so far."""

    root: Path
    environment: dict[str, str]
    step_seconds: int
    original: Snapshot | None = None
    last_output: str = ""
    behaviours: dict[str, str] = field(default_factory=dict)

    def shell(self, command: str, folder: Path | None = None) -> Outcome:
        # A session of its own lets a timeout end the command's children too.
        with subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=folder or self.root,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        ) as process:
            try:
                stdout, stderr = process.communicate(timeout=self.step_seconds)
            except subprocess.TimeoutExpired:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                raise StepError(f"still running after {self.step_seconds} seconds") from None
        return Outcome(process.returncode, stdout, stderr)

    def snapshot(self) -> Snapshot:
        paths = (path.relative_to(self.root) for path in self.root.rglob("*") if path.is_file())
        return {
            str(path): (self.root / path).read_bytes()
            for path in paths
            if STATE_FOLDERS.isdisjoint(path.parts)
        }

    def before_first_run(self) -> Snapshot:
        if self.original is None:
            raise StepError("no `run` step comes before this one")
        return self.original

    def observe(self, command: str) -> str:
        """Return what the command prints in a copy, where its products disturb no other step."""
        copy = Path(tempfile.mkdtemp(dir=self.root.parent))
        shutil.copytree(self.root, copy, symlinks=True, dirs_exist_ok=True)
        outcome = self.shell(command, copy)
        expect(outcome.exit_code == 0, f"the program fails: {outcome}")
        return outcome.stdout

    def findings(self) -> list[list[str | None]]:
        """Return the rule, name and suggestion of each finding."""
        outcome = self.shell("namelint check --output-format json")
        expect(outcome.exit_code in {0, 1}, f"check fails: {outcome}")
        found = json.loads(outcome.stdout)
        expect(outcome.exit_code == (1 if found else 0), f"wrong exit code: {outcome}")
        return [[each["rule"], each["name"], each["suggestion"]] for each in found]


def expect(condition: bool, complaint: str) -> None:
    if not condition:
        raise StepError(complaint)


def count_word(word: str, snapshot: Snapshot, paths: list[str]) -> int:
    pattern = re.compile(rb"(?<!\w)%s(?!\w)" % re.escape(word.encode()))
    return sum(len(pattern.findall(snapshot[path])) for path in paths or snapshot)


def behaves(sandbox: Sandbox, step: Step) -> None:
    sandbox.behaviours[step.argument] = sandbox.observe(step.argument)


def behaves_as_before(sandbox: Sandbox) -> None:
    for command, before in sandbox.behaviours.items():
        after = sandbox.observe(command)
        expect(after == before, f"the program printed {before!r}, and now prints {after!r}")


def sh(sandbox: Sandbox, step: Step) -> None:
    outcome = sandbox.shell(step.argument)
    sandbox.last_output = outcome.stdout + outcome.stderr
    expect(outcome.exit_code in step.exit_codes, str(outcome))


def run(sandbox: Sandbox, step: Step) -> None:
    if sandbox.original is None:
        sandbox.original = sandbox.snapshot()
    sh(sandbox, Step("sh", step.exit_codes, f"namelint {step.argument}"))


def says(sandbox: Sandbox, step: Step) -> None:
    output = sandbox.last_output
    expect(step.argument.lower() in output.lower(), f"the output was:\n{output[-1500:]}")


def finds(sandbox: Sandbox, step: Step) -> None:
    wanted = step.argument.split()
    found = sandbox.findings()
    expect(wanted in [each[: len(wanted)] for each in found], f"the findings are {found}")


def quiet(sandbox: Sandbox, step: Step) -> None:
    names = step.argument.split()
    found = [each for each in sandbox.findings() if not names or each[1] in names]
    expect(not found, f"the findings are {found}")


def renamed(sandbox: Sandbox, step: Step) -> None:
    old, new, *paths = step.argument.split()
    now = sandbox.snapshot()
    expect(count_word(old, sandbox.before_first_run(), paths) > 0, f"{old} was never there")
    expect(count_word(old, now, paths) == 0, f"{old} is still there")
    expect(count_word(new, now, paths) > 0, f"{new} is not there")


def kept(sandbox: Sandbox, step: Step) -> None:
    name, *paths = step.argument.split()
    before = count_word(name, sandbox.before_first_run(), paths)
    after = count_word(name, sandbox.snapshot(), paths)
    expect(before == after > 0, f"{name} stood {before} times, and now stands {after} times")


def whole(sandbox: Sandbox, step: Step) -> None:
    name, *paths = step.argument.split()
    if count_word(name, sandbox.snapshot(), paths) > 0:
        kept(sandbox, step)


def has(sandbox: Sandbox, step: Step) -> None:
    path, text = step.argument.split(" ", 1)
    content = sandbox.snapshot()[path]
    expect(text.encode() in content, f"the file holds:\n{content.decode(errors='replace')[:1500]}")


def unchanged(sandbox: Sandbox, step: Step) -> None:
    before, after = sandbox.before_first_run(), sandbox.snapshot()
    paths = step.argument.split() or sorted(before | after)
    changed = [path for path in paths if before.get(path) != after.get(path)]
    expect(not changed, f"these changed: {changed}")


VERBS: dict[str, Callable[[Sandbox, Step], None]] = {
    verb.__name__: verb
    for verb in (behaves, sh, run, says, finds, quiet, renamed, kept, whole, has, unchanged)
}
