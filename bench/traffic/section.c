/* The least time of a copy against its bytes, beside the datasheet's time, which has no launch. */
#include "report/section.h"
#include "analysis/least.h"

/* A kernel is near a limit from this share of it on. */
static const double near = 0.8;

static void describe(struct section *out) {
    const double peak_bytes_per_us = 1e3 * run_number(out->run, "pins_gb_per_s");
    const double launch = finding_number(out, "traffic.launch_us", launch_us(out->run), "us");
    const struct traffic small = {MIB, MIB, NAN};
    const double cold_us = least_us(out->run, "cold", small);
    answer(out, "A kernel takes at least %s µs, and a copy of 1 MiB %s µs.", as_number(launch),
           as_number(finding_number(out, "traffic.copy_1mib_us", cold_us, "us")));
    answer(out, "By peak memory bandwidth, that copy would read as %s%% of the limit.",
           as_whole(100 * (small.read + small.write) / peak_bytes_per_us / cold_us));

    const struct rows copies = rows_where(out->rows, "variant=cold written_pct=50 in_place!=yes");
    const struct rows sizes = rows_sorted(rows_where(copies, "sms= bytes>=64K"), "bytes");
    double near_from = NAN;
    for (size_t at = 0; at < sizes.count; at++) {
        const double bytes = rows_number(sizes, at, "bytes"), us = bytes / peak_bytes_per_us;
        figure_add_point(figures_find(out->figures, "traffic"), "peak memory bandwidth", bytes, us);
        near_from =
            1e3 * us >= near * rows_number(sizes, at, "latency_ns") ? fmin(near_from, bytes) : NAN;
    }
    reason(out,
           "A copy reaches 80%% of peak memory bandwidth from %s on, read and written together.",
           as_size(finding_number(out, "traffic.near_peak_from_bytes", near_from, "bytes")));

    const struct rows limited = rows_where(copies, "sms>0 bytes=max");
    const double half = rows_max(limited, "bytes") / 2;
    const double all_us = least_us(out->run, "cold", (struct traffic){half, half, NAN});
    const struct rows enough =
        rows_where(limited, "latency_ns<=%.17g", fmax(0, 1e3 * all_us / near));
    reason(out, "For a copy of %s, %s SMs give 80%% of the rate of all.", as_size(half),
           as_whole(finding_number(out, "traffic.enough_sms", rows_min(enough, "sms"), "SMs")));
    advise(out, "For your own kernel: `memfathom limit --read 64M --write 64M --took 60us`.");
}

SECTION("traffic", 48, "The least time of a kernel",
        "How fast can a kernel read and write so many bytes, with its launch?", describe,
        PART_STREAMING)
