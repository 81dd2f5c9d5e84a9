/* An element-wise function is applied to a tensor-core accumulator between multiplies: in
 * registers, by a run-time index, or after a round trip through memory. The inputs are small whole
 * numbers, so the CPU's answer is exact. */
#include "benchmark.h"
#include "schema.h"

enum { SAMPLED_BLOCKS = 4, CHECKED_MULTIPLIES = 11 };

/* The variants that leave the registers are tens of times slower, and get less to do. */
static uint32_t multiplies_for(const struct point *point) {
    const bool in_registers = point->variant == NONE || point->variant == REGISTERS;
    return point->check_only ? CHECKED_MULTIPLIES : MOST_MULTIPLIES / (in_registers ? 1U : 16U);
}

/* `matrices` is NULL for the constants. Returns a checksum of the block's elements. */
static uint64_t verify_block(const struct point *point, struct multiplication job,
                             const struct matrices *matrices, uint64_t block) {
    const enum matrix_type type = (enum matrix_type)value_of(point, TYPE);
    union block_output output;
    gpu_copy(&output, (const uint8_t *)job.d_tiles + block * block_bytes(type), block_bytes(type));
    uint64_t checksum = 0;
    for (uint32_t at = 0; at < block_elements(type); at++) {
        const double found = output_element(type, &output, at);
        const int64_t expected =
            expected_element(type, matrices, job.multiplies, point->variant != NONE, at);
        ROW_CHECK(found == (double)expected,
                  "with %s matrices, element %" PRIu32 " of block %" PRIu64 " is %g, not %" PRId64,
                  matrices ? "random" : "constant", at, block, found, expected);
        checksum = checksum_add(checksum, (uint64_t)(int64_t)found);
    }
    return checksum;
}

static void measure(const struct point *point) {
    const enum matrix_type type = (enum matrix_type)value_of(point, TYPE);
    const void *kernel = multiply_kernel(type, (enum variant_index)point->variant);
    gpu_require_capability(kernel, FIRST_CAPABILITY(type),
                           joined(types[type], " ", "tensor cores"));
    const uint32_t blocks =
        point->check_only ? 3 : point->device->processors * BLOCKS_PER_PROCESSOR;
    uint8_t *d_tiles = gpu_alloc(blocks * block_bytes(type));
    const uint64_t fragment_bytes = block_bytes(type) / BLOCK_THREADS;
    row_set(LOCAL_BYTES,
            (double)gpu_expect_local_bytes(kernel, point->variant == INDEXED ? fragment_bytes : 0));

    const struct launch one_block = {kernel, 1, BLOCK_THREADS};
    const struct multiplication constant_case = {.d_tiles = d_tiles, .multiplies = 1};
    gpu_poison(d_tiles, block_bytes(type));
    LAUNCH(one_block, &constant_case);
    gpu_wait();
    verify_block(point, constant_case, NULL, 0);

    const uint32_t multiplies = multiplies_for(point);
    struct matrices matrices, *d_matrices = gpu_alloc(sizeof matrices);
    void *d_operands = gpu_alloc(OPERANDS_BYTES);
    random_matrices(type, point->seed, &matrices);
    gpu_copy(d_matrices, &matrices, sizeof matrices);
    const struct launch converting = {convert_kernel(type), TILES, LARGEST_TILE};
    LAUNCH(converting, &d_matrices, &d_operands);

    const struct launch launch = {kernel, blocks, BLOCK_THREADS};
    for (uint32_t repeat = 0; row_wants_repeat(); repeat++) {
        gpu_poison(d_tiles, blocks * block_bytes(type));
        const struct multiplication job = {d_operands, d_tiles, multiplies, repeat};
        struct sample sample = {.seconds = GPU_SECONDS_OF(LAUNCH(launch, &job)),
                                .operations = (double)blocks * TILES * multiplies};
        for (uint32_t i = 0; i < SAMPLED_BLOCKS; i++) {
            const uint64_t block = sampled_thread(point->seed + repeat, i, blocks);
            sample.checksum = verify_block(point, job, &matrices, block);
        }
        row_record(sample);
    }
}

BENCHMARK("What does an element-wise function on a tensor-core fragment cost?",
          .measure_gpu = measure)
