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
    ROW_SKIP_IF(links < 2, "a chain needs two links: %s at this stride",
                size_text(2 * stride).text);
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

static void prepare_kernel(enum memory memory, uint64_t bytes) {
    if (memory == SHARED) {
        gpu_prefer_shared(chase_kernel(memory), bytes);
    } else if (memory == GLOBAL || memory == SINGLE || memory == TEXTURE || memory == LOCAL) {
        gpu_prefer_l1(chase_kernel(memory));
    }
    if (memory == LOCAL) {
        gpu_reserve_stack(chase_kernel(memory));
    }
}

/* chase_measure hands its launch nothing but the chase. */
static enum memory chased;

static void launch(struct chase job) { launch_chase(chased, job, NULL); }

static void measure_gpu(const struct point *point) {
    const uint64_t bytes = value_of(point, BYTES);
    struct chase job = {.chain = chain_of(point)};
    chased = (enum memory)point->variant;
    const bool has_own_size =
        chased == SHARED || chased == CONSTANT || chased == TEXTURE || chased == LOCAL;
    ROW_SKIP_IF(has_own_size && bytes > capacity_bytes(point), "needs %s, and this memory holds %s",
                size_text(bytes).text, size_text(capacity_bytes(point)).text);
    /* No cache takes part in a load from pinned memory. */
    job.warm_links = chased == PINNED ? 0 : chase_warm_links(&job.chain, point->device->l2_bytes);
    prepare_kernel(chased, bytes);
    lay_links(point, &job);
    if (chased == SINGLE) {
        single_measure(job);
    } else {
        chase_measure(job, launch);
    }
}

static void measure_host(const struct point *point) { chase_on_host(chain_of(point)); }

BENCHMARK("How long does one load take when the next depends on it?", .settle = settle,
          .measure_gpu = measure_gpu, .measure_host = measure_host, .refine = refine_curves)
