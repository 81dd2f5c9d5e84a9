#include "step.h"

#include "benchmark.h"
#include "topology.h"

/* Prime, like CHASE_LOADS, and enough that even L1 takes far longer than reading the clock. */
enum { HOST_LOADS = 131071 };

struct host_chase {
    const struct chain *chain;
    char *memory;
    uint64_t warm_links;
    void *link;
};

static void write_links(void *context, uint64_t first, uint64_t end) {
    const struct host_chase *job = context;
    for (uint64_t position = first; position < end; position++) {
        chain_write_link(job->chain, position, job->memory, (uintptr_t)job->memory, 1);
    }
}

/* These loads do not wait for each other, so they fill the caches much sooner than a lap would. */
static void warm_caches(void *context, uint64_t first UNUSED, uint64_t end UNUSED) {
    const struct host_chase *job = context;
    const volatile char *memory = job->memory;
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint64_t back = job->warm_links; back; back--) {
            (void)memory[chain_offset(job->chain, job->chain->links - back)];
        }
    }
}

static void follow_links(void *context, uint64_t first UNUSED, uint64_t end UNUSED) {
    struct host_chase *job = context;
    void *link = job->link;
    for (uint32_t load = 0; load < HOST_LOADS; load++) {
        link = *(void **)link;
    }
    job->link = link;
}

void chase_on_host(struct chain chain) {
    const uint64_t cache_bytes = topology_cache_bytes(2) + topology_cache_bytes(3);
    struct host_chase job = {&chain, host_alloc(chain.links * chain.stride),
                             chase_warm_links(&chain, cache_bytes)};
    job.link = job.memory + chain_offset(&chain, 0);
    host_split(write_links, &job, chain.links);
    host_split(warm_caches, &job, 1);
    for (uint64_t repeat = 0; row_wants_repeat(); repeat++) {
        const double ns = 1e9 * host_time(follow_links, &job, 1);
        const uint64_t end_offset = (uint64_t)((char *)job.link - job.memory);
        ROW_CHECK(chase_end_is_right(&chain, repeat * HOST_LOADS, HOST_LOADS, end_offset),
                  "the chase did not end on the link that the chain's order gives");
        row_record((struct sample){.latency_ns = ns / HOST_LOADS, .checksum = end_offset});
    }
}
