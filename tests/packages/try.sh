#!/usr/bin/env bash
# try.sh PROGRAM: an installed namelint must check, fix and rename in a copy of the mixed example.
set -euo pipefail

namelint=$(realpath "$1")
cp -r "$NAMELINT_SOURCE/examples/sensors" .
cd sensors

report() {
    local flags
    read -ra flags < <(python3-config --includes)
    gcc -shared -fPIC "${flags[@]}" sensors.c -o sensors.so
    python3 report.py
}

before=$(report)
findings=$("$namelint" check) || (($? == 1))
[[ $findings == *highDegrees* && $findings == *format_row_internal* ]]
"$namelint" fix --public
"$namelint" rename to_celsius to_degrees
"$namelint" check
grep -q '"to_degrees"' sensors.c
grep -q sensors.to_degrees report.py
[[ $(report) == "$before" ]]
