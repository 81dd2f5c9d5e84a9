/* For `memfathom health`: writes all the memory that a run may take, reads it back, and does both
 * again with every bit flipped. It is a benchmark in form, but is in no run and times nothing. */
#include "benchmark.h"
#include "monitor.h"
#include "step.h"

/* A launch over this much is far shorter than a watchdog allows. */
#define PIECE_BYTES (4 * GIB)

extern const char built_in_plan[];
const char built_in_plan[] = "memory-test\n";

enum { BYTES };

static const struct variant variants[] = {{"pattern", "random words, then their complements"}, {0}};

static const struct parameter parameters[] = {
    [BYTES] = {"bytes", PARAMETER_SIZE, "max", "how much to test", .least = sizeof(uint64_t)},
    {0},
};

static const struct schema schema = {"memory-test", variants, parameters};

static void settle(struct point *point) {
    point->values[BYTES].number = round_down(value_of(point, BYTES), sizeof(uint64_t));
    point->check_only = true;
}

/* All is written before any is read, so that a fault in the addresses shows too. */
static void test_pattern(uint64_t *const *d_pieces, uint64_t words, struct pattern pattern,
                         uint64_t *d_right) {
    const uint64_t piece_words = PIECE_BYTES / sizeof(uint64_t);
    for (pattern.first_word = 0; pattern.first_word < words; pattern.first_word += piece_words) {
        launch_write_pattern(pattern, d_pieces[pattern.first_word / piece_words],
                             smaller(piece_words, words - pattern.first_word));
    }
    gpu_set_bytes(d_right, 0, sizeof *d_right);
    for (pattern.first_word = 0; pattern.first_word < words; pattern.first_word += piece_words) {
        launch_count_right(pattern, d_pieces[pattern.first_word / piece_words],
                           smaller(piece_words, words - pattern.first_word), d_right);
    }
    uint64_t right = 0, first = 0;
    gpu_copy(&right, d_right, sizeof right);
    gpu_copy(&first, d_pieces[0], sizeof first);
    pattern.first_word = 0;
    ROW_CHECK(right == words && first == pattern_word(pattern, 0),
              "%" PRIu64 " of %" PRIu64 " words did not read back as written",
              larger(words - right, 1), words);
}

static void measure(const struct point *point) {
    ROW_SKIP_IF(monitor_other_processes() > 0,
                "another process is using the GPU, and might need the memory");
    const uint64_t bytes = value_of(point, BYTES), pieces = divide_up(bytes, PIECE_BYTES);
    uint64_t *d_right = gpu_alloc(sizeof *d_right),
             **d_pieces = host_alloc(pieces * sizeof *d_pieces);
    for (uint64_t piece = 0; piece < pieces; piece++) {
        d_pieces[piece] = gpu_alloc(smaller(PIECE_BYTES, bytes - piece * PIECE_BYTES));
    }
    while (row_wants_repeat()) {
        test_pattern(d_pieces, bytes / sizeof(uint64_t), (struct pattern){point->seed}, d_right);
        test_pattern(d_pieces, bytes / sizeof(uint64_t),
                     (struct pattern){point->seed, .flipped = UINT64_MAX}, d_right);
        row_record((struct sample){.checksum = bytes / sizeof(uint64_t)});
    }
}

BENCHMARK("Does all of the GPU's memory hold what is written to it?", .settle = settle,
          .measure_gpu = measure)
