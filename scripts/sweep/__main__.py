"""Try random renames on a copy of a tree, and have gcc and CPython judge the accepted ones.

A refused rename must change nothing. An accepted one is taken back, a fresh name by renaming and
any other by `undo`, which must restore every byte. Then it is made again, and the renames pile up
for a round. Together they must keep the assembly and the bytecode up to the names, and the output
of --test; if they don't, bisection finds the one to blame. A rename that namelint says may change
behaviour is spared the test. Exits 1 if a rename was wrong, and prints its command.
"""

from __future__ import annotations

import argparse
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from judges import Judges
from picks import Pick, Picker
from renaming import WrongRenameError
from tree import Tree

REFUSED = 1
NO_SUCH_SYMBOL = "found no symbol"
AMBIGUOUS = "unrelated symbols"
DATA_WARNING = "this may change behaviour"


class Sweep:
    def __init__(self, tree: Tree, namelint: str, test: str | None) -> None:
        self.tree = tree
        self.namelint = namelint
        self.judges = Judges(tree, test)
        self.counts: Counter[str] = Counter()
        # This round's accepted renames, each with the version that it made.
        self.pile: list[tuple[Pick, str]] = []

    @property
    def version(self) -> str:
        return self.pile[-1][1] if self.pile else self.tree.original

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [self.namelint, *arguments]
        return subprocess.run(
            command, cwd=self.tree.root, capture_output=True, errors="replace", check=False
        )

    def blame(self, pick: Pick, complaint: str) -> None:
        print(f"namelint {shlex.join(pick.arguments())}: {complaint}", flush=True)
        self.counts["wrong"] += 1

    def take_back(self, pick: Pick) -> None:
        # The old name may be refused now, for instance if it hides a builtin.
        if not pick.is_fresh or self.run("rename", pick.new, pick.old).returncode:
            self.run("undo")
        if (version := self.tree.save()) != self.version:
            patch = self.tree.git("diff", "-U0", self.version, version).decode(errors="replace")
            raise WrongRenameError(f"taking it back does not restore the tree:\n{patch[:1000]}")

    def judge_data(self, version: str) -> None:
        compilers = self.judges.compilers
        complaint = self.judges.complaint(compilers, version)
        if complaint and complaint != self.judges.complaint(compilers, self.version):
            raise WrongRenameError(complaint)
        self.counts["data"] += 1

    def attempt(self, pick: Pick) -> None:
        done = self.run(*pick.arguments())
        version = self.tree.save()
        if version == self.version and done.returncode == REFUSED:
            self.counts["refused"] += 1
        elif version == self.version and (
            NO_SUCH_SYMBOL in done.stderr or AMBIGUOUS in done.stderr
        ):
            pass  # The word is not one symbol, so no rename was tried.
        elif version == self.version or done.returncode:
            raise WrongRenameError(f"exit {done.returncode}: {done.stderr.strip()[-200:]}")
        else:
            self.take_back(pick)
            if DATA_WARNING in done.stdout:
                self.judge_data(version)
            else:
                self.pile.append((pick, version))

    def trial(self, pick: Pick) -> None:
        try:
            self.attempt(pick)
        except WrongRenameError as error:
            self.blame(pick, str(error))
        self.tree.restore(self.version)

    def finish_round(self) -> None:
        while self.pile and (found := self.judges.first_wrong([each for _, each in self.pile])):
            position, complaint = found
            culprit, *later = (pick for pick, _ in self.pile[position:])
            self.blame(culprit, complaint)
            del self.pile[position:]
            self.tree.restore(self.version)
            for pick in later:
                self.trial(pick)
        self.counts["right"] += len(self.pile)
        self.pile.clear()
        self.tree.restore(self.version)

    def try_renames(self, picker: Picker, count: int, round_size: int) -> None:
        while (goal := min(self.counts.total() + round_size, count)) > self.counts.total():
            while self.counts.total() + len(self.pile) < goal and (pick := picker.pick()):
                self.trial(pick)
            self.finish_round()


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev sweep", description=__doc__)
    parser.add_argument("tree", type=Path, help="C and C++ need its compile_commands.json")
    parser.add_argument("paths", nargs="*", help="pick names only from these paths in the tree")
    parser.add_argument("--count", type=int, default=100, help="how many renames to try")
    parser.add_argument("--round", type=int, default=100, help="how many to judge together")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--test", help="a command whose output the renames must keep")
    parser.add_argument("--namelint", default="namelint", help="the program to try")
    options = parser.parse_intermixed_args()
    namelint = str(Path(shutil.which(options.namelint) or options.namelint).absolute())

    with tempfile.TemporaryDirectory(prefix="namelint-sweep-") as scratch:
        tree = Tree(options.tree.resolve(), Path(scratch).resolve() / "tree")
        picker = Picker(tree.root, tree.paths(options.paths), random.Random(options.seed))
        if not picker.names:
            parser.error("found no names to pick from")
        sweep = Sweep(tree, namelint, options.test)
        sweep.try_renames(picker, options.count, options.round)
    counts = sweep.counts
    outcomes = ", ".join(f"{counts[word]} {word}" for word in ("right", "data", "refused", "wrong"))
    print(f"{counts.total()} renames: {outcomes}")
    return int(counts["wrong"] > 0)


if __name__ == "__main__":
    sys.exit(main())
