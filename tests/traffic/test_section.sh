#!/bin/sh
# The report's section on the least time, from made-up rows.
. tests/traffic/rows.sh

make_report
check_equal "the launch" 1 "$(finding traffic.launch_us)"
check_equal "a small copy" 2.25 "$(finding traffic.copy_1mib_us)"
check_equal "enough SMs" 32 "$(finding traffic.enough_sms)"
check_lacks "$FINDINGS" traffic.near_peak_from_bytes
check_contains "$RUN/report/traffic.svg" "peak memory bandwidth"

sed -i 's/^pins_gb_per_s,.*/pins_gb_per_s,1800/' "$RUN/meta.csv"
sed -i '/,50,[0-9]/d' "$ROWS"
make_report
check_equal "near the peak" 16777216 "$(finding traffic.near_peak_from_bytes)"
check_lacks "$FINDINGS" traffic.enough_sms
