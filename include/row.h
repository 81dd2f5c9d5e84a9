/* The row that is being measured. The harness decides how often to repeat, and does the statistics:
 *
 *     for (uint32_t repeat = 0; row_wants_repeat(); repeat++) {
 *         gpu_poison(d_out, bytes);
 *         const double seconds = GPU_SECONDS_OF(launch(...));
 *         ROW_CHECK(output_is_right(...), "...");
 *         row_record((struct sample){.seconds = seconds, .operations = ..., .checksum = ...});
 *     }
 *
 * Repeat 0 is the warm-up: it is checked like the others, but its timing is dropped. */
#pragma once

#include "base.h"

enum { MAX_COLUMNS = 12 };

/* One repeat. Leave at zero what does not apply. */
struct sample {
    double seconds;
    double operations; /* done in those seconds */
    double bytes;      /* useful bytes, read plus written, in those seconds */
    /* Give both latencies, or one: the other then follows from the clock last observed. */
    double latency_ns;
    double latency_cycles;
    uint64_t checksum; /* the row shows that of the first timed repeat */
};

/* Medians over the timed repeats; NAN where a figure does not apply. */
struct reading {
    double latency_ns, latency_cycles, gops_per_s, gb_per_s, spread_pct, clock_mhz;
};

/* Folds in, as checksum_add does, `count` unsigned words of 4 or 8 bytes. */
uint64_t checksum_of_words(const void *words, size_t count, size_t word_bytes);

bool row_wants_repeat(void);
void row_record(struct sample sample);
/* Adds to the repeat that was last recorded a figure for one of the benchmark's own columns. The
 * row shows its median, and --samples each one. */
void row_record_column(uint32_t column, double number);
struct reading row_reading(void);

/* The GPU memory that the timed work ranges over. A rate that peak memory bandwidth cannot explain
 * over so large a footprint fails the row. */
void row_set_footprint(uint64_t bytes);
/* gpu_timer_start and host_time call this; a benchmark seldom has to. */
void row_observe_clock(double clock_mhz);
/* Shows a 256-bit result in place of the samples' checksum. */
void row_set_digest(const uint8_t digest[DIGEST_BYTES]);
/* Fill one of the benchmark's own columns. A NAN leaves the cell empty, as does a failed row. */
void row_set(uint32_t column, double number);
void row_set_text(uint32_t column, const char *text);
PRINTF_LIKE(1) void row_note(const char *format, ...);

/* These end the point at once, from any depth, and the harness releases what it allocated. Call
 * them from the main thread only. */
PRINTF_LIKE(1) _Noreturn void row_skip(const char *format, ...);
PRINTF_LIKE(1) _Noreturn void row_fail(const char *format, ...);
/* As with assert, the message's values are worked out only if it is given. */
#define ROW_SKIP_IF(cannot_run, ...) ((cannot_run) ? row_skip(__VA_ARGS__) : (void)0)
#define ROW_CHECK(is_right, ...) ((is_right) ? (void)0 : row_fail(__VA_ARGS__))
