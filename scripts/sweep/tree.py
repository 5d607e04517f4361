"""A scratch copy of a project, whose versions git keeps."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path


class Tree:
    def __init__(self, source: Path, root: Path) -> None:
        shutil.copytree(
            source, root, symlinks=True, ignore=shutil.ignore_patterns(".git", ".namelint")
        )
        database = root / "compile_commands.json"
        if database.exists():
            database.write_text(database.read_text().replace(str(source), str(root)))
        self.root = root
        self.git("init", "--quiet")
        self.git("config", "core.looseCompression", "0")
        self.original = self.save()

    def git(self, *arguments: str) -> bytes:
        return subprocess.check_output(["git", *arguments], cwd=self.root)

    def words(self, command: str, *arguments: str) -> list[str]:
        return os.fsdecode(self.git(command, "-z", *arguments)).split("\0")[:-1]

    def paths(self, folders: list[str]) -> list[str]:
        return self.words("ls-files", "--", *folders)

    def save(self) -> str:
        """Name the present version. Two names are equal if every byte and mode is."""
        self.git("add", "--all")
        return self.git("write-tree").decode().strip()

    def restore(self, version: str) -> None:
        self.git("read-tree", "--reset", "-u", version)

    def edits(self, version: str) -> dict[str, str]:
        """The files that differ from the original, each with a name for its content."""
        fields = self.words("diff-tree", "-r", "--diff-filter=M", self.original, version)
        return dict(zip(fields[1::2], fields[::2], strict=True))

    def original_bytes(self, path: str) -> bytes:
        return self.git("show", f"{self.original}:{path}")
