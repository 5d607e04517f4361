"""The peer in the rename benchmark. Usage: rope_rename.py FILE OLD NEW, in the project's root."""

import sys

from rope.base.project import Project
from rope.refactor.rename import Rename


def main(path: str, old: str, new: str) -> None:
    project = Project(".", ropefolder=None, ignore_syntax_errors=True)
    resource = project.get_resource(path)
    offset = ("\n" + resource.read()).index(f"\ndef {old}(") + len("def ")
    project.do(Rename(project, resource, offset).get_changes(new))


if __name__ == "__main__":
    main(*sys.argv[1:])
