#include "monitor.h"

#include "base.h"
#include "host.h"
#include "nvml.h"
#include "row.h"

typedef int find_call(const char *uuid, void **card);
typedef int text_call(char *text, unsigned capacity);
typedef int mode_call(void *card, unsigned *current, unsigned *pending);
struct process_entry {
    uint64_t unread[3];
};
typedef int processes_call(void *card, unsigned *count, struct process_entry *entries);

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
    watched = nvml_card();
    find_call *call = nvml_find("nvmlDeviceGetHandleByUUID");
    if (!strncmp(uuid, "MIG-", strlen("MIG-")) && (!call || call(uuid, &watched))) {
        watched = NULL;
    }
    return nvml_card();
}

void monitor_close(void) {
    nvml_close();
    watched = NULL;
    next_poll_seconds = 0;
}

int32_t monitor_is_partitioned(void) {
    mode_call *call = nvml_find("nvmlDeviceGetMigMode");
    unsigned current = 0, pending = 0;
    if (!call || !nvml_card()) {
        return MONITOR_UNKNOWN;
    }
    const int error = call(nvml_card(), &current, &pending);
    if (error == NVML_NOT_SUPPORTED) {
        return 0; /* most cards cannot be partitioned at all */
    }
    return nvml_succeeds(error) ? (int32_t)current : MONITOR_UNKNOWN;
}

/* Counted, not matched by process ID: a container sees other IDs than the driver does. */
static int32_t read_processes(void) {
    processes_call *call = nvml_find("nvmlDeviceGetComputeRunningProcesses_v3");
    struct process_entry entries[MOST_PROCESSES];
    unsigned count = MOST_PROCESSES;
    return call && watched && nvml_succeeds(call(watched, &count, entries)) ? (int32_t)count
                                                                            : MONITOR_UNKNOWN;
}

/* So many processes hold the card but only wait, as Python does while `limit` measures for it. */
static int32_t idle_processes(void) {
    const char *const text = getenv("MEMFATHOM_IDLE_PROCESSES");
    uint64_t count = 0;
    return text && !count_parse(text, &count) ? (int32_t)smaller(count, MOST_PROCESSES) : 0;
}

static int32_t read_other_processes(void) {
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
         memory.used > BUSY_BYTES && nvml_number("nvmlDeviceGetDisplayActive", 1) != 1)) {
        return USE_TAKEN;
    }
    const bool is_known =
        watched == nvml_card() && nvml_ask("nvmlDeviceGetUtilizationRates", watched, &load);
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
    return nvml_ask(nvml_find(name) ? name : older_name, nvml_card(), &bits) ? bits : 0;
}

static void read_throttling(char text[MONITOR_TEXT_BYTES]) {
    unsigned long long bits = read_clock_events();
    for (int sample = 1; sample < LASTING_SAMPLES && bits & HARDWARE_SLOWDOWN; sample++) {
        usleep(SAMPLE_US);
        bits &= read_clock_events() | ~(unsigned long long)HARDWARE_SLOWDOWN;
    }
    *text = '\0';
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
        .mig = monitor_is_partitioned(),
        .other_processes = read_other_processes(),
        .pcie_generation = nvml_number("nvmlDeviceGetCurrPcieLinkGeneration", 1),
        .pcie_lanes = nvml_number("nvmlDeviceGetCurrPcieLinkWidth", 1),
        .pcie_max_generation = nvml_number("nvmlDeviceGetMaxPcieLinkGeneration", 1),
        .pcie_max_lanes = nvml_number("nvmlDeviceGetMaxPcieLinkWidth", 1),
    };
    text_call *read_driver = nvml_find("nvmlSystemGetDriverVersion");
    if (!read_driver || !nvml_succeeds(read_driver(facts.driver, sizeof facts.driver))) {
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
