/* Each SM runs one block, which keeps a set number of bytes in flight while the GPU streams through
 * a buffer: by plain loads, by cp.async, or by bulk or tensor copies. Every word that arrives is
 * added up, and the CPU knows the sum. Two variants follow a chain, to time one load or copy. */
#include "benchmark.h"
#include "schema.h"

/* Enough for --check, and few enough for a sanitizer, which takes seconds over a full GPU. */
enum { CHECKED_BLOCKS = 3 };

static void settle(struct point *point) {
    struct value *values = point->values;
    values[BYTES].number = buffer_bytes_of(point);
    if (is_latency(point->variant)) {
        values[IN_FLIGHT_BYTES] = (struct value){0};
    } else {
        const struct shape shape = shape_at(point);
        values[IN_FLIGHT_BYTES].number = (uint64_t)shape.stages * shape.stage_bytes;
    }
    if (moves_tiles(point->variant)) {
        values[TILE].number = tile_bytes_of(point);
    } else if (point->variant != BULK_LATENCY) {
        values[TILE] = (struct value){0};
    }
}

static const void *kernel_for(enum method method, uint32_t stages) {
    const void *kernel = method_kernel(method, stages);
    if (method == CP_ASYNC) {
        gpu_require_capability(kernel, CP_ASYNC_CAPABILITY, "copies with cp.async");
    } else if (method != LOAD && method != LOAD_LATENCY) {
        gpu_require_capability(kernel, CLUSTER_CAPABILITY, "bulk and tensor copies");
    }
    return kernel;
}

static struct launch prepare_launch(const struct point *point, struct job job) {
    const void *kernel = kernel_for(job.method, job.shape.stages);
    const uint64_t in_flight_bytes = value_of(point, IN_FLIGHT_BYTES);
    ROW_SKIP_IF(in_flight_bytes > block_holds_bytes(point),
                "needs %s in flight, and a block has the threads and memory for %s",
                size_text(in_flight_bytes), size_text(block_holds_bytes(point)));
    ROW_SKIP_IF(in_flight_bytes > most_in_flight_bytes(point),
                "needs a buffer of %s, for all that the SMs have in flight",
                size_text(in_flight_bytes * point->device->processors));
    const uint64_t shared_bytes = shared_bytes_of(job.method, job.shape);
    gpu_prefer_shared(kernel, shared_bytes);
    /* Even a load that bypasses L1 holds a line of it while in flight. */
    gpu_prefer_l1_beside(kernel, job.blocks, shared_bytes + gpu_kernel_facts(kernel).shared_bytes);
    return (struct launch){kernel, job.blocks, job.shape.threads, (uint32_t)shared_bytes};
}

static void check_tally(struct job job, const struct tally *tally, uint32_t seed) {
    ROW_CHECK(tally->sum - POISON_WORD == stream_sum(job.stream, seed),
              "the sum of what arrived differs from the CPU's");
    uint32_t processors = 0;
    for (uint32_t at = 0; at < MOST_PROCESSORS; at++) {
        processors += tally->ran_on[at] == 1;
    }
    if (processors != job.blocks) {
        row_note("%" PRIu32 " blocks shared %" PRIu32 " SMs", job.blocks, processors);
    }
}

static void measure_stream(const struct point *point) {
    const uint64_t bytes = value_of(point, BYTES);
    const uint32_t processors = point->device->processors;
    const uint32_t blocks =
        point->check_only ? (uint32_t)smaller(CHECKED_BLOCKS, processors) : processors;
    struct job job = {point->variant, shape_at(point), .blocks = blocks};
    const struct launch launch = prepare_launch(point, job);
    job.stream = stream_for(job.method, job.shape, job.blocks, bytes, point->check_only);
    bool fresh = false;
    void *d_data = keep("buffer", point->seed, gpu_alloc, bytes, &fresh);
    if (fresh) {
        launch_fill(d_data, bytes, point->seed);
    }
    job.d_data = d_data;
    job.d_tally = keep("tally", 0, gpu_alloc, sizeof *job.d_tally, NULL);
    struct tensor_map map = {0};
    if (job.method == TENSOR) {
        gpu_tensor_map(&map, d_data, bytes / ROW_BYTES, ROW_BYTES,
                       job.shape.stage_bytes / ROW_BYTES);
    }
    row_set_footprint((uint64_t)job.stream.pieces * job.stream.piece_vectors * VECTOR_BYTES);
    /* A repeat goes on where the last one ended, so that it does not find its lines in L2. */
    for (; row_wants_repeat(); job.stream = stream_after(job.stream)) {
        struct tally tally;
        gpu_poison(job.d_tally, sizeof tally);
        const double seconds = GPU_SECONDS_OF(LAUNCH(launch, &job, &map));
        gpu_copy(&tally, job.d_tally, sizeof tally);
        check_tally(job, &tally, point->seed);
        row_record((struct sample){.seconds = seconds,
                                   .bytes = (double)stream_bytes(job.stream),
                                   .checksum = tally.sum - POISON_WORD});
    }
}

static void measure_latency(const struct point *point) {
    const uint32_t tile_bytes = (uint32_t)value_of(point, TILE);
    const struct launch launch = {kernel_for(point->variant, 1), 1, CHASE_THREADS, tile_bytes};
    const uint64_t bytes = value_of(point, BYTES);
    struct chase chase = {chain_make(bytes / LINE_BYTES, LINE_BYTES, point->seed)};
    chase.warm_links = chase_warm_links(&chase.chain, point->device->l2_bytes);
    /* A tile may start at the last link. */
    bool fresh = false;
    chase.d_memory =
        keep("buffer", ~(uint64_t)point->seed, gpu_alloc, bytes + MOST_TILE_BYTES, &fresh);
    if (fresh) {
        gpu_fill_random(chase.d_memory, bytes + MOST_TILE_BYTES, point->seed);
        chase_build(&chase.chain, chase.d_memory, (uint64_t)chase.d_memory, 1);
    }
    chase_measure(chase, launch, tile_bytes);
}

static void measure(const struct point *point) {
    (is_latency(point->variant) ? measure_latency : measure_stream)(point);
}

BENCHMARK("How many bytes must each SM keep in flight to stream at full speed?", .settle = settle,
          .measure_gpu = measure)
