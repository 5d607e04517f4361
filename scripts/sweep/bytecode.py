"""Compare a module's bytecode before and after a rename.

Variables must pair off in each scope, and a builtin must stay. Attributes, keywords and strings may
differ: only running the program can judge those.
"""

from __future__ import annotations

import builtins
import dis
import inspect
import warnings
from collections.abc import Iterator
from types import CodeType

from renaming import Renaming, WrongRenameError


def instructions(code: CodeType) -> list[dis.Instruction]:
    """Without what depends on the names alone: cells are sorted by name, and `a.b()` is compiled
    another way wherever the module imports something called `a`."""
    skipped = ("EXTENDED_ARG", "MAKE_CELL", "LOAD_CLOSURE", "PUSH_NULL")
    return [
        each._replace(opname="LOAD_ATTR") if each.opname == "LOAD_METHOD" else each
        for each in dis.get_instructions(code)
        if each.opname not in skipped
    ]


def all_instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from all_instructions(constant)


def stored_names(code: CodeType) -> set[str]:
    return {each.argval for each in instructions(code) if each.opname == "STORE_NAME"}


class Comparison:
    def __init__(self, path: str, module: CodeType) -> None:
        self.module = module
        self.globals = Renaming(path)
        everything = list(all_instructions(module))
        bound = stored_names(module) | {e.argval for e in everything if e.opname == "STORE_GLOBAL"}
        has_star = any(each.argval == ("*",) for each in everything)
        self.builtins = set() if has_star else set(dir(builtins)) - bound

    def pair_global(self, old: str, new: str) -> None:
        if old in self.builtins and new != old:
            raise WrongRenameError(f"in {self.globals.label}, the builtin {old} became {new}")
        self.globals.pair(old, new)

    def compare(self, before: CodeType, after: CodeType, cells: dict[str, Renaming]) -> None:
        """`cells` holds the namespace of each variable that an enclosing function shares."""
        own = Renaming(f"{self.globals.label}: {before.co_name}")
        cells = cells | dict.fromkeys(before.co_cellvars, own)
        is_class = before is not self.module and not before.co_flags & inspect.CO_OPTIMIZED
        members = stored_names(before) if is_class else set()
        olds, news = instructions(before), instructions(after)
        if [each.opname for each in olds] != [each.opname for each in news]:
            raise WrongRenameError(f"{own.label} has other instructions")

        for old, new in zip(olds, news, strict=True):
            if isinstance(old.argval, CodeType):
                self.compare(old.argval, new.argval, cells)
            elif old.opcode in dis.hasfree:
                if (old.argval in before.co_cellvars) != (new.argval in after.co_cellvars):
                    raise WrongRenameError(f"in {own.label}, {old.argval} was captured")
                cells.get(old.argval, own).pair(old.argval, new.argval)
            elif old.opcode in dis.haslocal or (is_class and old.opname == "STORE_NAME"):
                own.pair(old.argval, new.argval)
            elif old.opname.endswith("_GLOBAL") or (
                old.opname in ("LOAD_NAME", "STORE_NAME", "DELETE_NAME")
                and old.argval not in members
            ):
                self.pair_global(old.argval, new.argval)


def compile_module(path: str, source: bytes) -> CodeType | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            code: CodeType = compile(source, path, "exec", dont_inherit=True)
        except SyntaxError:
            return None
    return code


def compare_modules(path: str, old_source: bytes, new_source: bytes) -> None:
    before, after = compile_module(path, old_source), compile_module(path, new_source)
    if before and not after:
        raise WrongRenameError(f"{path} no longer compiles")
    if before and after:
        Comparison(path, before).compare(before, after, {})
