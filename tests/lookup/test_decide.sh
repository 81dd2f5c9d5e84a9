#!/bin/sh
# `decide` and `lookup` for real, on the host target: good functions, and every kind of bad one.
. tests/lib.sh
functions=$PWD/tests/lookup/functions
cd "$SCRATCH" || exit 1
# The compiler takes most of the time, and gnuplot the rest.
mkdir quick && printf '%s\n' '#!/bin/sh' "exec ${CC:-cc} \"\$@\" -O0" >quick/cc && chmod +x quick/cc
export CC="$PWD/quick/cc"
decide() { "$BIN/memfathom" decide --device host "$@"; }
lookup() { "$BIN/memfathom" lookup --device host --reps 1 "$@"; }
facts() { "$BIN/memfathom-lookup" --facts "$1" host; }

# write FILE BODY [LINE]: a function of that body, whose line is the third.
write() { printf '%s\n' "${3:-}" 'typedef unsigned entry;' "entry compute(unsigned i) { $2 }" >"$1"; }

# Every kind of entry gives one checksum, whether it is computed or stored.
for name in padded bytes3 bytes64 fused; do
    check_status 0 lookup --function "$functions/$name.in" --entries 5 --variant compute,global
    check_equal "checksums of $name" 1 "$(column_of checksum "$OUT" | sort -u | grep -c 0x)"
done
check_status 0 lookup --function crc32 --pattern same,linear,zipf --stream 0 --variant global --check
check_status 0 lookup --function nf4 --entries 13 --pattern random,dependent --stream 0.53 --written 0.3 --variant compute,global --check
check_status 0 lookup --function crc32 --pattern random,dependent --variant global
check_equal "how the stream is read" "fields messages" "$(column_of indices "$OUT" | tail -n 2 | xargs)"
check_status 0 lookup --function gelu --lookups 5000 --variant compute,global
check_equal "what the file says" "random 2 2 5000" "$(sed -n 2p "$OUT" | cut -d, -f6-9 | tr , ' ')"
check_equal "checksums beside traffic" 1 "$(column_of checksum "$OUT" | sort -u | grep -c 0x)"
check_equal "launches with a time" 2 "$(column_of latency_ns "$OUT" | grep -c '^[1-9]')"
check_status 0 lookup --function rope --entries 4 --pattern same --written 0 --stream 0.5,1K,max --variant none --dry-run
check_equal "streams" "0.5 1024 4096" "$(column_of stream "$OUT" | xargs)"

# The plans spell out what the shipped files say.
check_status 0 "$BIN/memfathom" lookup --device host --profile default --variant none --dry-run
sed 1d "$OUT" | cut -d, -f4,6-8 >planned
while IFS=, read -r name _; do
    facts "$name" | awk -v name="$name" '{ print name "," $6 "," $3 "," ($4 > 0 ? $4 : 0) }'
done <planned >told
check "each function's own use" cmp planned told

# From a moved copy, with a name that a shell or a plan would trip over. It aborts past its ENTRIES.
mkdir "moved copy" && cp -R "$BIN/../share" "moved copy" && mkdir "moved copy/bin"
for program in "" -lookup -report -device -supervise; do cp "$BIN/memfathom$program" "moved copy/bin"; done
odd="it's \"odd\", #1 \$x.c"
echo '#define LIMIT 2' >limit.h
write "$odd" 'if (i >= LIMIT) __builtin_trap(); if (i) puts("noise"); return i * i;' '#include <limit.h>
#include <stdio.h>
enum { ENTRIES = LIMIT };
#define STREAM 0'
# A busy machine may leave no verdict, so the rows are then declared steady, and asked about again.
"moved copy/bin/memfathom" decide "$odd" --device host --out run >/dev/null 2>"$ERR" || check_contains "$ERR" "so noisy"
sed -i 's/,noisy,/,ok,/; /^lookup,host,none,/s/,ok,,,[^,]*,/,ok,,,1000,/' run/data/lookup.csv
check_status 0 "moved copy/bin/memfathom" decide "$odd" --device host --out run --csv
check_equal "keys" "key best none.gops_per_s compute.gops_per_s global.gops_per_s entries stream written pattern best.random best.linear" \
    "$(cut -d, -f1 "$OUT" | grep -v 'table_wins\|tie_from' | xargs)"
