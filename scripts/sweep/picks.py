"""Choose renames from the text alone, so that the choice owes nothing to namelint's index."""

from __future__ import annotations

import keyword
import random
import re
from dataclasses import dataclass
from pathlib import Path

C_TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|#\s*include.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(\w+)"""
)
PYTHON_TOKEN = re.compile(r"""#.*|\w*('''|\"""|'|")(?:\\[\s\S]|[\s\S])*?\1|(\w+)""")
C_SUFFIXES = (".c", ".h", ".cc", ".cpp", ".hpp")
KEYWORDS = {*keyword.kwlist, "int", "char", "void", "const", "static", "struct", "define", "endif"}
# Names that something outside the file is likely to have taken.
TAKEN = ("len", "list", "type", "items", "get", "read", "size", "errno", "index", "assert", "main")
FRESH = "zq_fresh_name"
NEARBY_TOKENS = 40


@dataclass(frozen=True)
class Pick:
    old: str
    new: str
    place: str

    @property
    def is_fresh(self) -> bool:
        return FRESH in self.new

    def arguments(self) -> list[str]:
        return ["rename", self.old, self.new, f"--at={self.place}"]


class Picker:
    def __init__(self, root: Path, paths: list[str], chance: random.Random) -> None:
        self.root = root
        self.chance = chance
        self.paths = [path for path in paths if path.endswith((".py", *C_SUFFIXES))]
        self.sizes = [(root / path).lstat().st_size for path in self.paths]

    def pick(self) -> Pick:
        names: list[re.Match[str]] = []
        while not names:
            (path,) = self.chance.choices(self.paths, self.sizes)
            text = (self.root / path).read_text(encoding="utf-8-sig", errors="replace")
            tokens = (PYTHON_TOKEN if path.endswith(".py") else C_TOKEN).finditer(text)
            names = [each for each in tokens if each[0].isidentifier() and each[0] not in KEYWORDS]

        # Each distinct name is as likely as another, however often it stands.
        old = self.chance.choice(sorted({each[0] for each in names}))
        position = self.chance.choice([i for i, each in enumerate(names) if each[0] == old])
        nearby = names[max(position - NEARBY_TOKENS, 0) : position + NEARBY_TOKENS]
        underscores = old[: len(old) - len(old.lstrip("_"))]
        new = self.chance.choices(
            [
                underscores + FRESH,
                self.chance.choice(nearby)[0],
                self.chance.choice(names)[0],
                self.chance.choice(TAKEN),
            ],
            weights=[3, 4, 2, 1],
        )[0]
        start = names[position].start()
        line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
        return Pick(old, new, f"{path}:{line}:{column}")
