/* The one device that a program measures: a GPU, or the host's CPU. */
#pragma once

#include "portable.h"

enum target { TARGET_GPU, TARGET_HOST };

enum { DEVICE_NAME_BYTES = 256, DEVICE_UUID_BYTES = 48, DEVICE_PCI_BYTES = 32 };

struct device {
    enum target target;
    char name[DEVICE_NAME_BYTES];    /* the card's, or "host" */
    char binding[DEVICE_NAME_BYTES]; /* the CPUs that the program got, as a list: 0-7,16-23 */
    uint64_t usable_bytes;           /* what one point may allocate */
    uint64_t total_bytes;
    uint32_t processors; /* SMs, or CPU threads */

    /* The rest is a GPU's alone. */
    char uuid[DEVICE_UUID_BYTES]; /* GPU-xxxxxxxx-... */
    char pci[DEVICE_PCI_BYTES];   /* 0000:3b:00.0 */
    uint32_t threads_per_processor;
    uint32_t compute_capability; /* 90 for 9.0 */
    uint64_t l2_bytes;
    uint64_t shared_bytes_per_block; /* the most that a kernel can ask for */
    uint64_t shared_bytes_per_processor;
    uint64_t texture_words; /* the longest linear texture */
    double peak_clock_mhz, memory_clock_mhz;
    double pins_gb_per_s;                     /* peak memory bandwidth; 0 if it is not known */
    uint32_t driver_version, toolkit_version; /* of CUDA: 13000 for 13.0 */
    bool ecc, watchdog;
    bool integrated; /* its memory is the host's, as on a Jetson or a DGX Spark */
};

/* Whether `request` has the form auto, host, an index or a UUID. */
bool device_request_is_valid(const char *request);
/* The target that a request means on this machine. Opens nothing. */
enum target device_target(const char *request);

/* Opens the device, binds the process to the CPUs next to it and starts the monitor. On failure it
 * says why on standard error; the exit status is then EXIT_NO_DEVICE. */
bool device_open(const char *request, struct device *device);
void device_close(const struct device *device);

/* For --dry-run: the real host, or the limits of a nominal GPU, so that `max` has a meaning. */
void device_assume(enum target target, struct device *device);

/* A buffer that stays in L2 and not in L1. It is a power of two, and all cards with 16 MiB of L2 or
 * more get the same one, so that their rows compare. */
static inline uint64_t in_l2_bytes(uint64_t l2_bytes) {
    return clamped(power_of_two_within(l2_bytes / 2), 128 * KIB, 8 * MIB);
}

static inline uint64_t device_resident_threads(const struct device *device) {
    return (uint64_t)device->processors * device->threads_per_processor;
}

/* What a PCIe link carries in one direction, after line coding and before packet headers; NAN for a
 * link that is unknown. */
static inline double link_gb_per_s(int32_t generation, int32_t lanes) {
    /* For each generation: 10^9 transfers a second, times the share of the bits that are data. */
    static const double lane_gbits_per_s[] = {
        2.5 * 8 / 10,     5.0 * 8 / 10,     8.0 * 128 / 130,
        16.0 * 128 / 130, 32.0 * 128 / 130, 64.0 * 242 / 256,
    };
    if (generation < 1 || generation > (int32_t)COUNT_OF(lane_gbits_per_s) || lanes < 1) {
        return NAN;
    }
    return lane_gbits_per_s[generation - 1] * lanes / 8;
}
