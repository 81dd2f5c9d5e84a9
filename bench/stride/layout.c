#include "layout.h"

/* These size a launch at about half a millisecond, and label it. No figure is computed from them.
 * The work is counted in lines, or in turns of the banks, as today's cards have them. */
enum { GUESSED_LINE_BYTES = 128 };
enum { ON_CHIP_WARP_WORK = 16384, STREAMING_WARP_WORK = 256, STREAMING_WARPS = 65536 };

/* What the warps of one SM cover at a time. In no more than this they meet on the same lines, and
 * one's request to L2 serves another too. */
enum { ONE_SM_BYTES = 64 * STREAMING_WARP_WORK * GUESSED_LINE_BYTES };

static uint64_t guessed_work_per_load(struct shape shape) {
    const uint64_t power_of_two_factor = shape.stride & -shape.stride;
    const uint64_t stride = shape.source == FROM_SHARED ? power_of_two_factor : shape.stride;
    return clamped(stride * WARP_LANES / GUESSED_LINE_BYTES, 1, WARP_LANES);
}

struct lanes lay_lanes(struct shape shape) {
    const bool on_chip = shape.source != PAST_L1;
    const uint64_t warp_bytes = WARP_LANES * shape.stride;
    const uint64_t pitch = on_chip ? ON_CHIP_PITCH : warp_bytes;
    /* On chip the loads of a batch overlap, and the last one reaches past its group. */
    const uint64_t overhang = warp_bytes - smaller(warp_bytes, pitch);
    const uint64_t work = on_chip ? ON_CHIP_WARP_WORK : STREAMING_WARP_WORK;
    return (struct lanes){.stride = shape.stride,
                          .pitch = pitch,
                          .groups = (uint32_t)((shape.bytes - smaller(shape.bytes, overhang)) /
                                               (BATCH_LOADS * pitch)),
                          .batches = (uint32_t)(work / BATCH_LOADS / guessed_work_per_load(shape))};
}

/* Many short blocks, which start in order: a line comes round again only after all the others. */
uint32_t streaming_blocks(struct lanes lanes) {
    const uint64_t warps = larger(divide_up(lanes.groups, lanes.batches), STREAMING_WARPS);
    return (uint32_t)divide_up(warps, BLOCK_WARPS);
}

const char *serving_level(struct shape shape, uint64_t l2_bytes) {
    if (shape.source != PAST_L1) {
        return shape.source == FROM_SHARED ? "shared" : "L1";
    }
    /* A wide stride skips lines, and so takes less of the cache than its buffer's size. */
    const uint64_t touched_bytes =
        shape.bytes / larger(shape.stride, GUESSED_LINE_BYTES) * GUESSED_LINE_BYTES;
    if (touched_bytes >= 4 * l2_bytes) {
        return "DRAM";
    }
    return touched_bytes > ONE_SM_BYTES && shape.bytes <= l2_bytes / 2 ? "L2" : "mixed";
}
