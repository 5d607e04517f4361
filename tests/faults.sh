#!/usr/bin/env bash
# faults.sh ARGS...: runs `namelint ARGS` here, and then `namelint undo`, with one fault at a time at
# every call that changes the disk. After each, and after recovery, the tree must be as it was before
# or as the command leaves it. CALLS narrows the system calls.
set -euo pipefail
# LeakSanitizer does not work under ptrace.
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
count=0

is_like() {
    diff -r --exclude .namelint . "$scratch/$1" >/dev/null
}

restore() {
    find . -mindepth 1 -delete
    cp -a "$scratch/$1/." .
}

# judge FROM TO FAULT STATUS
judge() {
    [[ $3 != signal=KILL ]] || namelint rename --no-cache no_such_name other 2>/dev/null || true
    is_like "$2" || { (($4)) && is_like "$1"; }
}

# sweep FROM TO ARGS...
sweep() {
    local call fault when status
    for call in ${CALLS:-write fsync syncfs rename fchmod ftruncate}; do
        for fault in error=ENOSPC signal=KILL signal=INT; do
            for ((when = 1; ; when++)); do
                restore "$1"
                status=0
                strace -o "$scratch/trace" -e "trace=$call" -e "inject=$call:$fault:when=$when" \
                    namelint "${@:3}" >/dev/null 2>&1 &
                wait $! 2>/dev/null || status=$?
                grep -qE 'INJECTED|SIGKILL|SIGINT' "$scratch/trace" || break
                judge "$1" "$2" "$fault" "$status" ||
                    { echo "broken by $fault at $call $when of: ${*:3}" >&2 && exit 1; }
                count=$((count + 1))
            done
        done
    done
}

cp -a . "$scratch/before"
namelint "$@" --no-cache
cp -a . "$scratch/after"
sweep before after "$@" --no-cache
sweep after before undo
((count > 0)) && echo "$count faults injected"
