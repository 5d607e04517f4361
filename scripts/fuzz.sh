#!/usr/bin/env bash
# fuzz.sh FOLDER [SECONDS [TARGET...]]: runs FOLDER/fuzz on each target, starting from the cases.
# What it learns stays in FOLDER/corpus, and an input that breaks a reader is left in FOLDER.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
cd "$1"
seconds=${2:-60}
shift $(($# < 2 ? $# : 2))
(($#)) || set -- python cython cdef comments facts journal baseline

# seed TARGET PATTERN: copies out the cases' files whose names match.
seed() {
    awk -v folder="corpus/$1" -v pattern="$2" '
        FNR == 1 || /^-- .* --$/ { close(out); out = "" }
        /^-- .* --$/ { if ($2 ~ pattern) out = folder "/seed-" ++count; next }
        out { print > out }' "$root"/tests/cases/*/*.case
}

# Copies out what the cache holds for the examples.
seed_facts() {
    rm -rf examples && cp -r "$root/examples" . && git init --quiet examples
    (cd examples && "$root/build/namelint" check >/dev/null 2>&1) || true
    python3 -c '
import pathlib, sqlite3
rows = sqlite3.connect("examples/.namelint/cache.sqlite").execute("SELECT rowid, facts FROM entries")
for number, facts in rows:
    pathlib.Path(f"corpus/facts/seed-{number}").write_bytes(facts)'
}

for target; do
    mkdir -p "corpus/$target"
    case $target in
    python) seed python '[.]pyi?$' ;;
    cython) seed cython '[.]p(yx|xd)$' ;;
    cdef) seed cdef '[.]h$' ;;
    comments) seed comments '[.](c|cpp)$' ;;
    facts) seed_facts ;;
    journal) tail -c +28 "$root/tests/unit/rename/journal-1.bin" >corpus/journal/seed ;;
    baseline) echo '{"version": 1, "findings": {"a": {"b": ["c"]}}}' >corpus/baseline/seed ;;
    esac
    NL_FUZZ_TARGET=$target ./fuzz "corpus/$target" -max_total_time="$seconds" -max_len=4096 \
        -timeout=20 >"$target.log" 2>&1 || { tail -n 60 "$target.log" && exit 1; }
    echo "$target: $(tail -n 1 "$target.log")"
done