check_matches "$OUT" '^best,(compute|global),$'
check_equal "its own size" 2 "$(value_of entries "$OUT")"
check_lacks run/data/lookup.csv noise
check_contains run/function.c '#define LIMIT 2'
check_contains run/winner.cu '__device__ entry compute'
check_contains run/report/findings.csv lookup.best

# An edited function never gets the old verdict, nor does an edited header. Nor do its rows match the old.
digest() { lookup --function "$odd" --variant none --dry-run | sed -n '2s/.*,//p'; }
check_contains run/data/lookup.csv "$(digest)"
printf '%s\n' '#define LIMIT 2' '#define __builtin_trap() return 9' >limit.h
check_refused "another plan" decide "$odd" --out run
check_lacks run/data/lookup.csv "$(digest)"

# No name or macro of the user's meets one of ours, or one that is not ISO C's.
write names.c 'return lookup_index(i * gamma) + step + y1;' '#include <math.h>
static const float gamma = 2.2f, y1 = 1;
static unsigned lookup_index(unsigned x) { return x; }
#define step 3
#define job (
#define index )'
check_status 0 lookup --function names.c --variant compute --check

# A table that would take a minute to fill is left out, unless it is the function's own.
write slow.c 'volatile unsigned n = 0; while (n < 2000) n++; return n + i;'
check_status 0 lookup --function slow.c --variant global --entries 32M --fill-ms 100
check_contains "$OUT" "and --fill-ms is 100"

# gcc and clang both make a table of this.
write switch.c 'switch (i) { case 0: return 7; case 1: return 99; case 2: return 5; case 3: return 61;
    case 4: return 1000; case 5: return 12; case 6: return 3; default: return 0; }'
check_status 0 env CC=cc "$BIN/memfathom" lookup --device host --reps 1 --function switch.c --variant compute --entries 8
check_contains "$OUT" "reads a table of its own"
check_status 0 lookup --function "$functions/bytes3.in" --variant compute
check_contains "$OUT" "reads a table of its own"
check_status 0 env CC=cc "$BIN/memfathom" lookup --device host --reps 1 --function crc32 --stream 0 --variant compute
check_lacks "$OUT" "reads a table"

write constant.c 'return i * terms;' 'static unsigned terms;'
check_status 2 decide constant.c --entries 2 --pattern same --stream 0 --out constant
check_contains "$ERR" "same entry for every index"
write no-return.c 'unsigned y = i * i; (void)y;'
check_status 2 decide no-return.c --out never
check_contains "$ERR" return
write half.c 'return i;' '#define STREAM 1/2'
check_refused "0.5 for 1/2" decide half.c --out never
write exit.c 'exit((int)i & 0);' '#include <stdlib.h>'
check_status 1 lookup --function exit.c --variant compute
check_contains "$ERR" crashed
write pattern.c 'return i;' '#define PATTERN "odd"'
check_refused 'PATTERN is "odd"' decide pattern.c --out never
write wrong.c 'return i * scale;'
check_status 2 decide wrong.c --out never
check_matches "$ERR" "^wrong.c:3:[0-9]+: error: .*scale"
check_lacks "$ERR" memfathom-form
echo 'entry compute(int i) { return i; }' >no-entry.c
echo 'typedef float entry; /* compute */' >no-compute.c
write no-inputs.c 'return i;' '#define INPUT_WORDS 4'
for file in no-entry.c no-compute.c no-inputs.c; do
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
check_refused "--pattern" decide nf4 --pattern odd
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
check_status 1 decide null.c --entries 2 --pattern same --stream 0 --out crashed
check_contains "$ERR" "there is no verdict on null.c"
check_equal "a verdict" "" "$(cat "$OUT")"

nothing_runs_here() { ! grep -qs "$SCRATCH/endless" /proc/[0-9]*/cmdline; }
write endless.c 'for (;;) pause(); return i;' '#include <unistd.h>'
check_status 1 decide endless.c --entries 2 --pattern same --stream 0 --out "$SCRATCH/endless"
check_contains "$ERR" "timeout: endless.c gave no result"
check "no process is left after a timeout" nothing_runs_here
"$BIN/memfathom" decide endless.c --entries 2 --pattern same --stream 0 --device host --out "$SCRATCH/endless-2" 2>/dev/null &
check "it starts" eventually grep -qs ,none, endless-2/data/lookup.csv.part
kill $!
check "no process is left after a kill" eventually nothing_runs_here
