# shellcheck shell=sh
# A made-up card: a launch takes 1 µs, DRAM reads 1 MiB in 0.5 µs and writes it in 0.75, and L2 is
# four times as fast up to 16 MiB. Fewer than 32 SMs are slower in proportion.
. tests/report/section.sh
printf '%s\n' device,Made-up processors,100 memory_bytes,17179869184 l2_bytes,33554432 pins_gb_per_s,2097.152 >>"$RUN/meta.csv"

awk 'function row(variant, mib, pct, sms,    us) {
        us = mib * (0.5 + 0.25 * pct / 100) / (variant == "warm" && mib <= 16 ? 4 : 1) * (sms ? 32 / sms : 1)
        printf "%s,%.0f,%.0f,%.0f,%d,%s,no,ok,%f\n", variant, mib * 2 ^ 20 * (1 - pct / 100),
            mib * 2 ^ 20 * pct / 100, mib * 2 ^ 20, pct, sms, 1000 * (1 + us)
    }
    BEGIN {
        print "variant,read,write,bytes,written_pct,sms,in_place,status,latency_ns"
        row("warm", 0, 0, "")
        for (pct = 0; pct <= 100; pct += 50) {
            for (mib = 1 / 16; mib <= 1024; mib *= 4) { row("cold", mib, pct, ""); row("warm", mib, pct, "") }
            for (sms = 2; sms <= 32; sms *= 4) { row("cold", 16, pct, sms); row("warm", 16, pct, sms) }
        }
    }' >"$ROWS"
