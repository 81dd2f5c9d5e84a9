# shellcheck shell=sh
# round_run FOLDER: a made-up run of a made-up card, in round numbers. It reads 120 G/s within its
# 32 MiB of L2 and 30 beyond, and does 200 G rounds of arithmetic a second.

round_run() {
    mkdir -p "$1/data"
    printf '%s\n' key,value format,1 'device,Made-up card' target,gpu uuid,GPU-00000000-0 \
        hostname,made-up l2_bytes,33554432 memory_bytes,17179869184 \
        'benchmarks,latency random-access recompute' seconds,1 >"$1/meta.csv"
    (cd "$1/data" && awk 'function row(file, point, latency, rate, own) {
            print file ",Made-up card," point ",ok," latency "," rate ",0.5" own >(file ".csv")
        }
        function header(file, parameters, own) {
            print "bench,device,variant," parameters \
                ",status,latency_ns,latency_cycles,gops_per_s,spread_pct" own >(file ".csv")
        }
        BEGIN {
            CONVFMT = "%.12g"
            header("latency", "bytes,stride,order", "")
            header("random-access", "bytes,item,in_flight", ",load_pct")
            header("recompute", "dataset,cache,depth,rounds,in_flight", ",load_pct")
            for (bytes = 2 ^ 12; bytes <= 2 ^ 32; bytes *= 2) {
                ns = bytes <= 2 ^ 17 ? 15 : bytes <= 2 ^ 25 ? 100 : 300
                rate = bytes <= 2 ^ 25 ? 120 : 30
                row("latency", "global," bytes ",128,random", ns "," 2 * ns, "", "")
                row("random-access", "read," bytes ",4,1000000", ",", rate, ",100")
                row("random-access", "read," bytes ",64,1000000", ",", rate, ",100")
            }
            row("recompute", "stored,1073741824,268435456,8,1,1000000", ",", 30, ",100")
            for (depth = 1; depth <= 16; depth *= 2) {
                row("recompute", "compute-only,1073741824,," depth ",1,1000000", ",",
                    200 / (depth + 1), ",100")
                row("recompute", "recompute,1073741824,268435456," depth ",1,1000000", ",",
                    30 / depth, ",100")
            }
        }')
}

# edit_csv FILE PROGRAM: runs awk's PROGRAM on each row, with at["name"] the number of a column.
edit_csv() {
    awk -F, -v OFS=, 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; print; next }'"
                      $2"' { print }' "$1" >"$1.new" && mv "$1.new" "$1"
}
