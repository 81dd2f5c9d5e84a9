/* One thread follows a chain of pointers through a region, so that each load waits for the one
 * before. The time for a load, against the region's size, shows every level of memory. The CPU
 * works out on which link the chase must end. include/chain.h has the order of the links, and
 * include/chase.cuh the timed loop. */
#include "benchmark.h"
#include "schema.h"

static void settle(struct point *point) {
    uint64_t *bytes = &point->values[BYTES].number, *stride = &point->values[STRIDE].number;
    const uint64_t alignment = point->variant == LOCAL ? LINE_BYTES : sizeof(uint64_t);
    *stride = divide_up(*stride, alignment) * alignment;
    *bytes = *bytes < *stride ? *bytes : round_down(*bytes, *stride);
}

static struct chain chain_of(const struct point *point) {
    const uint64_t stride = value_of(point, STRIDE), links = value_of(point, BYTES) / stride;
    ROW_SKIP_IF(links < 2, "a chain needs two links: %s at this stride", size_text(2 * stride));
    struct chain chain = chain_make(links, stride, point->seed);
    chain.linear = value_of(point, ORDER) == LINEAR;
    return chain;
}

/* How much L2 holds depends on the physical pages, by several percent. So the sizes around its end
 * share one buffer, and lie on one curve. */
static void *gpu_region(const struct point *point) {
    const uint64_t bytes = value_of(point, BYTES), kept_bytes = 2 * point->device->l2_bytes;
    return bytes <= kept_bytes ? keep("region", 0, gpu_alloc, kept_bytes, NULL) : gpu_alloc(bytes);
}

/* The chases of shared and local memory write their own links. */
static void lay_links(const struct point *point, struct chase *job) {
    const uint64_t bytes = value_of(point, BYTES);
    if (point->variant == CONSTANT) {
        void *d_links = gpu_alloc(bytes);
        chase_build(&job->chain, d_links, 0, 1);
        gpu_copy_to_symbol(constant_links_symbol(), d_links, bytes);
    } else if (point->variant == TEXTURE) {
        void *d_links = gpu_alloc(bytes);
        chase_build(&job->chain, d_links, 0, sizeof(uint32_t));
        job->texture = gpu_texture_of(d_links, bytes, sizeof(uint32_t));
    } else if (point->variant != SHARED && point->variant != LOCAL) {
        job->d_memory = point->variant == PINNED ? pinned_alloc(bytes) : gpu_region(point);
        chase_build(&job->chain, job->d_memory, (uintptr_t)job->d_memory, 1);
    }
}

/* One thread has the array of local memory, so it warms the caches alone. */
static struct launch prepare_launch(enum memory memory, uint64_t bytes) {
    struct launch launch = {chase_kernel(memory), 1, memory == LOCAL ? 1 : CHASE_THREADS};
    if (memory == SHARED) {
        gpu_prefer_shared(launch.kernel, bytes);
        launch.shared_bytes = (uint32_t)bytes;
    } else if (memory == GLOBAL || memory == SINGLE || memory == TEXTURE || memory == LOCAL) {
        gpu_prefer_l1(launch.kernel);
    }
    if (memory == LOCAL) {
        gpu_reserve_stack(launch.kernel);
    }
    return launch;
}

static void measure_gpu(const struct point *point) {
    const uint64_t bytes = value_of(point, BYTES);
    const enum memory memory = point->variant;
    struct chase job = {.chain = chain_of(point)};
    const bool has_own_size =
        memory == SHARED || memory == CONSTANT || memory == TEXTURE || memory == LOCAL;
    ROW_SKIP_IF(has_own_size && bytes > capacity_bytes(point), "needs %s, and this memory holds %s",
                size_text(bytes), size_text(capacity_bytes(point)));
    /* No cache takes part in a load from pinned memory. */
    job.warm_links = memory == PINNED ? 0 : chase_warm_links(&job.chain, point->device->l2_bytes);
    const struct launch launch = prepare_launch(memory, bytes);
    lay_links(point, &job);
    if (memory == SINGLE) {
        single_measure(job, launch);
    } else {
        chase_measure(job, launch, 0);
    }
}

static void measure_host(const struct point *point) { chase_on_host(chain_of(point)); }

BENCHMARK("How long does one load take when the next depends on it?", .settle = settle,
          .measure_gpu = measure_gpu, .measure_host = measure_host, .refine = refine_curves)
