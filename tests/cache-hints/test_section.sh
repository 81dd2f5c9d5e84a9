#!/bin/sh
# The report's section on cache hints, from made-up rows.
. tests/report/section.sh

echo l2_bytes,12582912 >>"$RUN/meta.csv"

# report ROW...: variant,MiB,stream,fetch,gops_per_s,default_fetch
report() {
    printf '%s\n' "$@" | awk -F, -v OFS=, 'NR == 1 { print "variant,bytes,stream,fetch,gops_per_s,default_fetch,status" }
                                           { $2 *= 1048576; print $0, "ok" }' >"$ROWS"
    make_report
}

report plain,1,64,,50, plain,4,64,,40, plain,8,64,,20, \
    evict-first,1,64,,50, evict-first,4,64,,50, evict-first,8,64,,30, \
    evict-last,1,64,,50, evict-last,4,64,,51, evict-last,8,64,,30, \
    persist,1,64,,40, persist,4,64,,44, persist,8,64,,36, \
    plain,4,4096,,1, evict-first,4,4096,,9, \
    fetch,1024,,32,31,64 fetch,1024,,64,30,64 fetch,1024,,128,20,64 fetch,1,,32,100,64
check_equal "a third of L2" 4194304 "$(finding cache_hints.table_bytes)"
check_equal "a near tie goes to the simpler hint" evict-first "$(value_of cache_hints.best "$FINDINGS")"
check_equal "speedups" "1.25 1.1" "$(finding cache_hints.evict-first.speedup cache_hints.persist.speedup)"
check_equal "a small gain leaves the default" 64 "$(finding cache_hints.best_fetch_bytes)"
check_equal "the slowest granularity" 1.55 "$(finding cache_hints.fetch_slowdown)"
says "__ldcs" ">1.80<" ">0.80<"
never_says cudaLimitMaxL2FetchGranularity

# Hints that gain nothing, and a granularity that does.
report plain,4,64,,40, evict-first,4,64,,41, persist,4,64,,20, fetch,1024,,32,60,64 fetch,1024,,64,30,64
check_equal "no hint" plain "$(value_of cache_hints.best "$FINDINGS")"
says "hints out" "</code> to 32."

report plain,4,64,,40, persist,4,64,,60,
check_equal "the only hint" persist "$(value_of cache_hints.best "$FINDINGS")"

# Different tables do not compare, and a table in L2 says nothing of the granularity.
report plain,1,64,,40, evict-first,4,64,,60, fetch,2,,32,200,64 fetch,2,,64,100,64
check_lacks "$FINDINGS" cache_hints.best,
never_says "no hint" cudaLimitMaxL2FetchGranularity

# Without the default, there is no advice to change it.
report fetch,1024,,32,60, fetch,1024,,64,30,
check_equal "the fastest" 32 "$(finding cache_hints.best_fetch_bytes)"
never_says cudaLimitMaxL2FetchGranularity
