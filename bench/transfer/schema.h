#pragma once

#include "descriptor.h"
#include "step.h"

static const struct variant variants[] = {
    [TO_DEVICE] = {"to-device", "from the host to the GPU", .crosses_bus = true},
    [TO_HOST] = {"to-host", "from the GPU to the host", .crosses_bus = true},
    /* On some sound hosts the two directions share one limit: H100s gave from 50 to 94 GB/s. */
    [BOTH] = {"both", "half of the bytes each way, at the same time", .crosses_bus = true,
              .unjudged_in = "all"},
    {0},
};

/* These ask hwloc and the system, so they are in main.c. Weak, as the report does not use them. */
__attribute__((weak)) uint64_t transfer_largest_bytes(const struct point *point);
__attribute__((weak)) uint64_t transfer_last_node(const struct point *point);

enum { PINNED, PAGEABLE };
static const char *const memories[] = {[PINNED] = "pinned", [PAGEABLE] = "pageable", NULL};

enum { BYTES, MEMORY, NUMA_NODE };
static const struct parameter parameters[] = {
    [BYTES] = {"bytes", PARAMETER_SIZE, "4K..1G", "size of one transfer",
               .largest = transfer_largest_bytes},
    [MEMORY] = {"memory", PARAMETER_CHOICE, "pinned", "kind of host memory", .choices = memories},
    [NUMA_NODE] = {"numa_node", PARAMETER_COUNT, NULL,
                   "node that holds the host memory; if left out, the one next to the GPU",
                   .most = 1023, .largest = transfer_last_node, .is_local = true},
    {0},
};

/* `both` times each direction by itself. */
static inline double to_device_rate(const struct point *point, struct reading reading) {
    return point->variant == TO_DEVICE ? reading.gb_per_s : NAN;
}

static inline double to_host_rate(const struct point *point, struct reading reading) {
    return point->variant == TO_HOST ? reading.gb_per_s : NAN;
}

enum { PLACED, PCIE_GENERATION, PCIE_LANES, LINK_PCT, TO_DEVICE_RATE, TO_HOST_RATE };
static const struct column columns[] = {
    [PLACED] = {"placed", "whether the host memory was found on that node: yes, no or unknown"},
    [PCIE_GENERATION] = {"pcie_generation", "of the link, straight after the transfers"},
    [PCIE_LANES] = {"pcie_lanes", "its width"},
    [LINK_PCT] = {"link_pct", "the rate, as a share of what that link can carry"},
    [TO_DEVICE_RATE] = {"to_device_gb_per_s", "the rate of the copies to the GPU alone",
                        .number = to_device_rate},
    [TO_HOST_RATE] = {"to_host_gb_per_s", "and of those to the host", .number = to_host_rate},
    {0},
};

static const struct schema schema = {"transfer", variants, parameters, columns};
