#!/usr/bin/env bash
# Makes the working directory a repository that runs the `namelint-system` hook on each commit.
# With --commit, its files are committed first, unchecked.
set -euo pipefail

hooks=$(realpath ../hooks)
git init -q "$hooks"
cp "$NAMELINT_SOURCE/.pre-commit-hooks.yaml" "$hooks"
git -C "$hooks" add -A
git -C "$hooks" commit -qm hooks

git init -q
cat >.pre-commit-config.yaml <<END
repos:
  - repo: $hooks
    rev: $(git -C "$hooks" rev-parse HEAD)
    hooks:
      - id: namelint-system
END
git add -A
[[ ${1:-} != --commit ]] || git commit -qm start
pre-commit install
