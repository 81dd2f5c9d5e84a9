/* What it costs to wait for other threads' data: many steps, with one kind of wait between them.
 *
 * Read step.h (a step), then this file and kernels.cu. */
#include "benchmark.h"
#include "schema.h"

/* So many that the start of the first is about 1% of the time. Inner steps are the quickest. */
enum { LAUNCHED_STEPS = 512, INNER_STEPS = 4096, CHECK_STEPS = 33 };
/* Graphs have had programmatic dependencies since CUDA 12.3. */
enum { EARLY_CUDA_VERSION = 12030 };

static void require_features(enum handoff handoff, const struct device *device) {
    if (handoff == CLUSTER || handoff == EARLY) {
        gpu_require_capability(handoff_kernel(handoff), CLUSTER_CAPABILITY,
                               handoff == CLUSTER ? "clusters" : "programmatic dependent launches");
    }
    ROW_SKIP_IF(handoff == EARLY &&
                    smaller(device->driver_version, device->toolkit_version) < EARLY_CUDA_VERSION,
                "programmatic dependent launches in a graph need CUDA 12.3");
}

static struct relay relay_for(enum handoff handoff, const struct point *point) {
    const uint32_t sms = point->device->processors, warps = BLOCK_THREADS / WARP_LANES;
    const uint32_t blocks = handoff == CLUSTER ? CLUSTER_BLOCKS : handoff >= FLAG ? 2 : sms;
    const uint32_t steps = handoff < GRID ? LAUNCHED_STEPS : INNER_STEPS;
    return (struct relay){.parties = handoff == BLOCK ? blocks * warps : blocks,
                          .ring = handoff == BLOCK ? warps : blocks,
                          .steps = point->check_only ? CHECK_STEPS : steps};
}

static void launch_steps(enum handoff handoff, struct relay relay) {
    for (uint32_t step = 0; step < (handoff < GRID ? relay.steps : 1); step++) {
        handoff_launch(handoff, relay, step, gpu_stream());
        if (handoff == HOST) {
            gpu_stream_wait();
        }
    }
}

static void measure(const struct point *point) {
    const enum handoff handoff = point->variant;
    require_features(handoff, point->device);
    struct relay relay = relay_for(handoff, point);
    const uint64_t bytes = relay.parties * sizeof *relay.boxes;
    struct mailbox *first = host_alloc(bytes), *last = host_alloc(bytes),
                   *found = host_alloc(bytes);
    for (uint32_t party = 0; party < relay.parties; party++) {
        first[party] = last[party] = (struct mailbox){{random_word32(point->seed, party)}};
    }
    relay.boxes = last;
    replay(relay);
    relay.boxes = gpu_alloc(bytes);
    void *graph = NULL;
    if (handoff == GRAPH || handoff == EARLY) {
        graph_begin();
        launch_steps(handoff, relay);
        graph = graph_end();
    }
    while (row_wants_repeat()) {
        gpu_copy(relay.boxes, first, bytes);
        const double seconds =
            GPU_SECONDS_OF(graph ? graph_launch(graph) : launch_steps(handoff, relay));
        struct sample sample = {.latency_ns = 1e9 * seconds / relay.steps};
        gpu_copy(found, relay.boxes, bytes);
        for (uint32_t party = 0; party < relay.parties; party++) {
            ROW_CHECK(memcmp(found[party].words, last[party].words, sizeof last->words) == 0,
                      "a word differs from the CPU's, so some step did not wait");
            sample.checksum = checksum_add(sample.checksum, found[party].words[0]);
        }
        row_record(sample);
    }
}

BENCHMARK("What does it cost to wait for other threads' data?", .measure_gpu = measure)
