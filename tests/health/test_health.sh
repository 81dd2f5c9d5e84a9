#!/bin/sh
# `memfathom health` on recorded runs: its checks, a site's limits, and its formats.
# shellcheck disable=SC2016 # the $ are awk's and jq's
. tests/health/recorded.sh
command -v promtool >/dev/null || skip "promtool is not installed"

copy run
check_health pass run
check_equal "the shape" "pass NVIDIA H100 80GB HBM3 vm limit,name,reason,unit,value,verdict" \
    "$(jq -r '.verdict, .devices[0].name, .devices[0].hostname, (.devices[0].checks | map(keys | join(",")) | unique[])' "$OUT" | xargs)"
check_equal "a floor" true "$(jq '.devices[0].checks[0] | (.limit / .value - 0.85 | fabs) < 1e-4' "$OUT")"
check_equal "what this version did not record" skipped "$(of ecc.uncorrected verdict)"
for name in $(jq -r '.devices[0].checks[].name' "$OUT"); do
    check_contains "$SOURCE/docs/health.md" "\`$(echo "$name" | sed 's/^bandwidth\.[a-z]*/bandwidth.<variant>/')\`"
done

# Each check of a speed can fail, and alone.
for name in $(jq -r '.devices[0].checks[] | select(.unit | test("/s|ns")) | .name' "$OUT"); do
    variant=${name#*.}
    case $name in
    *.dram) rows='$at["bytes"] >= 2 ^ 27' ;;
    *.l2) rows='$at["bytes"] >= 2 ^ 18 && $at["bytes"] <= 2 ^ 25' ;;
    *) rows=1 ;;
    esac
    copy one && slow "one/data/${name%%.*}.csv" 0.4 "\$3 == \"${variant%.*}\" && $rows"
    check_health fail one
    check_equal "failed" "$name" "$(jq -r '.devices[0].checks[] | select(.verdict == "fail") | .name' "$OUT")"
done
for row in "ok,,0:pass" "ok,,1:fail" "failed,9 words are wrong,:fail" "skipped,no room,:unknown"; do
    copy tested && printf '%s\n' bytes,status,note,ecc_uncorrected "1073741824,${row%:*}" >tested/data/memory-test.csv
    check_health "${row#*:}" tested
done

# The quick profile has no writes to L2. Any other lacks them by a fault.
copy brief && edit_csv brief/data/bandwidth.csv '$3 != "read" && $at["level"] == "L2" { next }'
check_health unknown brief
note brief profile,quick
check_health pass brief
check_refused "no whole, undisturbed run" analyse health run --reference "$SHELF/h200"
check_refused "no such folder" analyse health run --reference nowhere
check_refused "no such folder" analyse health nowhere

limits() { printf '%b\n' "$@" >limits.csv; }
limits check,limit bandwidth.read.dram,3300 latency.global.dram,300
check_health fail run --limits limits.csv
check_equal "a site's limits" "3300 fail fail" "$(of bandwidth.read.dram limit) $(of bandwidth.read.dram verdict) $(of latency.global.dram verdict)"
cp "$OUT" clean.json
limits '\0357\0273\0277Check;Limit\r' 'Bandwidth.Read.DRAM;3300,0\r' 'latency.global.dram; 300\r' ';\r'
check_health fail run --limits limits.csv
check "a spreadsheet's file gives the same" cmp -s clean.json "$OUT"
limits check,limit ecc.uncorrected,0
check_health unknown run --limits limits.csv
# A site that accepts a slower DRAM accepts it at each size too.
copy slower && slow slower/data/bandwidth.csv 0.7 '$3 == "read" && $at["level"] == "DRAM"'
limits check,limit,unit '#latency.global.dram,1,' bandwidth.read.dram,2000,GB/s bandwidth.copy.l2,0,
check_health pass slower --limits limits.csv
slow slower/data/bandwidth.csv 0.5 '$3 == "read" && $at["bytes"] == 2 ^ 34'
check_health fail slower --limits limits.csv
for mistake in bandwidth.read.dram,3,300 bandwidth.read.dram,3.300 latency.global.dram,1,500 \
    latency.global.dram,0.38 bandwidth.read.dram,3000000; do
    limits check,limit,comment "$mistake"
    check_refused "limits.csv:2: " analyse health run --limits limits.csv
done
for bad in 'check,limit\nbandwith.read.dram,1|2' 'check,limit\n\npcie.lanes,many|3' 'check,limit\npcie.lanes,-1|2' \
    'check,limit\npcie.lanes,|2' 'check,limit\npcie.lanes,8\npcie.lanes,4|3' 'check,floor\npcie.lanes,8|1' \
    'check,limit|1' 'check,limit,unit\nbandwidth.read.dram,3.3,TB/s|2'; do
    limits "${bad%|*}"
    check_refused "limits.csv:${bad#*|}: " "$BIN/memfathom" health --device host --limits limits.csv
done
for usage in "--format xml" "--expect-devices 0" "--timeout 1" "run run" "run --device 0"; do
    # shellcheck disable=SC2086 # a list of words
    check_refused "" "$BIN/memfathom" health $usage
done
analyse health run >/dev/full 2>/dev/null
check_equal "the status of our own trouble" 4 $?

# As the Slurm job leaves them. The first card has the later address, and its host's name stays text.
for card in n1/GPU-1 n1/GPU-2 n2/GPU-3 n2/GPU-4; do
    copy "job/nodes/$card" && note "job/nodes/$card" "uuid,${card#*/}" "hostname,${card%/*}"
done
note job/nodes/n1/GPU-1 pci,0000:9b:00.0 && note job/nodes/n2/GPU-3 index,5 'hostname,"a ""b"" \c"'
mkdir job/logs && analyse compare job --out job/compare >/dev/null
check_health pass job --expect-devices 2
check_equal "the name" 'a "b" \c' "$(jq -r '.devices[2].hostname' "$OUT")"
check_health fail job --expect-devices 3
slow job/nodes/n1/GPU-2/data/bandwidth.csv 0.5 && : >job/nodes/n2/GPU-4/data/bandwidth.csv
check_status 1 analyse health job --expect-devices 1 --format prometheus
check_equal "each GPU's index and verdict" "1:1 0:0 5:1 0:0 node:1" \
    "$(sed -n 's/^memfathom_health_pass{device="\([^"]*\)".*} /\1:/p' "$OUT" | xargs)"
check_matches "$OUT" '^memfathom_check_limit\{.*check="bandwidth.read.dram".*\} 27[0-9.]+$'
cp "$OUT" gpu.prom
check_status 0 promtool check metrics <gpu.prom
