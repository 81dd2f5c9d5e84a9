/* Copies between the host's memory and the GPU's, by the runtime's own call: no kernel is timed.
 * Small copies go in batches, the host's buffer is put on a chosen NUMA node, and every word is
 * checked. */
#include "benchmark.h"
#include "monitor.h"
#include "placement.h"
#include "schema.h"

uint64_t transfer_largest_bytes(const struct point *point) {
    return smaller(point->device->usable_bytes, host_available_bytes() / 2);
}

uint64_t transfer_last_node(const struct point *point UNUSED) {
    return placement_last_node(topology_get());
}

/* A batch is about this large, so that starting and stopping the timer does not count. */
#define BATCH_BYTES (32 * MIB)
#define LARGE_STEP_BYTES (256 * MIB)
enum { MOST_COPIES = 128, CHECKED_COPIES = 3 };

static void settle(struct point *point) {
    const uint64_t unit = point->variant == BOTH ? 2 * WORD_BYTES : WORD_BYTES;
    point->values[BYTES].number = larger(round_down(value_of(point, BYTES), unit), unit);
    if (!point->values[NUMA_NODE].present) {
        point->values[NUMA_NODE].present = true;
        point->values[NUMA_NODE].number =
            placement_near_node(topology_get(), topology_granted_cpus(), point->device->pci);
    }
}

/* Pinning memory takes far longer than copying it, so all sizes share two buffers. */
static void *host_buffer(const struct point *point, uint64_t bytes) {
    const uint64_t node = value_of(point, NUMA_NODE);
    ROW_SKIP_IF(placement_is_gpu_memory(topology_get(), node),
                "NUMA node %" PRIu64 " is a GPU's memory, not the host's", node);
    ROW_SKIP_IF(!placement_has_node(topology_get(), node), "this process has no NUMA node %" PRIu64,
                node);
    if (!placement_request(topology_get(), (uint32_t)node) &&
        hwloc_get_nbobjs_by_type(topology_get(), HWLOC_OBJ_NUMANODE) > 1) {
        row_note("placing memory on node %" PRIu64 " was refused: %s", node, strerror(errno));
    }
    const bool pinned = value_of(point, MEMORY) == PINNED;
    const bool small = bytes <= BATCH_BYTES;
    return keep(small ? "small buffer" : "large buffer", node << 1 | pinned,
                pinned ? pinned_alloc : host_alloc,
                small ? BATCH_BYTES : divide_up(bytes, LARGE_STEP_BYTES) * LARGE_STEP_BYTES, NULL);
}

static double time_batch(struct batch batch, bool pinned) {
    if (pinned) {
        return GPU_SECONDS_OF(batch_queue(batch));
    }
    /* The CPU copies pageable memory through a pinned buffer of the driver's. It would start before
     * the GPU's timer does. */
    gpu_wait();
    const double start = host_now_seconds();
    batch_queue(batch);
    gpu_wait();
    return host_now_seconds() - start;
}

static void describe_link(uint32_t directions) {
    /* As it is now: an idle link slows down to save power. */
    const int32_t generation = nvml_number("nvmlDeviceGetCurrPcieLinkGeneration");
    const int32_t lanes = nvml_number("nvmlDeviceGetCurrPcieLinkWidth");
    const double limit_gb_per_s = directions * link_gb_per_s(generation, lanes);
    if (!(limit_gb_per_s > 0)) {
        return;
    }
    row_set(PCIE_GENERATION, generation);
    row_set(PCIE_LANES, lanes);
    /* Not a failure: a virtual machine may misstate the link, and some GPUs have another too. */
    if (row_reading().gb_per_s > limit_gb_per_s) {
        row_note("faster than the stated PCIe link, so that is not the link in use");
    } else {
        row_set(LINK_PCT, 100 * row_reading().gb_per_s / limit_gb_per_s);
    }
}

static void describe_place(const void *memory, uint64_t bytes, uint32_t node) {
    static const char *const answers[] = {
        [PLACED_AS_ASKED] = "yes", [PLACED_ELSEWHERE] = "no", [PLACED_UNKNOWN] = "unknown"};
    const enum placed placed = placement_read_back(topology_get(), memory, bytes, node);
    row_set_text(PLACED, answers[placed]);
    if (placed == PLACED_ELSEWHERE) {
        row_note("the host memory is not all on node %" PRIu32, node);
    }
}

static void measure(const struct point *point) {
    const uint64_t bytes = value_of(point, BYTES);
    const uint64_t copies =
        clamped(BATCH_BYTES / bytes, 1, point->check_only ? CHECKED_COPIES : MOST_COPIES);
    void *d_buffer = gpu_alloc(copies * bytes);
    void *buffer = host_buffer(point, copies * bytes);
    const struct batch batch =
        batch_prepare(point->variant, bytes, copies, buffer, d_buffer, point->seed);
    while (row_wants_repeat()) {
        batch_poison(batch);
        const double seconds = time_batch(batch, value_of(point, MEMORY) == PINNED);
        ROW_CHECK(batch_arrived(batch), "what arrived is not what was sent");
        row_record((struct sample){.seconds = seconds,
                                   .operations = (double)copies,
                                   .bytes = (double)(copies * bytes),
                                   .checksum = batch.xor_of_stream});
        if (point->variant == BOTH) {
            row_record_column(TO_DEVICE_RATE, leg_gb_per_s(batch.out));
            row_record_column(TO_HOST_RATE, leg_gb_per_s(batch.back));
        }
    }
    describe_link(point->variant == BOTH ? 2 : 1);
    const uint64_t wrong_words = batch_wrong_words(batch);
    ROW_CHECK(wrong_words == 0, "%" PRIu64 " of the words that reached the host are wrong",
              wrong_words);
    describe_place(buffer, copies * bytes, (uint32_t)value_of(point, NUMA_NODE));
}

BENCHMARK("How fast does data move between the host and the GPU?", .settle = settle,
          .measure_gpu = measure)
