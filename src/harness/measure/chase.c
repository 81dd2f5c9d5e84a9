#include "chase.h"

#include "../gpu/kernels.h"
#include "benchmark.h"

enum { CACHE_FILLS = 4, SECTOR_BYTES = 32 };

uint64_t chase_warm_links(const struct chain *chain, uint64_t cache_bytes) {
    /* Links that share a line take less of the cache each; none takes more than a line. */
    const uint64_t bytes_per_link = clamped(chain->stride, SECTOR_BYTES, LINE_BYTES);
    return smaller(chain->links, CACHE_FILLS * cache_bytes / bytes_per_link);
}

void chase_build(const struct chain *chain, void *d_memory, uint64_t origin, uint32_t unit) {
    launch_write_links(*chain, d_memory, origin, unit);
    gpu_wait();
}

void chase_measure(struct chase chase, struct launch launch, uint32_t argument) {
    chase.d_result = gpu_alloc(sizeof *chase.d_result);
    for (uint64_t repeat = 0; row_wants_repeat(); repeat++) {
        /* Each repeat goes on along the chain; from the head, it would find its lines cached. */
        chase.start = repeat * CHASE_LOADS % chase.chain.links;
        gpu_poison(chase.d_result, sizeof *chase.d_result);
        LAUNCH(launch, &chase, &argument);
        struct chase_result result;
        gpu_copy(&result, chase.d_result, sizeof result);
        ROW_CHECK(chase_end_is_right(&chase.chain, chase.start, CHASE_LOADS, result.end_offset),
                  "the chase did not end on the link that the CPU worked out");
        row_record((struct sample){
            .latency_cycles = (double)result.elapsed.cycles / CHASE_TIMED_LOADS,
            .latency_ns = (double)result.elapsed.nanoseconds / CHASE_TIMED_LOADS,
            .checksum = result.end_offset,
        });
    }
}
