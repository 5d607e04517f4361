#!/usr/bin/env bash
# The shell steps of action.yml, kept here so that they are linted and tested.
set -euo pipefail

root=$(realpath "$(dirname "$0")/..")

# A package serves for as long as namelint's sources and the runner's system stay the same.
step_identify() {
    local id
    cd "$root"
    id=$({
        uname -m
        find /etc/os-release CMakeLists.txt cmake data queries src ! -type d -print0 |
            sort -z | xargs -0 sha256sum
    } | sha256sum)
    echo "id=${id:0:16}" >>"$GITHUB_OUTPUT"
}

step_install() {
    local folder=$RUNNER_TEMP/namelint-package
    # shellcheck source=scripts/setup.sh
    source "$root/scripts/setup.sh"
    if [[ ! -d $folder ]]; then
        "$root/dev" package deb
        mkdir "$folder"
        cp "$root"/dist/*.deb "$folder"
    fi
    apt_get update || true
    apt_get install --yes --install-recommends "$folder"/*.deb
}

step_check() {
    local arguments
    read -rd '' -a arguments <<<"$ARGS" || true # Reading to the end counts as a failure.
    [[ -z $OUTPUT_FILE ]] || exec >"$OUTPUT_FILE"
    namelint check --output-format="$OUTPUT_FORMAT" ${SINCE:+"--since=$SINCE"} "${arguments[@]}"
}

"step_$1"
