"""Choose renames from the text alone, so that the choice owes nothing to namelint's index."""

from __future__ import annotations

import keyword
import random
import re
from dataclasses import dataclass
from pathlib import Path

C_TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|#\s*(?:include.*|\w+)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(\w+)"""
)
PYTHON_TOKEN = re.compile(r"""#.*|\w*('''|\"""|'|")(?:\\[\s\S]|[^\\])*?\1|(\w+)""")
C_SUFFIXES = (".c", ".h", ".cc", ".cpp", ".hpp")
KEYWORDS = {*keyword.kwlist, "int", "char", "void", "const", "static", "struct"}
# Names that something outside the file is likely to have taken.
TAKEN = ("len", "list", "type", "items", "get", "read", "size", "errno", "index", "assert", "main")
FRESH = "zq_fresh_name"
NEARBY_TOKENS = 40
MAX_DRAWS = 1000


@dataclass(frozen=True)
class Pick:
    old: str
    new: str
    place: str
    is_fresh: bool  # Nothing else has the new name.

    def arguments(self) -> list[str]:
        return ["rename", self.old, self.new, f"--at={self.place}"]


class Picker:
    """Each distinct name of the tree is as likely as another, however often it stands."""

    def __init__(self, root: Path, paths: list[str], chance: random.Random) -> None:
        self.root = root
        self.chance = chance
        self.fresh_count = 0
        self.homes: dict[str, list[str]] = {}
        for path in paths:
            if path.endswith((".py", *C_SUFFIXES)) and not (root / path).is_symlink():
                for name in dict.fromkeys(each[0] for each in self.names_in(path)):
                    self.homes.setdefault(name, []).append(path)
        self.names = list(self.homes)

    def names_in(self, path: str) -> list[re.Match[str]]:
        text = (self.root / path).read_text(encoding="utf-8-sig", errors="replace")
        tokens = (PYTHON_TOKEN if path.endswith(".py") else C_TOKEN).finditer(text)
        return [each for each in tokens if each[0].isidentifier() and each[0] not in KEYWORDS]

    def fresh_name(self, old: str) -> str:
        self.fresh_count += 1
        return old[: len(old) - len(old.lstrip("_"))] + f"{FRESH}{self.fresh_count}"

    def pick(self) -> Pick | None:
        """None if earlier renames have taken nearly all names, or their files, away."""
        for _ in range(MAX_DRAWS):
            old = self.chance.choice(self.names)
            path = self.chance.choice(self.homes[old])
            names = self.names_in(path) if (self.root / path).exists() else []
            positions = [i for i, each in enumerate(names) if each[0] == old]
            if positions:
                return self.pick_new_name(path, names, self.chance.choice(positions))
        return None

    def pick_new_name(self, path: str, names: list[re.Match[str]], position: int) -> Pick:
        old = names[position][0]
        nearby = names[max(position - NEARBY_TOKENS, 0) : position + NEARBY_TOKENS]
        rivals = [each[0] for each in nearby if each[0] != old] or TAKEN
        fresh = self.fresh_name(old)
        new = self.chance.choices(
            [
                fresh,
                self.chance.choice(rivals),
                self.chance.choice(names)[0],
                self.chance.choice(TAKEN),
            ],
            weights=[3, 4, 2, 1],
        )[0]
        text, start = names[position].string, names[position].start()
        line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
        return Pick(old, new, f"{path}:{line}:{column}", new == fresh)
