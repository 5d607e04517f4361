"""Try random renames on a copy of a tree, and have gcc and CPython judge the accepted ones.

A refused rename must change nothing. An accepted one must keep the assembly and the bytecode up to
the names, and the output of --test. Then a fresh name is renamed back, and any other is undone:
either must restore every byte. Exits 1 if a rename was wrong, and prints its command.
"""

from __future__ import annotations

import argparse
import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from assembly import Assembly
from bytecode import compare_modules
from picks import Pick, Picker
from renaming import WrongRenameError

# What a refusal exits with, and a name that is not found or is ambiguous.
DECLINED = (1, 2)


class Sweep:
    """A scratch copy of a tree under git, which every trial leaves as it was."""

    def __init__(self, tree: Path, copy: Path, namelint: str, test: str | None) -> None:
        shutil.copytree(
            tree, copy, symlinks=True, ignore=shutil.ignore_patterns(".git", ".namelint")
        )
        database = copy / "compile_commands.json"
        if database.exists():
            database.write_text(database.read_text().replace(str(tree), str(copy)))
        self.root = copy
        self.namelint = namelint
        self.test = test
        self.git("init", "--quiet")
        self.git("add", "--all")
        self.assembly = Assembly(copy)
        self.behaviour = self.run_test()

    def git(self, *arguments: str) -> bytes:
        return subprocess.check_output(["git", *arguments], cwd=self.root)

    def paths(self, *which: str) -> list[str]:
        listed = self.git("ls-files", "-z", "--exclude-standard", *which)
        return [os.fsdecode(path) for path in listed.split(b"\0") if path]

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [self.namelint, *arguments]
        return subprocess.run(
            command, cwd=self.root, capture_output=True, errors="replace", check=False
        )

    def run_test(self) -> tuple[int, bytes]:
        if not self.test:
            return 0, b""
        with tempfile.TemporaryDirectory() as scratch:
            folder = shutil.copytree(self.root, f"{scratch}/tree", symlinks=True)
            done = subprocess.run(
                ["bash", "-c", self.test], cwd=folder, capture_output=True, check=False
            )
        return done.returncode, done.stdout

    def judge(self, changed: list[str]) -> None:
        for path in changed:
            if path.endswith(".py") and (self.root / path).exists():
                compare_modules(path, self.git("show", f":{path}"), (self.root / path).read_bytes())
        self.assembly.compare(changed)
        if self.run_test() != self.behaviour:
            raise WrongRenameError("the test gives another result")

    def take_back(self, pick: Pick) -> None:
        # The old name may be refused now, for instance if it hides a builtin.
        if not pick.is_fresh or self.run("rename", pick.new, pick.old).returncode:
            self.run("undo")
        if left := self.paths("--modified", "--others"):
            raise WrongRenameError(f"taking it back left {left[0]} changed")

    def attempt(self, pick: Pick) -> str:
        done = self.run(*pick.arguments())
        changed = self.paths("--modified")
        if done.returncode in DECLINED and not changed:
            return "refused"
        if done.returncode or not changed:
            raise WrongRenameError(f"exit {done.returncode}, {len(changed)} files changed")
        self.judge(changed)
        self.take_back(pick)
        return "right"

    def trial(self, pick: Pick) -> str:
        try:
            return self.attempt(pick)
        except WrongRenameError as error:
            print(f"namelint {shlex.join(pick.arguments())}: {error}", flush=True)
            self.git("checkout", "--quiet", "--", ".")
            self.git("clean", "--quiet", "--force", "-d")
            return "wrong"


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev sweep", description=__doc__)
    parser.add_argument("tree", type=Path, help="C and C++ need its compile_commands.json")
    parser.add_argument("--count", type=int, default=100, help="how many renames to try")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--test", help="a command whose output each rename must keep")
    parser.add_argument("--namelint", default="namelint", help="the program to try")
    options = parser.parse_args()
    namelint = str(Path(shutil.which(options.namelint) or options.namelint).absolute())

    with tempfile.TemporaryDirectory(prefix="namelint-sweep-") as scratch:
        copy = Path(scratch).resolve() / "tree"
        sweep = Sweep(options.tree.resolve(), copy, namelint, options.test)
        picker = Picker(copy, sweep.paths(), random.Random(options.seed))
        counts = Counter(sweep.trial(picker.pick()) for _ in range(options.count))
    outcomes = ", ".join(f"{counts[word]} {word}" for word in ("right", "refused", "wrong"))
    print(f"{options.count} renames: {outcomes}")
    return int(counts["wrong"] > 0)


if __name__ == "__main__":
    sys.exit(main())
