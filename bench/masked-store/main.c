/* Each lane of a warp stores its own word, unless a mask turns it off. The buffer holds a known
 * pattern beforehand, so a tally afterwards shows that each word was stored or kept as it should
 * be. */
#include "benchmark.h"
#include "schema.h"

/* A smaller buffer is covered several times in one launch, so that the launch is worth timing. */
#define LAUNCH_BYTES (2 * GIB)
enum { EIGHT_LANES = 8 };

static void settle(struct point *point) {
    point->values[BYTES].number = round_down(value_of(point, BYTES), sizeof(uint32_t));
}

static const void *kernel_for(const struct point *point, uint32_t mask) {
    const void *kernel = scatter_kernel((enum variant_index)point->variant,
                                        (enum addressing)value_of(point, ADDRESSING), mask);
    ROW_SKIP_IF(!kernel, "constant is not compiled for mask 0x%08" PRIx32 "; variable takes any",
                mask);
    return kernel;
}

/* Eight lanes store 4 over words of -1, with lane 4 off. */
static void prove_eight_lanes(const struct point *point, uint32_t *d_buffer) {
    const struct scatter scatter = {EIGHT_LANES, 0xefefefef, .stored.base = 4};
    const int32_t answer[EIGHT_LANES] = {4, 4, 4, 4, -1, 4, 4, 4};
    int32_t words[EIGHT_LANES + TILE_WORDS]; /* with the guard */
    gpu_set_bytes(d_buffer, UINT8_MAX, sizeof words);
    launch_scatter(kernel_for(point, scatter.mask), d_buffer, scatter, 1);
    gpu_wait();
    gpu_copy(words, d_buffer, sizeof words);
    for (size_t at = 0; at < COUNT_OF(words); at++) {
        ROW_CHECK(words[at] == (at < EIGHT_LANES ? answer[at] : -1),
                  "the eight-lane case did not give 4 4 4 4 -1 4 4 4");
    }
}

/* Returns a checksum of the tallies. */
static uint64_t verify_every_word(const uint32_t *d_buffer, struct scatter scatter,
                                  struct lane_tally *d_tallies) {
    struct lane_tally tallies[WARP_LANES];
    gpu_set_bytes(d_tallies, 0, sizeof tallies);
    launch_tally(d_buffer, scatter, d_tallies);
    gpu_copy(tallies, d_tallies, sizeof tallies);
    for (uint32_t lane = 0; lane < WARP_LANES; lane++) {
        const struct lane_tally found = tallies[lane], expected = expected_tally(scatter, lane);
        ROW_CHECK(found.stored == expected.stored && found.kept == expected.kept,
                  "lane %" PRIu32 " is wrong: it stored %" PRIu64 " words and kept %" PRIu64, lane,
                  found.stored, found.kept);
    }
    return checksum_of_words(tallies, (size_t)2 * WARP_LANES, sizeof(uint64_t));
}

/* The bases differ, so no word holds its stored value beforehand. */
static struct scatter random_scatter(const struct point *point, uint32_t repeat) {
    const uint64_t bits = random_word(point->seed, repeat);
    const struct pattern before = {.base = (uint32_t)bits, .step = (uint32_t)(bits >> 32) | 1};
    return (struct scatter){.words = value_of(point, BYTES) / sizeof(uint32_t),
                            .mask = (uint32_t)value_of(point, MASK),
                            .before = before,
                            .stored = {.base = ~before.base, .step = before.step}};
}

static void measure(const struct point *point) {
    const void *kernel = kernel_for(point, (uint32_t)value_of(point, MASK));
    const uint64_t bytes = value_of(point, BYTES);
    const uint64_t words = bytes / sizeof(uint32_t);
    const uint32_t passes =
        point->check_only ? 1 : (uint32_t)clamped(LAUNCH_BYTES / bytes, 1, MOST_PASSES);

    uint32_t *d_buffer = keep("buffer", 0, gpu_alloc,
                              guarded_words(larger(words, EIGHT_LANES)) * sizeof(uint32_t), NULL);
    struct lane_tally *d_tallies =
        keep("tallies", 0, gpu_alloc, WARP_LANES * sizeof(struct lane_tally), NULL);
    prove_eight_lanes(point, d_buffer);

    const uint64_t stored_bytes = stored_words(random_scatter(point, 0)) * sizeof(uint32_t);
    row_set_footprint(stored_bytes);
    for (uint32_t repeat = 0; row_wants_repeat(); repeat++) {
        /* The fill leaves L2 as dirty as the scatter will, so no write-back escapes the timer. */
        const struct scatter scatter = random_scatter(point, repeat);
        launch_fill(d_buffer, scatter);
        const double seconds = GPU_SECONDS_OF(launch_scatter(kernel, d_buffer, scatter, passes));
        row_record((struct sample){.seconds = seconds,
                                   .operations = (double)(words * passes),
                                   .bytes = (double)(stored_bytes * passes),
                                   .checksum = verify_every_word(d_buffer, scatter, d_tallies)});
    }
}

BENCHMARK("What does a store cost when a mask turns some lanes off?", .settle = settle,
          .measure_gpu = measure)
