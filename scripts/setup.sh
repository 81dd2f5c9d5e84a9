#!/bin/sh
# `make setup`: installs what is missing, with the system's package manager where there is a way to
# be root, and otherwise from PyPI or conda-forge into .deps/. SETUP=system or SETUP=conda allows only
# that way. It fails only if something that measuring needs cannot be had.

set -u
cd "$(dirname "$0")/.." || exit 1
PATH=$PATH:$PWD/.deps/main/bin:$PWD/.deps/lint/bin:$PWD/.deps/python/bin

# The linters' verdicts change between releases, so they are pinned where that is possible.
# Conda's gnuplot links to libGL, which a server lacks, and its clang-tidy needs the compiler's headers.
PACKAGES='
need          apt-get         dnf                zypper          pacman      pip          conda
cc            build-essential gcc                gcc             gcc         -            c-compiler,binutils
hwloc         libhwloc-dev    hwloc-devel        hwloc-devel     hwloc       -            libhwloc
gnuplot       gnuplot-nox     gnuplot-minimal    gnuplot         gnuplot     -            gnuplot>=5.4,libgl
cmocka        libcmocka-dev   libcmocka-devel    libcmocka-devel cmocka      -            cmocka
shellcheck    shellcheck      ShellCheck         ShellCheck      shellcheck  -            shellcheck
clang-format  clang-format    clang-tools-extra  clang-tools     clang       -            clang-format=14
clang-tidy    clang-tidy      clang-tools-extra  clang-tools     clang       -            clang-tools=14,clang-14
ruff          -               -                  -               -           ruff==0.17.8 ruff
mypy          -               -                  -               -           mypy==2.5.0  mypy'

say() { echo "setup: $*" >&2; }

# Offline, a package manager prints screenfuls. Its last lines name the cause.
quietly() {
    said=$("$@" 2>&1) && return 0
    printf '%s\n' "$said" | tail -n 3 >&2
    return 1
}

has_program() { command -v "$1" >/dev/null; }

# compiles LIBRARY-OPTION, from standard input.
compiles() {
    # shellcheck disable=SC2086 # the flags are lists of words
    ${CC:-cc} ${CPPFLAGS:-} -isystem .deps/main/include -x c - -o /dev/null ${LDFLAGS:-} -L.deps/main/lib \
        -Wl,-rpath,.deps/main/lib "$1" 2>/dev/null
}

has() {
    case $1 in
    cc) echo 'int main(void) { return 0; }' | compiles -lm ;;
    hwloc) printf '%s\n' '#include <hwloc.h>' '_Static_assert(HWLOC_API_VERSION >= 0x20100, "");' \
        'int main(void) { return !hwloc_get_api_version(); }' | compiles -lhwloc ;;
    cmocka) printf '%s\n' '#include "tests/unit.h"' 'int main(void) { skip(); }' | compiles -lcmocka ;;
    # The driver prefers the one in .deps/ too.
    gnuplot) PATH=$PWD/.deps/main/bin:$PATH gnuplot --version 2>/dev/null |
        grep -qE '^gnuplot (5\.[4-9]|[6-9]\.|[1-9][0-9]\.)' ;;
    *) "$1" --version >/dev/null 2>&1 ;;
    esac
}

find_missing() {
    missing=
    for need in $(echo "$PACKAGES" | awk 'NR > 2 { print $1 }'); do
        has "$need" || missing="$missing $need"
    done
}

# packages_for COLUMN " NEED..."
packages_for() {
    echo "$PACKAGES" | awk -v manager="$1" -v missing="$2 " '
        $1 == "need" { for (i = 2; i <= NF; i++) if ($i == manager) column = i }
        NF && index(missing, " " $1 " ") && $column != "-" && !seen[$column]++ { printf "%s ", $column }' | tr , ' '
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

can_be_root() {
    [ "$(id -u)" -ne 0 ] || return 0
    has_program sudo || return 1
    sudo -n true 2>/dev/null && return 0
    # Asking for a password where sudo is not allowed would get the user reported.
    [ -t 0 ] && id -Gn | grep -qwE 'sudo|wheel|admin' && sudo -v
}

# Short waits: a compute node that is offline should find that out quickly.
apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Acquire::Retries=0 \
        -o Acquire::http::Timeout=15 -o DPkg::Lock::Timeout=60 -o Dpkg::Use-Pty=0 "$@"
}

# Installs with $manager.
install_packages() {
    case $manager in
    apt-get) apt_get install -y --no-install-recommends "$@" ;;
    dnf) as_root dnf -q -y install --setopt=strict=0 "$@" ;;
    zypper) as_root zypper -q -n install --no-recommends "$@" ;;
    pacman) as_root pacman -S --needed --noconfirm "$@" ;;
    pip) python3 -m venv .deps/python && .deps/python/bin/pip install -q --retries 0 --timeout 15 "$@" ;;
    *)
        action=create
        [ ! -d "$place/conda-meta" ] || action=install
        "$manager" "$action" -y -p "$PWD/$place" --override-channels -c conda-forge "$@"
        ;;
    esac
}

# install_needs PROGRAM COLUMN " NEED...". If all at once fails, go down the table as far as it
# works: a linter that cannot be had must not cost hwloc.
# shellcheck disable=SC2086 # lists of words
install_needs() {
    manager=$1 packages=$(packages_for "$2" "$3")
    [ -n "$packages" ] || return 0
    say "installing with $1:" $packages
    [ "$1" != apt-get ] || quietly apt_get update
    quietly install_packages $packages || for need in $3; do
        packages=$(packages_for "$2" " $need")
        [ -z "$packages" ] || quietly install_packages $packages || break
    done
    find_missing
}

first_program() {
    for program in "$@"; do
        has_program "$program" && echo "$program" && return 0
    done
    return 1
}

case ${SETUP:=any} in
any | system | conda) ;;
*) say "SETUP is '$SETUP', not system or conda" && exit 2 ;;
esac

find_missing
if [ "$SETUP" != conda ] && system=$(first_program apt-get dnf zypper pacman) &&
    [ -n "$(packages_for "$system" "$missing")" ] && can_be_root; then
    install_needs "$system" "$system" "$missing"
fi
if [ "$SETUP" = any ] && has_program python3; then
    install_needs pip pip "$missing"
fi
if [ "$SETUP" != system ] && conda=$(first_program micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"); then
    # The linters, last in the table, live apart: their libclang and gnuplot's exclude each other.
    others=$missing
    for linter in shellcheck clang- ruff mypy; do
        others=${others%%" $linter"*}
    done
    linters=${missing#"$others"} place=.deps/main
    install_needs "$conda" conda "$others"
    place=.deps/lint
    install_needs "$conda" conda "$linters"
fi

for need in $missing; do
    case $need in
    cc) say "cc is missing, and nothing can be measured without it" ;;
    hwloc) say "hwloc is missing or older than 2.1, and nothing can be measured without it" ;;
    gnuplot) say "gnuplot is missing or older than 5.4: a run measures and explains; 'make report' draws it later" ;;
    cmocka) say "cmocka is missing: only 'make test' needs it" ;;
    *) say "$need is missing: only 'make lint' needs it" ;;
    esac
done
[ -z "$missing" ] || say "to get the rest, run 'make setup' with a network, and as root or with" \
    "micromamba, mamba or conda on PATH"
case "$missing " in *" cc "* | *" hwloc "*) exit 1 ;; esac
