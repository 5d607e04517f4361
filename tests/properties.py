#!/usr/bin/env python3
"""Make random C and Python programs whose names clash in every style, and hold namelint to what
must be true of any project. Each seed gives one project; a failure names its seed."""

import argparse
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from steps import StepError, expect

WORDS = ("row", "count", "max", "size", "url", "load", "utf8", "x")
STYLES = ("snake_case", "camelCase", "PascalCase", "UPPER_CASE")
KINDS = ("function", "method", "variable", "parameter", "global", "field")
MODULE_COUNT = 4
RUN = "gcc -w *.c -o ../program && ../program && python3 -B main.py"


def spell(words, style):
    if style in ("snake_case", "UPPER_CASE"):
        return "_".join(words) if style == "snake_case" else "_".join(words).upper()
    pascal = "".join(word.capitalize() for word in words)
    return pascal if style == "PascalCase" else words[0] + pascal[len(words[0]) :]


class Author:
    """Draws from so few words that many names differ only in their style."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.habit = self.chance.choice(STYLES[:2])

    def names(self, count, taken=()):
        names = {}
        while len(names) < count:
            style = self.habit if self.chance.random() < 0.8 else self.chance.choice(STYLES)
            name = spell(self.chance.sample(WORDS, 2), style)
            if name not in taken:
                names[name] = None
        return list(names)

    def formula(self, names):
        return " + ".join(f"{self.chance.randrange(2, 9)} * {name}" for name in names)

    def python_module(self):
        outer, function, other = (self.chance.choice(("", "_")) + name for name in self.names(3))
        first, second, local = self.names(3, (outer, function))
        field, rival, method = self.names(3)
        return (
            f"{outer} = 3\n"
            f"def {function}({first}, {second}=2):\n"
            f"    {local} = {self.formula([first, outer])}\n"
            f"    return (lambda: {self.formula([local, second])})()\n"
            f"class Box:\n"
            f"    def __init__(self):\n"
            f"        self.{field}, self.{rival} = 5, 7\n"
            f"    def {method}(self, {first}):\n"
            f"        return self.{field} * {function}(self.{rival}, {second}={first})\n"
            f"{other} = Box().{method}({first}=4)\n"
            f"print({other}, Box().{field})\n"
        )

    def c_unit(self, entry, entries, fields):
        outer, helper = self.names(2, entries)
        first, local, inner = self.names(3, (outer, helper))
        return (
            f'#include "shared.h"\n'
            f"static int {outer} = 3;\n"
            f"static int {helper}(struct box {first}) {{\n"
            f"    int {local} = {self.formula(f'{first}.{field}' for field in fields)};\n"
            f"    {{ int {inner} = 2; {local} += {self.formula([inner, outer])}; }}\n"
            f"    return {local};\n"
            f"}}\n"
            f"int {entry}(void) {{ return {helper}((struct box){{.{fields[0]} = 1, 2, 3}}); }}\n"
        )

    def configuration(self):
        """Half of the kinds are left to inference."""
        return "".join(
            f"[style.{language}]\n"
            + "".join(
                f'{kind} = "{self.chance.choice(STYLES[:3])}"\n'
                for kind in self.chance.sample(KINDS, len(KINDS) // 2)
            )
            for language in ("c", "python")
        )

    def project(self):
        entries, fields = self.names(MODULE_COUNT), self.names(3)
        prints = "".join(f'printf("%d\\n", {entry}());\n' for entry in entries)
        box = f"struct box {{ int {', '.join(fields)}; }};\n"
        files = {
            "namelint.toml": self.configuration(),
            "shared.h": f"int printf(const char *, ...);\n{box}"
            + "".join(f"int {entry}(void);\n" for entry in entries),
            "main.c": f'#include "shared.h"\nint main(void) {{\n{prints}}}\n',
            "main.py": "".join(f"import part{i}\n" for i in range(MODULE_COUNT)),
        }
        for i, entry in enumerate(entries):
            files[f"part{i}.c"] = self.c_unit(entry, entries, fields)
            files[f"part{i}.py"] = self.python_module()
        return files


def output(root, command):
    done = subprocess.run(
        command, shell=True, cwd=root, capture_output=True, text=True, check=False
    )
    expect(done.returncode in (0, 1), f"`{command}` exits {done.returncode}: {done.stderr}")
    return done.stdout


def contents(root):
    return {path.name: path.read_text() for path in root.iterdir() if path.is_file()}


def expect_one_answer(root, command):
    ways = ("-j 1 --no-cache", "-j 8", "-j 1")
    answers = {output(root, f"namelint {command} {way}") for way in ways}
    expect(len(answers) == 1, f"the cache or -j changes what `{command}` prints")


def hold_to_properties(root):
    original, behaviour = contents(root), output(root, RUN)
    expect(behaviour.count("\n") == 2 * MODULE_COUNT, "the program does not run")
    expect_one_answer(root, "check --select all")
    expect_one_answer(root, "fix --public --diff")

    output(root, "namelint fix --public")
    fixed = contents(root)
    expect(fixed != original, "nothing was fixed")
    expect(output(root, RUN) == behaviour, "`fix` changed what the program prints")
    expect_one_answer(root, "check --select all")
    output(root, "namelint fix --public")
    expect(contents(root) == fixed, "a second `fix` changed more")
    output(root, "namelint undo")
    expect(contents(root) == original, "`undo` did not restore the files")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="+", type=int)
    failure_count = 0
    for seed in parser.parse_args().seeds:
        with tempfile.TemporaryDirectory(prefix="namelint-properties-") as scratch:
            root = Path(scratch, "project")
            root.mkdir()
            for name, text in Author(seed).project().items():
                (root / name).write_text(text)
            try:
                hold_to_properties(root)
            except StepError as error:
                print(f"seed {seed}: {error}")
                failure_count += 1
    return int(failure_count > 0)


if __name__ == "__main__":
    sys.exit(main())
