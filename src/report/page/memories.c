/* The diagram of the device's memories, from the findings of the other sections. */
#include "report/section.h"

/* Each level's box is wider than the one before. */
enum { SHARED_WIDTH_PCT = 74, FIRST_WIDTH_PCT = 80, LAST_WIDTH_PCT = 96 };

static const struct memory {
    const char *key, *role_on_gpu, *rate_finding;
} memories[] = {
    {"l1", ", a cache in each SM", "bandwidth.l1_read_gb_per_s"},
    {"l2", ", a cache for all SMs", "bandwidth.l2_read_gb_per_s"},
    {"l2_far", ": some loads hit L2's other half, the rest go to DRAM", ""},
    {"dram", ", the main memory", "bandwidth.read_gb_per_s"},
};

static const char *numbers_of(double bytes, double ns, double cycles, double gb_per_s) {
    const char *const time =
        joined(sentence("%s ns", as_number(ns)), " ",
               sentence(isnan(ns) ? "%s cycles" : "(%s cycles)", as_whole(cycles)));
    return joined(joined(sentence("up to %s", as_size(bytes)), " · ", time), " · ",
                  sentence("%s&nbsp;GB/s", as_number(gb_per_s)));
}

static void write_level(FILE *html, const struct section *out, const struct level *level,
                        size_t width_pct) {
    const struct memory *const known =
        FIND(one, memories, COUNT_OF(memories), level->key && !strcmp(level->key, one->key));
    const struct memory memory = known ? *known : (struct memory){"", "", ""};
    const double bytes =
        strcmp(memory.key, "dram") == 0 ? run_number(out->run, "memory_bytes") : level_bytes(level);
    fprintf(html, "<div style=\"width: %zu%%\"><b>%s</b>%s<br>%s</div>\n", width_pct, level->name,
            out->run->is_host ? "" : memory.role_on_gpu,
            numbers_of(bytes, level->latency_ns, level->latency_cycles,
                       found_number(out, memory.rate_finding)));
}

static void describe(struct section *out) {
    const struct levels levels = levels_of_run(out->run);
    if (levels.count == 0) {
        return;
    }
    struct builder html;
    fprintf(builder_open(&html),
            "<figure class=\"memories\">\n<figcaption><b>From the %s outwards</b> The largest data "
            "that each level serves (the sizes do not add up), how long one load waits, and how "
            "fast the whole device reads it in order.</figcaption>\n",
            out->run->is_host ? "core" : "processors (SMs)");
    const double shared_cycles = found_number(out, "latency.shared_cycles");
    if (shared_cycles > 0) {
        fprintf(html.stream,
                "<div style=\"width: %d%%\"><b>Shared memory</b>, in each SM<br>%s</div>\n",
                SHARED_WIDTH_PCT,
                numbers_of(run_number(out->run, "shared_bytes_per_processor"), NAN, shared_cycles,
                           NAN));
    }
    for (size_t at = 0; at < levels.count; at++) {
        write_level(html.stream, out, &levels.level[at],
                    FIRST_WIDTH_PCT +
                        (LAST_WIDTH_PCT - FIRST_WIDTH_PCT) * at / larger(levels.count - 1, 1));
    }
    const double bus_gb_per_s = found_number(out, "transfer.to_device_gb_per_s");
    if (bus_gb_per_s > 0) {
        fprintf(html.stream,
                "<div class=\"far\"><b>The host's memory</b>, across the bus<br>%s</div>\n",
                numbers_of(NAN, NAN, found_number(out, "latency.pinned_cycles"), bus_gb_per_s));
    }
    out->at_top[TOP_OVERVIEW] = joined(builder_close(&html), "", "</figure>\n");
}

SECTION("memories", AFTER_ALL_FINDINGS, "Memories", NULL, describe, PART_OTHER,
        .of_whole_run = true)
