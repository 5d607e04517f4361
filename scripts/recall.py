"""Measure recall: spoil function names at random in a copy of a project, and count those found.

A name counts as found if the rule reports it, and as restored if the suggestion is the old name.
"""

from __future__ import annotations

import argparse
import json
import random
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

SOURCES = {".c", ".cc", ".cpp", ".h", ".hpp", ".inc", ".py", ".pyi"}
IDENTIFIER = re.compile(r"\w+")
WORD = re.compile(r"[A-Z]+[0-9]*(?![a-z])|[A-Z]?[a-z][a-z0-9]*|[0-9][a-z0-9]*")
ONE_STYLE = re.compile(r"_*([a-z0-9_]+|[A-Za-z0-9]+)_*")
ACRONYMS = (Path(__file__).parent.parent / "data/acronyms.txt").read_text().splitlines()
LAST_WORDS = {line.split()[0]: line.split()[-1] for line in ACRONYMS if " " in line}
# No function is written so, which makes `check` list all that the project named itself.
LIST_ALL = "".join(
    f'[style.{language}]\nfunction.prefix = "absent_"\nmethod.prefix = "absent_"\n'
    for language in ("c", "python")
)

Finding = dict[str, str]
Spoiler = Callable[[str, random.Random], str]


def switch_case(name: str, chance: random.Random) -> str:
    stem = name.strip("_")
    words = [word.lower() for word in WORD.findall(stem)]
    pascal = "".join(word.capitalize() for word in words)
    snake, camel = "_".join(words), words[0] + pascal[len(words[0]) :]
    others = [snake] if "_" not in stem else []
    others += [camel] if "_" in stem or stem[0].isupper() else []
    others += [pascal] if "_" in stem or stem[0].islower() else []
    return name.replace(stem, chance.choice(others))


def insert_word(name: str, offset: int, word: str) -> str:
    is_humped = "_" not in name.strip("_")
    return name[:offset] + (word[0].upper() + word[1:] if is_humped else f"_{word}") + name[offset:]


def double_word(name: str, chance: random.Random) -> str:
    word = chance.choice(list(WORD.finditer(name)))
    return insert_word(name, word.end(), word[0])


def spell_out_acronym(name: str, chance: random.Random) -> str:
    """Follow an acronym with its last word; a name without one stays as it is."""
    acronyms = [word for word in WORD.finditer(name) if word[0].lower() in LAST_WORDS]
    if not acronyms:
        return name
    word = chance.choice(acronyms)
    return insert_word(name, word.end(), LAST_WORDS[word[0].lower()])


SPOILERS: dict[str, Spoiler] = {
    "case-style": switch_case,
    "repeated-word": double_word,
    "acronym-stutter": spell_out_acronym,
}


def check(namelint: str, tree: Path, *options: str) -> list[Finding]:
    command = [namelint, "check", "--output-format", "json", *options]
    done = subprocess.run(command, cwd=tree, capture_output=True, check=False)
    findings: list[Finding] = json.loads(done.stdout)
    return findings


def candidates(namelint: str, tree: Path, with_tests: bool) -> list[str]:
    """Names of several words, in one case style, that have no finding yet."""
    settings = tree / "list-all.toml"
    settings.write_text(LIST_ALL)
    listed = check(namelint, tree, "--config", str(settings), "--select", "affix-style")
    names = {
        each["name"]
        for each in listed
        if each["kind"] in ("function", "method") and (with_tests or "test" not in each["path"])
    }
    names -= {each["name"] for each in check(namelint, tree)}
    styled = (name for name in names if ONE_STYLE.fullmatch(name))
    return sorted(name for name in styled if len(WORD.findall(name)) > 1)


def spoil(tree: Path, changes: dict[str, str]) -> dict[str, str]:
    """Make the changes whose old name is there and whose new one is free, and return those."""
    sources = (path for path in tree.rglob("*") if path.suffix in SOURCES)
    paths = [path for path in sources if path.is_file() and not path.is_symlink()]
    texts = {path: path.read_bytes().decode("latin-1") for path in paths}
    taken = {word for text in texts.values() for word in IDENTIFIER.findall(text)}
    made = {old: new for old, new in changes.items() if old in taken and new not in taken}
    for path, text in texts.items():
        spoiled = IDENTIFIER.sub(lambda word: made.get(word[0], word[0]), text)
        path.write_bytes(spoiled.encode("latin-1"))
    return made


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rule", choices=SPOILERS)
    parser.add_argument("tree", type=Path, help="a project without a compile_commands.json")
    parser.add_argument("--namelint", type=Path, default=Path("build/namelint"))
    parser.add_argument("--percent", type=int, default=5, help="the share of names to spoil")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--with-tests", action="store_true", help="spoil names in tests too")
    args = parser.parse_args()
    namelint, chance = str(args.namelint.resolve()), random.Random(args.seed)

    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(shutil.copytree(args.tree, Path(scratch, "project"), symlinks=True))
        names = candidates(namelint, tree, args.with_tests)
        chosen = chance.sample(names, len(names) * args.percent // 100)
        made = spoil(tree, {name: SPOILERS[args.rule](name, chance) for name in chosen})
        findings = [each for each in check(namelint, tree) if each["rule"] == args.rule]

    found = {each["name"]: each["suggestion"] for each in findings}
    for old, new in sorted(made.items()):
        if found.get(new) != old:
            print(f"{old} as {new}: {found.get(new, 'not found')}")
    found_count = sum(new in found for new in made.values())
    restored_count = sum(found.get(new) == old for old, new in made.items())
    print(f"{len(made)} spoiled, {found_count} found, {restored_count} restored")


if __name__ == "__main__":
    main()
