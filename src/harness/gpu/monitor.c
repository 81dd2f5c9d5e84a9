#include "monitor.h"

#include <stdio.h>
#include <string.h>

#include "host.h"
#include "nvml.h"
#include "row.h"

typedef int find_call(const char *uuid, void **card);
typedef int text_call(char *text, unsigned capacity);
typedef int mode_call(void *card, unsigned *current, unsigned *pending);
typedef int bits_call(void *card, unsigned long long *bits);
struct process_entry {
    uint64_t unread[3];
};
typedef int processes_call(void *card, unsigned *count, struct process_entry *entries);

enum { MOST_PROCESSES = 256, NVML_NOT_SUPPORTED = 3 };
static const double POLL_SECONDS = 0.1; /* asking takes longer than a short point does */

static const struct {
    uint64_t bits;
    const char *cause;
} throttle_causes[] = {
    {0x04, "power cap"}, {0x08, "hardware slowdown"}, {0x10, "sync boost"},
    {0x60, "heat"},      {0x80, "power brake"},
};

static double next_poll_seconds;
static void *watched; /* whose processes count: the card, or a MIG instance of it */

bool monitor_open(const char *pci) {
    const bool opened = nvml_open(pci);
    watched = nvml_card();
    return opened;
}

void monitor_narrow_to_instance(const char *uuid) {
    find_call *call = nvml_find("nvmlDeviceGetHandleByUUID");
    if (!call || call(uuid, &watched)) {
        watched = NULL;
    }
}

void monitor_close(void) {
    nvml_close();
    next_poll_seconds = 0;
}

static int32_t read_mig(void) {
    mode_call *call = nvml_find("nvmlDeviceGetMigMode");
    unsigned current = 0, pending = 0;
    if (!call) {
        return MONITOR_UNKNOWN;
    }
    const int error = call(nvml_card(), &current, &pending);
    if (error == NVML_NOT_SUPPORTED) {
        return 0; /* most cards cannot be partitioned at all */
    }
    return error ? MONITOR_UNKNOWN : (int32_t)current;
}

/* Counted, not matched by process ID: a container sees other IDs than the driver does. */
static int32_t read_other_processes(void) {
    processes_call *call = nvml_find("nvmlDeviceGetComputeRunningProcesses_v3");
    struct process_entry entries[MOST_PROCESSES];
    unsigned count = MOST_PROCESSES;
    return call && watched && !call(watched, &count, entries) && count ? (int32_t)count - 1
                                                                       : MONITOR_UNKNOWN;
}

static void read_throttling(char text[MONITOR_TEXT_BYTES]) {
    bits_call *call = nvml_find("nvmlDeviceGetCurrentClocksEventReasons");
    if (!call) {
        call = nvml_find("nvmlDeviceGetCurrentClocksThrottleReasons"); /* its older name */
    }
    unsigned long long bits = 0;
    *text = '\0';
    if (!call || call(nvml_card(), &bits)) {
        return;
    }
    char *end = text;
    for (size_t index = 0; index < COUNT_OF(throttle_causes); index++) {
        if (bits & throttle_causes[index].bits) {
            end = stpcpy(stpcpy(end, end == text ? "" : ", "), throttle_causes[index].cause);
        }
    }
}

struct monitor_facts monitor_read(void) {
    struct monitor_facts facts = {
        .power_limit_w = nvml_number("nvmlDeviceGetEnforcedPowerLimit", 1000),
        .mig = read_mig(),
        .other_processes = read_other_processes(),
        .pcie_generation = nvml_number("nvmlDeviceGetCurrPcieLinkGeneration", 1),
        .pcie_lanes = nvml_number("nvmlDeviceGetCurrPcieLinkWidth", 1),
        .pcie_max_generation = nvml_number("nvmlDeviceGetMaxPcieLinkGeneration", 1),
        .pcie_max_lanes = nvml_number("nvmlDeviceGetMaxPcieLinkWidth", 1),
    };
    text_call *read_driver = nvml_find("nvmlSystemGetDriverVersion");
    if (!read_driver || read_driver(facts.driver, sizeof facts.driver)) {
        facts.driver[0] = '\0';
    }
    read_throttling(facts.throttling);
    return facts;
}

void monitor_note_disturbances(void) {
    static char throttling[MONITOR_TEXT_BYTES];
    static int32_t other_processes;
    if (host_now_seconds() >= next_poll_seconds) {
        read_throttling(throttling);
        other_processes = read_other_processes();
        next_poll_seconds = host_now_seconds() + POLL_SECONDS;
    }
    if (*throttling) {
        row_note("throttled: %s", throttling);
    }
    if (other_processes > 0) {
        row_note("another process is using the GPU");
    }
}
