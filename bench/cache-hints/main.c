/* A kernel streams through far more than L2 holds, and meanwhile reads a table at random. The
 * stream pushes the table out of L2, unless a hint prevents it. Each variant is the same work with
 * another hint; `fetch` reads the table alone. The CPU replays a sample of the blocks. The settings
 * of L2 are in src/harness/gpu/l2.c. */
#include "benchmark.h"
#include "schema.h"

/* A shorter stream would itself stay in L2 in good part. */
enum { SHORTEST_STREAM_IN_L2S = 8 };

static void settle(struct point *point) {
    struct value *bytes = &point->values[BYTES];
    bytes->number = bytes->present ? round_down(bytes->number, sizeof(uint64_t))
                                   : usual_table_bytes(point->device, (enum hint)point->variant);
    bytes->present = true;
    point->values[point->variant == FETCH ? STREAM : FETCH_BYTES] = (struct value){0};
}

static void apply_hint(const struct point *point, const void *kernel, void *d_table) {
    if (point->variant == EVICT_LAST) {
        gpu_require_capability(kernel, L2_POLICY_CAPABILITY, "evict-last loads");
        l2_demote_afterwards();
    } else if (point->variant == PERSIST) {
        gpu_require_capability(kernel, L2_POLICY_CAPABILITY, "access policy windows");
        row_set(SET_ASIDE_BYTES, (double)l2_persist(d_table, value_of(point, BYTES)));
    } else if (point->variant == FETCH) {
        row_set(DEFAULT_FETCH, (double)l2_set_fetch_bytes(value_of(point, FETCH_BYTES)));
    }
}

static const void *make_stream(const struct point *point, uint64_t bytes) {
    const uint64_t shortest = SHORTEST_STREAM_IN_L2S * point->device->l2_bytes;
    ROW_SKIP_IF(bytes < shortest && !point->check_only,
                "needs a stream of %s to outgrow L2, and there is room for %s", size_text(shortest),
                size_text(bytes));
    row_set(STREAMED_BYTES, (double)bytes);
    return keep_random("stream", TARGET_GPU, bytes, stream_seed(point->seed));
}

static void measure(const struct point *point) {
    const uint64_t table_bytes = value_of(point, BYTES);
    const uint64_t stream_bytes = stream_bytes_for(point->device, point->check_only);
    struct hinted_job job = hinted_job_for((enum hint)point->variant, table_bytes, stream_bytes,
                                           value_of(point, STREAM), point->seed);
    const void *d_stream = job.hint == FETCH ? NULL : make_stream(point, stream_bytes);
    uint32_t *d_table = gpu_alloc(table_bytes);
    gpu_fill_random(d_table, table_bytes, table_seed(point->seed));
    uint64_t slots[SLOTS], *d_slots = gpu_alloc(sizeof slots);
    const struct launch launch = {hinted_kernel(job.hint), job.blocks, BLOCK_THREADS};
    apply_hint(point, launch.kernel, d_table);
    /* Only the stream's bytes count, where there is one: the table's may come from L2. */
    const uint64_t moved_bytes = d_stream ? stream_bytes : job_reads(&job) * sizeof *d_table;
    row_set_footprint(d_stream ? stream_bytes : table_bytes);
    for (; row_wants_repeat(); job.first_read += job_reads(&job)) {
        gpu_set_bytes(d_slots, 0, sizeof slots);
        const double seconds = GPU_SECONDS_OF(LAUNCH(launch, &job, &d_stream, &d_table, &d_slots));
        gpu_copy(slots, d_slots, sizeof slots);
        ROW_CHECK(slots_are_right(&job, slots), "the sums of what was read differ from the CPU's");
        row_record((struct sample){.seconds = seconds,
                                   .operations = (double)job_reads(&job),
                                   .bytes = (double)moved_bytes,
                                   .checksum = checksum_of_words(slots, SLOTS, sizeof *slots)});
    }
}

BENCHMARK("Which cache hints keep a table in L2 beside a stream, and which cost time?",
          .settle = settle, .measure_gpu = measure)
