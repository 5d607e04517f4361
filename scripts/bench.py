"""Time namelint against ruff, clang-tidy and rope on a copy of a tree, and print a table."""

import argparse
import functools
import itertools
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from timing import BenchError, Contender, race

JOBS = str(len(os.sched_getaffinity(0)))
RUFF = ["ruff", "check", "--isolated", "--select", "N", "--silent"]
CLANG_TIDY_CONFIG = """{
    Checks: "-*,readability-identifier-naming",
    CheckOptions: {
        readability-identifier-naming.FunctionCase: lower_case,
        readability-identifier-naming.VariableCase: lower_case,
        readability-identifier-naming.ParameterCase: lower_case,
        readability-identifier-naming.MemberCase: lower_case
    }
}"""
SMALL_FILE = "def addOne(number):\n    return number + 1\n\n\nprint(addOne(1))\n"
RENAME_ATTEMPTS = 20
FORMATS = ["concise", "json", "sarif", "github", "gitlab", "junit"]

# What a row times: namelint first, then its peer if it has one. Nothing if the tree does not suit.
Row = tuple[str, list[Contender]] | None


@dataclass
class Bench:
    namelint: str
    tree: Path
    scratch: Path
    rename_file_count: int

    def ours(self, *arguments: str, prepare: Callable[[], None] = lambda: None) -> Contender:
        return Contender("namelint", [self.namelint, *arguments], self.tree, prepare)

    def git(self, *arguments: str) -> str:
        command = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", *arguments]
        return subprocess.check_output(command, cwd=self.tree, text=True, errors="surrogateescape")

    def sources(self, *patterns: str) -> list[str]:
        paths = self.git("ls-files", "-z", *patterns).split("\0")[:-1]
        return [path for path in paths if not (self.tree / path).is_symlink()]

    def restore(self) -> None:
        self.git("checkout", "--quiet", ".")
        self.git("clean", "--quiet", "--force")

    def database(self) -> Path | None:
        found = sorted(self.tree.glob("build*/compile_commands.json"))
        return next((p for p in (self.tree / "compile_commands.json", *found) if p.exists()), None)

    def is_python(self) -> bool:
        """Whether ruff has the same work to do as namelint."""
        return bool(self.sources("*.py")) and not self.database()

    def copy_from(self, original: Path) -> None:
        state = shutil.ignore_patterns(".git", ".namelint", ".ruff_cache")
        shutil.copytree(original, self.tree, symlinks=True, ignore=state)
        if database := self.database():
            moved = database.read_text().replace(str(original), str(self.tree))
            database.unlink()  # It may be a link back into the original.
            database.write_text(moved)
        self.git("init", "--quiet")
        self.git("add", "--all")
        self.git("commit", "--quiet", "--no-verify", "--no-gpg-sign", "--message", "bench")


def python_cold(bench: Bench) -> Row:
    if not bench.is_python():
        return None
    peer = Contender("ruff", [*RUFF, "--no-cache"], bench.tree)
    return "Python, no cache", [bench.ours("check", "--no-cache"), peer]


