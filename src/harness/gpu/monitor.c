#include "monitor.h"

#include "host.h"
#include "row.h"

int nvmlDeviceGetHandleByUUID(const char *uuid, void **card);
int nvmlDeviceGetMigMode(void *card, unsigned *current, unsigned *pending);
int nvmlDeviceGetComputeRunningProcesses_v3(void *card, unsigned *count, uint64_t (*entries)[3]);

enum { MOST_PROCESSES = 256 };
/* A change of clocks sets this bit too, for a moment. */
enum { HARDWARE_SLOWDOWN = 0x08, LASTING_SAMPLES = 5, SAMPLE_US = 50000 };
/* A desktop stays below the first. Any CUDA context on a data centre's card takes the second. */
enum { BUSY_PCT = 30 };
#define BUSY_BYTES (256 * MIB)
/* Utilisation is a mean over up to a second, so work that has ended still shows. */
static const double FADING_SECONDS = 1.5;
static const double POLL_SECONDS = 0.1; /* asking takes longer than a short point does */

static const struct {
    uint64_t bits;
    const char *cause;
} throttle_causes[] = {
    {0x04, "power cap"},   {HARDWARE_SLOWDOWN, "lasting hardware slowdown"},
    {0x10, "sync boost"},  {0x60, "heat"},
    {0x80, "power brake"},
};

static double next_poll_seconds;
static void *watched; /* whose processes count: the card, or a MIG instance of it */

bool monitor_open(const char *address, const char *uuid) {
    if (!nvml_start() || nvml_choose(address)) {
        nvml_close();
    }
    watched = nvml_card;
    next_poll_seconds = 0;
    if (!strncmp(uuid, "MIG-", strlen("MIG-")) &&
        NVML_CALL(nvmlDeviceGetHandleByUUID, uuid, &watched)) {
        watched = NULL;
    }
    return nvml_card;
}

int32_t monitor_is_partitioned(void) {
    unsigned current = 0, pending = 0;
    if (!nvml_card) {
        return MONITOR_UNKNOWN;
    }
    const int error = NVML_CALL(nvmlDeviceGetMigMode, nvml_card, &current, &pending);
    if (error == NVML_NOT_SUPPORTED) {
        return 0; /* most cards cannot be partitioned at all */
    }
    return nvml_succeeds(error) ? (int32_t)current : MONITOR_UNKNOWN;
}

/* Counted, not matched by process ID: a container sees other IDs than the driver does. */
static int32_t read_processes(void) {
    uint64_t entries[MOST_PROCESSES][3];
    unsigned count = MOST_PROCESSES;
    const bool is_known =
        watched &&
        nvml_succeeds(NVML_CALL(nvmlDeviceGetComputeRunningProcesses_v3, watched, &count, entries));
    return is_known ? (int32_t)count : MONITOR_UNKNOWN;
}

/* So many processes hold the card but only wait, as Python does while `limit` measures for it. */
static int32_t idle_processes(void) {
    const char *const text = getenv("MEMFATHOM_IDLE_PROCESSES");
    uint64_t count = 0;
    return text && !count_parse(text, &count) ? (int32_t)smaller(count, MOST_PROCESSES) : 0;
}

int32_t monitor_other_processes(void) {
    const int32_t all = read_processes();
    return all <= 0 ? MONITOR_UNKNOWN : all > idle_processes() ? all - 1 - idle_processes() : 0;
}

/* A container's list has only its own processes, but these two figures are the whole card's. */
static enum card_use read_use(void) {
    struct {
        unsigned version;
        unsigned long long total, reserved, free, used;
    } memory = {NVML_VERSION(memory, 2U)};
    struct {
        unsigned processors_pct, memory_pct;
    } load = {0};
    if (read_processes() > idle_processes() ||
        (!idle_processes() && nvml_ask("nvmlDeviceGetMemoryInfo_v2", watched, &memory) &&
         memory.used > BUSY_BYTES && nvml_number("nvmlDeviceGetDisplayActive") != 1)) {
        return USE_TAKEN;
    }
    const bool is_known =
        watched == nvml_card && nvml_ask("nvmlDeviceGetUtilizationRates", watched, &load);
    return is_known && load.processors_pct >= BUSY_PCT ? USE_WORKING : USE_NONE;
}

enum card_use monitor_use(enum card_use harmless) {
    const double end_seconds = host_now_seconds() + FADING_SECONDS;
    enum card_use use = read_use();
    for (; use > harmless && host_now_seconds() < end_seconds; use = read_use()) {
        usleep(SAMPLE_US);
    }
    return use;
}

static unsigned long long read_clock_events(void) {
    static const char name[] = "nvmlDeviceGetCurrentClocksEventReasons";
    static const char older_name[] = "nvmlDeviceGetCurrentClocksThrottleReasons";
    unsigned long long bits = 0;
    return nvml_ask(nvml_find(name) ? name : older_name, nvml_card, &bits) ? bits : 0;
}

const char *monitor_throttling(void) {
    unsigned long long bits = read_clock_events();
    for (int sample = 1; sample < LASTING_SAMPLES && bits & HARDWARE_SLOWDOWN; sample++) {
        usleep(SAMPLE_US);
        bits &= read_clock_events() | ~(unsigned long long)HARDWARE_SLOWDOWN;
    }
    const char *causes = "";
    foreach (known, throttle_causes, COUNT_OF(throttle_causes)) {
        causes = bits & known->bits ? joined(causes, ", ", known->cause) : causes;
    }
    return causes;
}

void monitor_note_disturbances(void) {
    static const char *throttling = "";
    static int32_t other_processes;
    if (host_now_seconds() >= next_poll_seconds) {
        throttling = monitor_throttling();
        other_processes = monitor_other_processes();
        next_poll_seconds = host_now_seconds() + POLL_SECONDS;
    }
    if (*throttling) {
        row_note("throttled: %s", throttling);
    }
    if (other_processes > 0) {
        row_note("another process is using the GPU");
    }
}
