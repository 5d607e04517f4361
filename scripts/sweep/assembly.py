"""Compare what gcc makes of each translation unit before and after renames.

Instructions and numbers must be equal. Symbols must pair off within a unit, and those that are
linked across all units; one that no unit defines must stay. Strings may differ, as they hold the
text of assertions and `__func__`; so may their labels, as equal strings share one.
"""

from __future__ import annotations

import json
import os
import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

from renaming import Renaming, WrongRenameError

SYMBOL = re.compile(r"(?<![\w%@.])[A-Za-z_][\w.]*")
LITERAL = re.compile(r"\.LC\d+")
STATEMENT = re.compile(r"^\t(?!\.(?!long|quad|byte|value))(\S+)\t?(.*)", re.MULTILINE)
DEFINED = re.compile(r"^([\w.]+):|^\t\.(?:set|comm|local)\t([\w.]+)", re.MULTILINE)
EXPORTED = re.compile(r"^\t\.(?:globl|weak)\t(\S+)", re.MULTILINE)


@dataclass
class Output:
    skeleton: list[tuple[str, str]]
    symbols: list[str]
    private: set[str]
    exported: set[str]


def read_output(text: str) -> Output:
    statements = STATEMENT.findall(LITERAL.sub(".LC", text))
    exported = EXPORTED.findall(text)
    return Output(
        skeleton=[(verb, SYMBOL.sub("", operands)) for verb, operands in statements],
        symbols=[name for _, operands in statements for name in SYMBOL.findall(operands)]
        + exported,
        private={label or other for label, other in DEFINED.findall(text)} - set(exported),
        exported=set(exported),
    )


class Unit:
    def __init__(self, entry: dict[str, str]) -> None:
        self.name = entry["file"]
        self.folder = entry["directory"]
        self.command = list(entry.get("arguments") or shlex.split(entry["command"]))
        if "-o" in self.command:
            position = self.command.index("-o")
            del self.command[position : position + 2]
        self.inputs = {
            os.path.normpath(Path(self.folder, each)) for each in self.run("-MM").split()
        }
        self.before = self.after = self.compile()
        self.compiled_edits: dict[str, str] = {}

    def run(self, *flags: str) -> str:
        command = [*self.command, *flags, "-o", "-"]
        done = subprocess.run(
            command, cwd=self.folder, capture_output=True, errors="replace", check=False
        )
        if done.returncode:
            errors = [line for line in done.stderr.splitlines() if "error" in line]
            raise WrongRenameError(f"{self.name} does not compile: {errors[:1]}")
        return done.stdout

    def compile(self) -> Output:
        return read_output(self.run("-S", "-O0", "-g0"))

    def update(self, edits: dict[str, str]) -> Output:
        """Compile again only if the edits to its inputs are not those of the last time."""
        own = {path: version for path, version in edits.items() if path in self.inputs}
        if own != self.compiled_edits:
            self.after = self.compile() if own else self.before
            self.compiled_edits = own
        return self.after


class Assembly:
    def __init__(self, root: Path) -> None:
        database = root / "compile_commands.json"
        entries = json.loads(database.read_text()) if database.exists() else []
        self.root = root
        self.units = [Unit(entry) for entry in entries]
        self.exported = {name for unit in self.units for name in unit.before.exported}

    def compare(self, edits: dict[str, str]) -> None:
        edits = {str(self.root / path): version for path, version in edits.items()}
        linked = Renaming("the program")
        for unit in self.units:
            before, after = unit.before, unit.update(edits)
            if before.skeleton != after.skeleton or len(before.symbols) != len(after.symbols):
                raise WrongRenameError(f"{unit.name} compiles to other code")
            own = Renaming(unit.name)
            for old, new in zip(before.symbols, after.symbols, strict=True):
                own.pair(old, new)
                if old in self.exported and old not in before.private:
                    linked.pair(old, new)
                elif old != new and old not in before.private:
                    raise WrongRenameError(f"in {unit.name}, the outside {old} became {new}")
