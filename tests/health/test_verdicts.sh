#!/bin/sh
# Ways to make a broken card pass, or a sound one fail, on recorded runs.
# shellcheck disable=SC2016 # the $ are awk's
. tests/health/recorded.sh
DRAM='$at["level"] == "DRAM"'
BANDWIDTH=run/data/bandwidth.csv
# The rows of version 0.1.0 state the link too.
set_lanes() { note run "pcie_lanes,$1" "pcie_max_lanes,$2" && edit_csv run/data/transfer.csv '{ $at["pcie_lanes"] = '"$1"' }'; }

given "it only touched its power cap"
check_all pass run
given "DRAM is at a quarter" && slow $BANDWIDTH 0.25 "$DRAM"
check_all fail run
check_equal "its row" "slower DRAM" "$(compared bandwidth read verdict) $(compared bandwidth read level)"
copy slow run

# Noise, lost rows and a median hide nothing.
for spread in 12:fail 80:unknown; do
    given "DRAM is slow and noisy" && slow $BANDWIDTH 0.6 "$DRAM"
    edit_csv $BANDWIDTH "$DRAM"' { $at["status"] = "noisy"; $at["spread_pct"] = '"${spread%:*}"' }'
    check_all "${spread#*:}" run
done
given "16 GiB is slow" && slow $BANDWIDTH 0.1 '$at["bytes"] == 2 ^ 34'
check_all fail run
given "1 GiB is slow" && slow $BANDWIDTH 0.1 '$at["bytes"] == 2 ^ 30'
check_all unknown run
given "a rate is zero" && edit_csv $BANDWIDTH '$at["bytes"] > 2 ^ 32 { $at["gb_per_s"] = 0 }'
check_all fail run
given "most of DRAM was skipped" && without_result $BANDWIDTH skipped '$at["bytes"] > 2 ^ 28'
check_all unknown run
for lacking in bandwidth recompute; do
    given "$lacking is lacking" && rm run/data/$lacking.csv && sed -i "/^benchmarks,/s/ $lacking//" run/meta.csv
    check_all unknown run
done
for change in version,0.1.0 version,0.9.0 profile,full; do
    given "DRAM's rows are gone" && note run "$change" && sed -i '/,DRAM/d' $BANDWIDTH
    check_all unknown run
done
given "a newer plan has fewer points" && note run version,0.9.0 && sed -i '/,mixed/d; /,17179869184,/d' $BANDWIDTH
check_all pass run
note run "rows.bandwidth,$(($(wc -l <$BANDWIDTH) + 9))"
check_all unknown run
given "a row failed" && without_result $BANDWIDTH failed 'NR == 9'
check_all fail run
for ending in 139:unknown 124:fail; do
    given "bandwidth ended with $ending" && note run "exit.bandwidth,${ending%:*}"
    head -n 20 $BANDWIDTH >$BANDWIDTH.part && rm $BANDWIDTH
    check_all "${ending#*:}" run
done

# What NVML said.
given "ECC and a remap failed" && note run ecc_uncorrected,12 remap_failed,1
check_all fail run
check_status 1 compare "$H100" "$H100" run --against median --tolerance 5
check_status 1 compare run "$H100" --tolerance 5
check_status 2 analyse health "$H100" --reference run
given "a count is none" && note run remap_failed,Yes
check_all unknown run
given "the card is busy" && note run other_processes,1 && slow $BANDWIDTH 0.5
check_all unknown run
check_refused "no verdict" analyse explain run
given "it is hot" && edit_csv $BANDWIDTH 'NR == 9 { $at["note"] = "throttled: heat" }'
check_all fail run
given "its clock changed" && note run "throttling,hardware slowdown"
edit_csv $BANDWIDTH 'NR == 9 { $at["note"] = "throttled: hardware slowdown" }'
check_all pass run
edit_csv $BANDWIDTH '{ $at["note"] = "throttled: hardware slowdown" }'
check_all fail run

# The link.
given "the link has 4 lanes of 4" && set_lanes 4 4
check_all fail run
check_equal "lanes" "fail 16" "$(of pcie.lanes verdict) $(of pcie.lanes limit)"
given "the site has 8 lanes" && set_lanes 8 16 && slow run/data/transfer.csv 0.4
printf 'check,limit\npcie.lanes,8\n' >limits.csv
check_health pass run --limits limits.csv
check_health fail run
given "a cloud gives half the lanes" && rename_card run "Tesla T4" && set_lanes 8 16 && slow run/data/transfer.csv 0.5
check_health pass run
set_lanes 4 16 && slow run/data/transfer.csv 0.5
check_health fail run
for slot in 4:0.45:pass 1:0.0625:fail; do
    given "the slot is older" && note run "pcie_generation,${slot%%:*}"
    slow run/data/transfer.csv "$(echo $slot | cut -d : -f 2)"
    check_health "${slot##*:}" run
done
given "only the host is slow" && slow run/data/transfer.csv 0.55 && slow $BANDWIDTH 0.3 '$3 == "memcpy" && $at["level"] == "L2"'
slow run/data/transfer.csv 0.3 '$3 == "both" || $at["memory"] == "pageable"'
check_all pass run

given "the host slows all copies but the largest" && slow run/data/transfer.csv 0.3 '$at["bytes"] < 2 ^ 28'
check_all pass run

# With no reference. A card that keeps ECC among its data streams at two thirds of its peak.
copy new && rename_card new "Another card"
given "it streams at 0.7" new && slow $BANDWIDTH 0.7
check_health pass run
check_equal "its floor" 1743.21 "$(of bandwidth.read.dram limit)"
check_health fail run --reference new
copy node/a new && copy node/b run
check_health pass node
copy node/c new
check_health fail node
check_equal "the slow one of three" "pass fail pass" "$(jq -r '.devices[].verdict' "$OUT" | xargs)"
for fault in latency:0.1 random-access:0.05 bandwidth:0.5; do
    given "$fault" new && slow "run/data/${fault%:*}.csv" "${fault#*:}"
    check_all fail run new
done
given "it is a MIG instance" new && note run mig,on processors,16 && slow $BANDWIDTH 0.115
check_health pass run
slow $BANDWIDTH 0.01
check_health fail run
given "it states no peak" new && note run pins_gb_per_s,
check_health unknown run
check_health unknown "$SOURCE/tests/report/format-1"

# Of several references each is sound, the slowest too; but not one that is far behind.
copy several/fast new && copy several/slow new && slow several/slow/data/random-access.csv 0.84
check_health pass several/slow --reference several
given "it is behind both" new && slow run/data/random-access.csv 0.78
check_health fail run --reference several
rm -r node && copy node/a && copy node/b slow
check_health fail slow --reference node
copy partial && rm partial/data/bandwidth.csv && sed -i '/^benchmarks,/s/ bandwidth//' partial/meta.csv
check_health fail slow --reference partial

# A fault that half of a fleet shares moves the median, but not the reference.
for node in 1 2 3; do copy "fleet/n$node" slow && copy "fleet/n$((node + 3))"; done
copy fleet/other-model "$SHELF/h200" && mkdir fleet/empty
check_status 0 compare fleet --against median
check_equal "named" "empty n1 n2 n3" "$(sed -nE 's/^  ([a-z0-9-]+).*/\1/p' "$OUT" | sort | xargs)"
check_status 1 compare fleet/n[123] --against median --tolerance 5

# Two devices in one run.
copy blended && sed 1d "$SHELF/h200/data/latency.csv" >>blended/data/latency.csv
for command in report health explain; do
    check_refused "NVIDIA H200" analyse "$command" blended
done
