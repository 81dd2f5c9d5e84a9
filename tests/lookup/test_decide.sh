#!/bin/sh
# `decide` and `lookup` for real, on the host target: good functions, and every kind of bad one.
. tests/lib.sh
functions=$PWD/tests/lookup/functions
cd "$SCRATCH" || exit 1
decide() { "$BIN/memfathom" decide --device host "$@"; }
lookup() { "$BIN/memfathom" lookup --device host --reps 1 "$@"; }

# write FILE BODY [LINE]: a function of that body, whose line is the third.
write() { printf '%s\n' "${3:-}" 'typedef unsigned entry;' "entry compute(unsigned i) { $2 }" >"$1"; }

# Every kind of entry gives one checksum, whether it is computed or stored.
for name in padded bytes3 bytes64 fused; do
    check_status 0 lookup --function "$functions/$name.in" --entries 5 --variant compute,global
    check_equal "checksums of $name" 1 "$(column_of checksum "$OUT" | sort -u | grep -c 0x)"
done
check_status 0 lookup --function crc32 --pattern random,same,linear,zipf --stream 0,3 --check
check_status 0 lookup --function crc32 --pattern random,same,linear,zipf --stream 0,3
check_equal "checksums: none and the rest, in four patterns" 8 "$(column_of checksum "$OUT" | sort -u | wc -l)"

# From a moved copy, with a name that a shell or a plan would trip over. It aborts past its ENTRIES.
mkdir "moved copy" && cp -R "$BIN/../share" "moved copy" && mkdir "moved copy/bin"
for program in "" -lookup -report -device -supervise; do cp "$BIN/memfathom$program" "moved copy/bin"; done
odd="it's \"odd\", #1 \$x.c"
echo '#define LIMIT 6' >limit.h
write "$odd" 'if (i >= LIMIT) __builtin_trap(); return i * i;' '#include "limit.h"
#define ENTRIES LIMIT'
check_status 0 "moved copy/bin/memfathom" decide "$odd" --device host --out run --csv
check_equal "keys" "key best none.gops_per_s compute.gops_per_s global.gops_per_s entries stream" \
    "$(cut -d, -f1 "$OUT" | grep -v table_wins | xargs)"
check_matches "$OUT" '^best,(compute|global),$'
check_equal "its own size" 6 "$(value_of entries "$OUT")"
check "the folder has the function" cmp -s "$odd" run/function.c
check_contains run/report/lookup.svg ">compute<"
check_contains run/report/findings.csv lookup.best

# An edited function never gets the old verdict.
echo '/* edited */' >>"$odd"
check_refused "another plan" decide "$odd" --out run

check_status 0 decide crc32 --entries 4 --stream 8 --pattern linear
check_contains "$OUT" "crc32: 4 entries (16 B), linear indices, beside a stream of 8 B"
check_matches "$OUT" '^(Store it|Compute it|It is a tie): '
check_contains "$OUT" "Beside 0 B, the answer"
check_status 0 "$BIN/memfathom" decide runs/*-decide-* --csv
check_equal "the same question again" "4 8" "$(value_of entries "$OUT") $(value_of stream "$OUT")"

# A table that would take a minute to fill is left out, unless it is the function's own.
write slow.c 'volatile unsigned n = 0; while (n < 2000) n++; return n + i;'
check_status 0 lookup --function slow.c --variant global --entries 32M --fill-ms 100
check_contains "$OUT" "and --fill-ms is 100"

# gcc and clang both make a table of this.
write switch.c 'switch (i) { case 0: return 7; case 1: return 99; case 2: return 5; case 3: return 61;
    case 4: return 1000; case 5: return 12; case 6: return 3; default: return 0; }'
check_status 0 lookup --function switch.c --variant compute --entries 8
check_contains "$OUT" "reads a table of its own"
check_status 0 lookup --function "$functions/bytes3.in" --variant compute
check_contains "$OUT" "reads a table of its own"
check_status 0 lookup --function gelu --variant compute
check_lacks "$OUT" "reads a table"

write wrong.c 'return i * scale;'
check_status 2 decide wrong.c --out never
check_matches "$ERR" "^wrong.c:3:[0-9]+: error: .*scale"
check_lacks "$ERR" memfathom-form
echo 'entry compute(int i) { return i; }' >no-entry.c
echo 'typedef float entry; /* compute */' >no-compute.c
write no-inputs.c 'return i;' '#define INPUT_WORDS 4'
write enum.c 'return i;' 'enum { ENTRIES = 4 };'
: >empty.c
for file in no-entry.c no-compute.c no-inputs.c enum.c empty.c; do
    check_refused "$file must have the form: typedef float entry; entry compute(" decide $file --out never
done
write none.c 'return i;' '#define ENTRIES 0'
check_refused "ENTRIES is 0" decide none.c --out never
echo 'typedef struct { char c[65]; } entry; entry compute(int i) { entry e = {{i}}; return e; }' >wide.c
check_refused "is 65, and must be from 1 to 64" decide wide.c --out never
check_refused "cannot read crc33" decide crc33 --out never
check_refused "not a plain file" decide . --out never
check_refused "--entries: '0'" decide nf4 --entries 0
check_refused "--stream: '1,2'" decide nf4 --stream 1,2
check_refused "--pattern: 'odd'" decide nf4 --pattern odd
check_refused "one function" decide
check_not "a refusal leaves no folder" test -e never
check_status 3 env CC=no-such-compiler "$BIN/memfathom" decide nf4 --device host --out uncompiled
check_contains "$ERR" "needs a C compiler"

# Each of these fails its own row, and the next row is still measured.
write null.c 'return *(volatile unsigned *)(unsigned long)i;'
write deep.c 'volatile char frame[1000] = {1}; return compute(i + frame[0]) * compute(i) + frame[1];'
write fickle.c 'static volatile unsigned calls; return i + calls++;'
for case in "null:crashed" "deep:crashed" "fickle:differs from the CPU's replay"; do
    check_status 1 lookup --function "${case%%:*}.c" --entries 8 --variant compute,global,none
    check_equal "${case%%:*}" "failed failed ok" "$(column_of status "$OUT" | xargs)"
    check_contains "$OUT" "${case#*:}"
done
check_status 1 decide null.c --entries 2 --out crashed
check_contains "$ERR" "there is no verdict on null.c"
check_equal "a verdict" "" "$(cat "$OUT")"

nothing_runs_here() { ! grep -qs "$SCRATCH/endless" /proc/[0-9]*/cmdline; }
write endless.c 'for (volatile int ever = 1; ever;) {} return i;'
check_status 1 decide endless.c --out "$SCRATCH/endless"
check_contains "$ERR" "timeout: endless.c gave no result"
check "no process is left after a timeout" nothing_runs_here
"$BIN/memfathom" decide endless.c --device host --out "$SCRATCH/endless-2" 2>/dev/null &
check "it starts" eventually grep -qs ,none, endless-2/data/lookup.csv.part
kill $!
check "no process is left after a kill" eventually nothing_runs_here
