#!/bin/sh
# Includes and calls point down: no file, and no subfolder, depends on itself through others.
. tests/lib.sh
objects=${BUILD:-build}/obj

# Each prints "USER USED" for every dependency. A header and its .c file are one module.
includes() {
    grep -rE --include='*.[ch]' --include='*.cu' --include='*.cuh' '^#include "' include src bench |
        sed 's/:#include "/ /; s/".*//' | while read -r user used; do
        for place in "${user%/*}" include src bench; do
            [ ! -f "$place/$used" ] || { echo "$user $place/$used" && break; }
        done
    done | sed ':up; s|[^/ ]*[^/. ]/\.\./||; t up'
}

# calls FOLDER
calls() {
    find "$1" -name '*.c' -o -name '*.cu' | while read -r source; do
        [ ! -f "$objects/$source.o" ] || echo "$source.o"
    done | (cd "$objects" && xargs -r nm -AgP) |
        awk '$3 ~ /^[Uw]$/ { users[++count] = $1; wanted[count] = $2; next } { owner[$2] = $1 }
                END { for (at = 1; at <= count; at++) if (wanted[at] in owner) print users[at], owner[wanted[at]] }'
}

as_modules() { sed -E 's/\.[ch]( |$)/\1/g'; }
# A file at the top of the harness or the report stands for itself.
as_folders() { sed -E 's|(src/[^/ ]*/[^/ ]*)/[^ ]*|\1|g'; }

check_no_cycle() {
    cat >"$SCRATCH/edges"
    check "$1 were found" test -s "$SCRATCH/edges"
    check_status 0 tsort "$SCRATCH/edges"
}

includes >"$SCRATCH/includes"
as_modules <"$SCRATCH/includes" >"$SCRATCH/some"
check_no_cycle includes <"$SCRATCH/some"
for folder in src/*/ bench/*/; do
    calls "${folder%/}" >"$SCRATCH/calls"
    case $folder in src/harness/ | src/report/)
        as_folders <"$SCRATCH/calls" >"$SCRATCH/some"
        check_no_cycle "calls between the subfolders of $folder" <"$SCRATCH/some"
        ;;
    esac
    check_status 0 tsort "$SCRATCH/calls"
done

# The report needs neither hwloc nor CUDA, and the harness knows nothing of what lies above it.
check_equal "the report's foreign symbols" "" "$(nm "$BIN/memfathom-report" | grep -i ' _*\(hwloc\|cuda\|nvml\)')"
tr ' ' '\n' <"$objects/report-objects" | sed 's/o$/d/' | xargs cat | tr ' ' '\n' | grep '\.[ch]$' |
    sort -u >"$SCRATCH/sources"
check_contains "$SCRATCH/sources" src/report/section.h
check_equal "the report's foreign headers" "" "$(xargs grep -E '^#include <(hwloc|cuda)' <"$SCRATCH/sources")"
check_equal "what the harness includes from above" "" \
    "$(grep -E '^(include|src/harness)/[^ ]* (src|bench)/' "$SCRATCH/includes" | grep -v ' src/harness/')"
