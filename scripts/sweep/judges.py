"""Ask CPython, gcc and the project's tests whether a version is still the original program."""

from __future__ import annotations

import difflib
import shutil
import subprocess
import tempfile
from collections.abc import Callable

from assembly import Assembly
from bytecode import compare_modules
from renaming import WrongRenameError
from tree import Tree

# It is given the tree's edits, and raises WrongRenameError.
Judge = Callable[[dict[str, str]], None]


class Judges:
    def __init__(self, tree: Tree, test: str | None) -> None:
        self.tree = tree
        self.test = test
        self.approved: set[tuple[str, str]] = set()
        self.compilers: list[Judge] = [self.compare_bytecode, Assembly(tree.root).compare]
        self.everyone = [*self.compilers, self.compare_test]
        self.behaviour = self.run_test()

    def compare_bytecode(self, edits: dict[str, str]) -> None:
        for path, content in edits.items():
            if path.endswith(".py") and (path, content) not in self.approved:
                edited = (self.tree.root / path).read_bytes()
                compare_modules(path, self.tree.original_bytes(path), edited)
                self.approved.add((path, content))

    def run_test(self) -> list[str]:
        if not self.test:
            return []
        with tempfile.TemporaryDirectory() as scratch:
            state = shutil.ignore_patterns(".git", ".namelint")
            folder = shutil.copytree(self.tree.root, f"{scratch}/tree", symlinks=True, ignore=state)
            command = ["bash", "-c", self.test]
            done = subprocess.run(
                command, cwd=folder, capture_output=True, errors="replace", check=False
            )
        return [*done.stdout.splitlines(), f"exit {done.returncode}"]

    def compare_test(self, edits: dict[str, str]) -> None:
        if edits and (behaviour := self.run_test()) != self.behaviour:
            news = [line for line in difflib.ndiff(self.behaviour, behaviour) if line[0] in "+-"]
            raise WrongRenameError("\n    ".join(["the test prints something else", *news[:8]]))

    def complaint(self, judges: list[Judge], version: str) -> str | None:
        self.tree.restore(version)
        edits = self.tree.edits(version)
        try:
            for judge in judges:
                judge(edits)
        except WrongRenameError as error:
            return str(error)
        return None

    def first_wrong(self, versions: list[str]) -> tuple[int, str] | None:
        """If the last version is wrong, bisect: a wrong one that follows a right one, and why."""
        for judge in self.everyone:
            if complaint := self.complaint([judge], versions[-1]):
                right, wrong = -1, len(versions) - 1
                while wrong - right > 1:
                    middle = (right + wrong) // 2
                    if found := self.complaint([judge], versions[middle]):
                        wrong, complaint = middle, found
                    else:
                        right = middle
                return wrong, complaint
        return None
