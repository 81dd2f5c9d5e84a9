/* Takes each point of a benchmark through its set-up and one repeat on the stand-ins of
 * tests/faults, and records no time. In place of the CSV, each point prints one line, with tabs:
 *
 *     variant   launched, skipped or failed   the levels that it stands for   its sizes   why */
#include <stdio.h>
#include <string.h>

#include "benchmark.h"
#include "faults/stand_in.h"
#include "harness/row/outcome.h"

static bool is_repeating, launched;
static char texts[MAX_COLUMNS][32]; /* what the point has put in its own columns */

int run_benchmark(const struct benchmark *benchmark, int argc, char **argv)
    THE_REAL(benchmark_main);

static void (*measure_gpu)(const struct point *point);

/* A skip ends the point before the harness looks for its times. */
static void launch_point(const struct point *point) {
    measure_gpu(point);
    launched = true;
    row_skip("%s", "");
}

INSTEAD_OF(int, benchmark_main, const struct benchmark *benchmark, int argc, char **argv) {
    stand_in.is_hollow = true;
    struct benchmark untimed = *benchmark;
    measure_gpu = benchmark->measure_gpu;
    untimed.measure_gpu = launch_point;
    return run_benchmark(&untimed, argc, argv);
}

/* Each loop runs once. */
INSTEAD_OF(bool, row_wants_repeat, void) {
    is_repeating = !is_repeating;
    return is_repeating;
}

INSTEAD_OF(void, row_record, void) {}

/* Stands for row_fail in a benchmark, and returns: with no kernel run, every check fails. */
void gallery_ignore_check(const char *format, ...);
void gallery_ignore_check(const char *format UNUSED, ...) {}

INSTEAD_OF(void, row_set_text, uint32_t column, const char *text) {
    snprintf(texts[column], sizeof texts[column], "%s", text);
}

void end_point(bool completed) THE_REAL(lifetime_end_point);

/* As after a point that was measured, so that what it keeps is in the next one's way. */
INSTEAD_OF(void, lifetime_end_point, bool completed UNUSED) { end_point(launched); }

/* What the CPU would prepare or check only takes time. A few items are jobs, and not data. */
INSTEAD_OF(void, host_split, host_work *work, void *context, uint64_t items) {
    if (items <= 256) {
        work(context, 0, items);
    }
}

INSTEAD_OF(void, gpu_wait_for_scrubbing, void) {}

/* Nor is a block of the host's filled. */
#define NEVER_FRESH_ON_HOST(function)                                                              \
    __typeof__(function) real_##function THE_REAL(function);                                       \
    INSTEAD_OF(void *, function, const char *name, uint64_t key, allocator *allocate,              \
               uint64_t bytes, bool *fresh) {                                                      \
        void *block = real_##function(name, key, allocate, bytes, fresh);                          \
        if (fresh && allocate == host_alloc) {                                                     \
            *fresh = false;                                                                        \
        }                                                                                          \
        return block;                                                                              \
    }
NEVER_FRESH_ON_HOST(keep)
NEVER_FRESH_ON_HOST(keep_at_least)

/* NULL between two levels. No card's L1 is larger than 256 KiB. */
static const char *level_holding(uint64_t bytes) {
    if (bytes <= stand_in_card.shared_kib_per_processor * KIB) {
        return "L1";
    }
    if (bytes > 2 * stand_in_card.l2_bytes) {
        return "DRAM";
    }
    return bytes > 256 * KIB && bytes <= stand_in_card.l2_bytes / 2 ? "L2" : NULL;
}

/* Another with no preset follows from a parameter, as the cache of an epoch does. */
static bool is_buffer(const struct parameter *parameter) {
    return !strcmp(parameter->name, "bytes") || (parameter->is_buffer && parameter->preset);
}

/* By the benchmark's own column, or else by the size of each of its buffers. */
static void print_levels(const struct benchmark *benchmark, const struct point *point) {
    for (const struct column *column = benchmark->columns; column && column->name; column++) {
        if (!strcmp(column->name, "level")) {
            const char *level =
                column->text ? column->text(point) : texts[column - benchmark->columns];
            printf("%s", strcmp(level, "mixed") ? level : "");
            return;
        }
    }
    for (uint32_t at = 0; benchmark->parameters[at].name; at++) {
        const char *level = level_holding(value_of(point, at));
        if (level && point->values[at].present && is_buffer(&benchmark->parameters[at]) &&
            !benchmark->variants[point->variant].crosses_bus) {
            printf("%s:%s ", benchmark->parameters[at].name, level);
        }
    }
}

INSTEAD_OF(bool, output_header, void) { return true; }

INSTEAD_OF(bool, output_row, const struct benchmark *benchmark, const struct point *point,
           const struct outcome *outcome) {
    const char *refusal = outcome->status == STATUS_SKIPPED ? "skipped" : "failed";
    printf("%s\t%s\t", benchmark->variants[point->variant].name, launched ? "launched" : refusal);
    print_levels(benchmark, point);
    putchar('\t');
    for (uint32_t at = 0; benchmark->parameters[at].name; at++) {
        if (benchmark->parameters[at].type == PARAMETER_SIZE && point->values[at].present) {
            printf("%s %s, ", benchmark->parameters[at].name, size_text(value_of(point, at)));
        }
    }
    printf("\t%s\n", outcome->note);
    is_repeating = launched = false;
    memset(texts, 0, sizeof texts);
    return fflush(stdout) == 0;
}
