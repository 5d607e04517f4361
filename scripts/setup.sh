# shellcheck shell=bash
# Sourced by ./dev: what each job needs, and how to install whatever is missing.
# shellcheck disable=SC2034 # ./dev reads the lists.

build_packages=(
    gcc g++ cmake ninja-build pkgconf git
    libglib2.0-dev libsqlite3-dev libxxhash-dev libjansson-dev libyaml-dev libtomlplusplus-dev
    libclang-19-dev libclang1-19 libclang-common-19-dev
)
# npm fetches tree-sitter. Debian's package conflicts with other builds of Node.js, which bring theirs.
command -v npm >/dev/null || build_packages+=(npm)
test_packages=(
    libcriterion-dev make patch strace clang-format pre-commit
    python3 python3-dev python3-cffi python3-pytest pybind11-dev cython3
)
lint_packages=(clang-format-19 clang-tidy-19 libcriterion-dev mypy shellcheck)
deb_packages=(dpkg-dev file)
bench_packages=(clang-tidy-19 python3 python3-dev python3-rope time)

# Debian 12 lacks these, so they come from conda-forge.
ruff_tools=(ruff=0.16.9)
action_tools=(actionlint=1.7.12)
wheel_tools=(python=3.11 pip scikit-build-core=1.1.1)

die() {
    echo "dev: $*" >&2
    exit 2
}

apt_get() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    ((EUID == 0)) || command=(sudo "${command[@]}")
    "${command[@]}" "$@" >/dev/null # Errors still show, on stderr.
}

# need_packages NAME...: installs those Debian packages that are missing. Other systems name theirs
# differently, so there the job goes ahead, and the list is shown if it fails.
need_packages() {
    local name installed missing=()
    if [[ ! -e /etc/debian_version ]]; then
        unchecked_packages+=("$@")
        trap name_unchecked_packages EXIT
        return
    fi
    installed=$(dpkg-query --show --showformat '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
    for name; do
        [[ $'\n'$installed == *$'\n'"$name installed"* ]] || missing+=("$name")
    done
    ((${#missing[@]})) || return 0
    echo "dev: installing ${missing[*]}" >&2
    apt_get update || true # One unreachable source must not stop what the others can serve.
    apt_get install --yes --no-install-recommends "${missing[@]}" ||
        die "could not install these packages: ${missing[*]}"
}

name_unchecked_packages() {
    (($? == 0)) ||
        echo "dev: this needs your system's counterparts of Debian's ${unchecked_packages[*]}" >&2
}

# need_tools FOLDER SPEC...: keeps those conda-forge packages in FOLDER.
need_tools() {
    local folder=$1
    shift
    [[ -e $folder/specs && $(<"$folder/specs") == "$*" ]] && return
    command -v micromamba >/dev/null ||
        die "install micromamba first: it fetches $* from conda-forge"
    echo "dev: installing $*" >&2
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@" >&2
    echo "$*" >"$folder/specs"
}