def python_edited(bench: Bench) -> Row:
    if not bench.is_python():
        return None
    paths = sorted((bench.tree / p for p in bench.sources("*.py")), key=lambda p: p.stat().st_size)
    numbers = itertools.count()

    def edit_median_file() -> None:
        with paths[len(paths) // 2].open("a") as source:
            source.write(f"\n\ndef added_{next(numbers)}(row_count):\n    return row_count\n")

    contenders = [
        bench.ours("check", prepare=edit_median_file),
        Contender("ruff", RUFF, bench.tree, edit_median_file),
    ]
    for contender in contenders:
        contender.run()
    return "Python, one file edited, caches warm", contenders


def one_file(bench: Bench) -> Row:
    folder = bench.scratch / "one-file"
    folder.mkdir()
    (folder / "small.py").write_text(SMALL_FILE)
    ours = Contender("namelint", [bench.namelint, "check"], folder)
    return "a project of one small Python file", [ours, Contender("ruff", RUFF, folder)]


def c_cold(bench: Bench) -> Row:
    if not (database := bench.database()):
        return None
    command = ["run-clang-tidy-19", "-quiet", "-j", JOBS, "-p", str(database.parent)]
    peer = Contender("clang-tidy", [*command, "-config", CLANG_TIDY_CONFIG], bench.tree)
    return "C and C++, no cache", [bench.ours("check", "--no-cache"), peer]


def warm(arguments: str, bench: Bench) -> Row:
    ours = bench.ours(*arguments.split())
    ours.run()
    return f"`{arguments}`, nothing changed", [ours]


def restored_cache(bench: Bench) -> Row:
    bench.ours("check").run()
    cache = bench.tree / ".namelint"
    saved = shutil.copytree(cache, bench.scratch / "saved-cache")
    paths = bench.sources()

    def imitate_fresh_clone() -> None:
        for path in paths:
            (bench.tree / path).touch()
        shutil.rmtree(cache)
        shutil.copytree(saved, cache)

    return "every file touched, cache restored", [bench.ours("check", prepare=imitate_fresh_clone)]


def rename_candidates(bench: Bench) -> list[tuple[str, str]]:
    """Return the path and name of functions that are defined once, by how near to the wanted count
    of files mention them."""
    mentions: Counter[str] = Counter()
    definitions: Counter[str] = Counter()
    homes: dict[str, str] = {}
    for path in bench.sources("*.py"):
        text = (bench.tree / path).read_text(errors="replace")
        mentions.update(set(re.findall(r"\w+", text)))
        definitions.update(re.findall(r"\bdef (\w+)", text))
        homes |= dict.fromkeys(re.findall(r"^def (\w+_\w+)\(", text, re.MULTILINE), path)
    names = [name for name in homes if definitions[name] == 1]
    names.sort(key=lambda name: (abs(mentions[name] - bench.rename_file_count), name))
    return [(homes[name], name) for name in names]


def python_rename(bench: Bench) -> Row:
    if not bench.is_python():
        return None
    for path, old in rename_candidates(bench)[:RENAME_ATTEMPTS]:
        new = f"{old}_renamed"
        ours = bench.ours("rename", old, new, "--at", path, "--no-cache", prepare=bench.restore)
        subprocess.run(ours.command, cwd=bench.tree, capture_output=True, check=False)
        if changed := bench.git("diff", "--name-only").splitlines():
            ours.exit_codes = (0,)
            rope = [sys.executable, str(Path(__file__).with_name("rope_rename.py")), path, old, new]
            peer = Contender("rope", rope, bench.tree, bench.restore, exit_codes=(0,))
            return f"rename `{old}` in {len(changed)} files, no cache", [ours, peer]
        print(f"bench: namelint did not rename {old}; trying another", file=sys.stderr)
    raise BenchError("found no function to rename")


def fix_all(bench: Bench) -> Row:
    ours = bench.ours("fix", "--public", "--no-cache", prepare=bench.restore)
    return "`fix --public`, no cache", [ours]


def undo_fix(bench: Bench) -> Row:
    def fix() -> None:
        bench.ours("fix", "--public").run()

    fix()
    if not bench.git("status", "--porcelain"):
        return None
    bench.ours("undo").run()
    return "`undo` of that fix", [bench.ours("undo", prepare=fix)]


ROWS: dict[str, Callable[[Bench], Row]] = {
    "python": python_cold,
    "edited": python_edited,
    "one-file": one_file,
    "c": c_cold,
    "unchanged": functools.partial(warm, "check"),
    **{name: functools.partial(warm, f"check --output-format {name}") for name in FORMATS},
    "conventions": functools.partial(warm, "conventions"),
    "restored": restored_cache,
    "rename": python_rename,
    "fix": fix_all,
    "undo": undo_fix,
}


def describe(contender: Contender) -> str:
    seconds = contender.seconds
    duration = f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"
    return f"{duration}, {contender.peak_kilobytes / 1024:.0f} MB"


def format_row(work: str, ours: Contender, peer: Contender | None = None) -> str:
    versus = f"{peer.label}: {describe(peer)}" if peer else ""
    ratio = f"{peer.seconds / ours.seconds:.2f}x" if peer else ""
    return f"| {work} | {describe(ours)} | {versus} | {ratio} | {len(ours.samples[1:]) or 1} |"


def run_rows(bench: Bench, names: list[str], budget_seconds: float) -> bool:
    """Print the table, and return whether every command succeeded."""
    print(f"Median wall time on {JOBS} cores, and peak memory of the largest process.\n")
    print("| Work | namelint | Peer | Faster by | Rounds |\n| --- | --- | --- | --- | --- |")
    is_complete = True
    for name in names:
        try:
            if row := ROWS[name](bench):
                work, contenders = row
                race(contenders, budget_seconds)
                print(format_row(work, *contenders), flush=True)
        except BenchError as error:
            print(f"bench: row {name}: {error}", file=sys.stderr)
            is_complete = False
        bench.restore()
    return is_complete


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="./dev bench",
        description=__doc__,
        epilog="A tree with a compile_commands.json races clang-tidy; any other, ruff and rope.",
    )
    parser.add_argument("tree", type=Path, help="it is only read")
    parser.add_argument("--namelint", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS), help="default: all")
    parser.add_argument("--seconds", type=float, default=15, help="for each row (default: 15)")
    parser.add_argument(
        "--rename-files", type=int, default=53, help="how many files the rename should touch"
    )
    options = parser.parse_args()
    if not options.tree.is_dir():
        parser.error(f"{options.tree} is not a folder")

    with tempfile.TemporaryDirectory(prefix="namelint-bench-") as folder:
        scratch = Path(folder).resolve()
        bench = Bench(str(options.namelint), scratch / "tree", scratch, options.rename_files)
        bench.copy_from(options.tree.resolve())
        return 0 if run_rows(bench, options.rows, options.seconds) else 1


if __name__ == "__main__":
    sys.exit(main())
