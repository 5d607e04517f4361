#!/usr/bin/env python3
"""Run cases, and optionally the unit tests, and count both in one closing line."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from steps import VERBS, Sandbox, Step, StepError, behaves_as_before, expect

SOURCE = Path(__file__).resolve().parent.parent
FILE_HEADER = re.compile(r"^-- (\S.*) --\n", re.MULTILINE)


def make_environment(scratch: Path) -> dict[str, str]:
    """Shut out the caller's settings, and have sanitizers write their reports into `scratch`."""
    # Within a git hook, GIT_DIR and its kin would aim the cases' git commands at the real checkout.
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("GIT_", "GITHUB_", "GITLAB_"))
    }
    log_path = f"log_path={scratch}/sanitizer"
    return inherited | {
        "PATH": f"{scratch}/bin:/usr/bin:{os.environ['PATH']}",
        "NAMELINT_SOURCE": str(SOURCE),
        "XDG_CACHE_HOME": str(scratch / "cache"),
        "GIT_CONFIG_GLOBAL": str(SOURCE / "tests/gitconfig"),
        "GIT_CONFIG_NOSYSTEM": "1",
        "NO_COLOR": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        "ASAN_OPTIONS": log_path,
        "UBSAN_OPTIONS": f"{log_path}:print_stacktrace=1",
        "G_SLICE": "always-malloc",
        "G_DEBUG": "fatal-criticals",
    }


def read_sanitizer_reports(scratch: Path) -> str:
    """Exit codes would miss what happens in a worker process, or after a unit test's verdict."""
    texts = (path.read_text(errors="replace") for path in sorted(scratch.glob("sanitizer.*")))
    return next((text[:4000] for text in texts if "SUMMARY" in text or "runtime error" in text), "")


def parse_step(line: str) -> Step:
    head, _, argument = line.partition(" ")
    verb, _, exit_codes = head.partition("=")
    expect(verb in VERBS, "there is no such step")
    return Step(verb, frozenset(map(int, (exit_codes or "0").split(","))), argument)


def run_script(script: str, sandbox: Sandbox) -> str:
    """Return the place and cause of the first failure, or nothing."""
    lines = [line for line in script.splitlines() if line.strip() and not line.startswith("#")]
    place = "before the first step"
    try:
        expect(bool(lines), "the case has no steps")
        for line in lines:
            place = line
            step = parse_step(line)
            VERBS[step.verb](sandbox, step)
        place = "after the last step"
        behaves_as_before(sandbox)
    except StepError as error:
        return f"{place}\n{error}"
    except (KeyError, ValueError, OSError) as error:
        return f"{place}\n{error!r}"
    return ""


@dataclass(frozen=True)
class CaseRunner:
    namelint: Path | None
    step_seconds: int

    def run(self, case: Path) -> str:
        """Return why the case fails, or nothing."""
        script, *sections = FILE_HEADER.split(case.read_text(encoding="utf-8"))
        with tempfile.TemporaryDirectory(prefix="namelint-case-") as folder:
            scratch = Path(folder).resolve()
            root = scratch / "project"
            root.mkdir()
            for name, text in zip(sections[::2], sections[1::2], strict=True):
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_text(text.replace("@ROOT@", str(root)), encoding="utf-8")
            (scratch / "bin").mkdir()
            if self.namelint:
                (scratch / "bin/namelint").symlink_to(self.namelint.resolve())
            sandbox = Sandbox(root, make_environment(scratch), self.step_seconds)
            return run_script(script, sandbox) + read_sanitizer_reports(scratch)


def run_cases(runner: CaseRunner, cases: list[Path], job_count: int) -> Counter[str]:
    tally: Counter[str] = Counter()
    with ThreadPoolExecutor(job_count) as pool:
        for case, failure in zip(cases, pool.map(runner.run, cases), strict=True):
            tally["failed" if failure else "passed"] += 1
            if failure:
                print(f"FAIL {os.path.relpath(case)}: {failure.rstrip()}\n", flush=True)
    return tally


def run_unit_tests(program: Path) -> Counter[str]:
    with tempfile.TemporaryDirectory(prefix="namelint-unit-") as folder:
        scratch = Path(folder)
        results = scratch / "results.json"
        command = [str(program.resolve()), f"--json={results}"]
        process = subprocess.run(command, env=make_environment(scratch), check=False)
        totals = json.loads(results.read_text(errors="replace"), strict=False)
        report = read_sanitizer_reports(scratch)
    if report:
        print(f"FAIL {program}: {report}", flush=True)
    has_failed = bool(report) or process.returncode != 0
    return Counter(passed=totals["passed"], failed=max(totals["failed"], int(has_failed)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="case files, or folders of them")
    parser.add_argument("--namelint", type=Path, help="the program to put on the cases' PATH")
    parser.add_argument("--unit-tests", type=Path, help="a Criterion program to run first")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="cases to run at once")
    parser.add_argument("--step-seconds", type=int, default=300, help="when a step counts as hung")
    options = parser.parse_args()

    cases: list[Path] = []
    for path in options.paths:
        found = [path] if path.is_file() else sorted(path.rglob("*.case"))
        if not found:
            parser.error(f"no cases in {path}")
        cases += found

    tally = run_unit_tests(options.unit_tests) if options.unit_tests else Counter()
    tally.update(run_cases(CaseRunner(options.namelint, options.step_seconds), cases, options.jobs))
    print(f"{tally['passed']} passed, {tally['failed']} failed")
    return 1 if tally["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
