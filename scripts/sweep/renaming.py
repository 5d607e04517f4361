"""What it means for two programs to be equal up to their names."""

from __future__ import annotations


class WrongRenameError(Exception):
    """A rename that namelint should have refused, or made otherwise."""


class Renaming:
    """The names of one namespace, before and after. None may split, and no two may merge."""

    def __init__(self, label: str) -> None:
        self.label = label
        self.new_names: dict[str, str] = {}
        self.old_names: dict[str, str] = {}

    def pair(self, old: str, new: str) -> None:
        if (other := self.new_names.setdefault(old, new)) != new:
            raise WrongRenameError(f"in {self.label}, {old} became both {other} and {new}")
        if (other := self.old_names.setdefault(new, old)) != old:
            raise WrongRenameError(f"in {self.label}, both {other} and {old} became {new}")
