# `make setup`, on a made-up machine: PATH holds only stand-ins, so nothing is really installed.
. tests/lib.sh
MACHINE=$SCRATCH/machine
export MACHINE
mkdir -p "$SCRATCH/checkout/scripts" && cp scripts/setup.sh "$SCRATCH/checkout/scripts/"

program() { printf '#!/bin/sh\n%s\n' "$2" >"$MACHINE/$1" && chmod +x "$MACHINE/$1"; }

# new_machine USER-ID PROGRAM...: its compiler finds a library if there is a file of that name.
# shellcheck disable=SC2016 # the stand-ins expand these
new_machine() {
    rm -rf "$MACHINE" && mkdir "$MACHINE" && : >"$MACHINE/-lm" && : >"$MACHINE/calls"
    for tool in awk dirname env grep tail tr; do
        ln -s "$(command -v "$tool")" "$MACHINE/"
    done
    program id "echo $1"
    program cc 'for last; do :; done; [ -e "$MACHINE/$last" ]'
    for manager in apt-get micromamba; do
        program "$manager" 'echo "${0##*/} $*" >>"$MACHINE/calls"
            [ ! -e "$MACHINE/offline" ] || { echo "no network"; exit 1; }
            : >"$MACHINE/-lhwloc"'
    done
    shift
    for name in "$@"; do
        program "$name" 'echo "${0##*/} 5.4 patchlevel 4"'
    done
}

setup() { env -i MACHINE="$MACHINE" PATH="$MACHINE" "$SCRATCH/checkout/scripts/setup.sh"; }

new_machine 0 -lhwloc -lcmocka gnuplot shellcheck clang-format clang-tidy ruff mypy
check_status 0 setup
check_equal "with everything there" "" "$(cat "$OUT" "$ERR" "$MACHINE/calls")"

new_machine 0 -lcmocka gnuplot shellcheck clang-format clang-tidy ruff mypy
check_status 0 setup
check_matches "$MACHINE/calls" '^apt-get .* install .*recommends libhwloc-dev$'
check_lacks "$MACHINE/calls" micromamba

new_machine 1000 -lcmocka gnuplot shellcheck clang-format clang-tidy ruff mypy
check_status 0 setup
check_matches "$MACHINE/calls" '^micromamba create .*/checkout/\.deps/main .*conda-forge libhwloc$'
check_lacks "$MACHINE/calls" apt-get

# Python's linters come from PyPI, and are no reason to call the system's package manager.
new_machine 0 -lhwloc -lcmocka gnuplot shellcheck clang-format clang-tidy python3
mkdir -p "$SCRATCH/checkout/.deps/python/bin" && cp "$MACHINE/apt-get" "$SCRATCH/checkout/.deps/python/bin/pip"
check_status 0 setup
check_matches "$MACHINE/calls" '^pip install .* ruff==[0-9.]+ mypy==[0-9.]+$'
check_matches "$MACHINE/calls" '^micromamba create .*/\.deps/lint .*conda-forge ruff mypy$'
check_lacks "$MACHINE/calls" apt-get

new_machine 0 offline -lhwloc
check_status 0 setup
check_contains "$ERR" "gnuplot is missing or older than 5.4: a run measures and explains"

new_machine 0 offline -lcmocka gnuplot
check_status 1 setup
check_contains "$ERR" "no network"
check_contains "$ERR" "hwloc is missing"

# An old release counts as missing.
for case in 4.6:old 5.2:old 5.4:new 6.0:new; do
    new_machine 0 offline -lhwloc
    program gnuplot "echo gnuplot ${case%:*} patchlevel 8"
    check_status 0 setup
    check_equal "gnuplot ${case%:*}" "${case#*:}" "$(grep -q "gnuplot is missing" "$ERR" && echo old || echo new)"
done

# Here this machine's compiler reads a made-up hwloc.h.
mkdir -p "$SCRATCH/checkout/.deps/main/include"
for case in 0x20000:1 0x20100:0; do
    new_machine 0 offline -lcmocka gnuplot
    program cc "PATH='$PATH'; exec ${CC:-cc} -fsyntax-only -isystem .deps/main/include -x c -"
    printf '#define HWLOC_API_VERSION %s\nint hwloc_get_api_version(void);\n' "${case%:*}" \
        >"$SCRATCH/checkout/.deps/main/include/hwloc.h"
    check_status "${case#*:}" setup
done
