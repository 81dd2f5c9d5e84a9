/* NVML, behind stand-ins for dlopen and dlsym. Each call answers even when it fails, so an answer
 * that the harness should have dropped shows. */
#include <dlfcn.h>

#include "stand_in.h"

void *stand_in_dlopen(const char *name, int flags) IN_PLACE_OF(dlopen);
void *stand_in_dlsym(void *library, const char *name) IN_PLACE_OF(dlsym);
void *find_symbol(void *library, const char *name) THE_REAL(dlsym);

enum { NOT_SUPPORTED = 3, WRONG_VERSION = 25, RECOVERY_ACTION_FIELD = 230 };

static char instance; /* its address is the handle */

/* A function of one card, whose answer is an unsigned. */
#define NUMBER_FUNCTION(name, answer)                                                              \
    LIBRARY_FUNCTION(name, void *card UNUSED, unsigned *number) {                                  \
        *number = (unsigned)(answer);                                                              \
        return stand_in_call(#name);                                                               \
    }

/* CUDA's first card has the last address. */
static uint32_t nvml_index(void) {
    return (stand_in.present_card + stand_in_cards() - 1) % stand_in_cards();
}

NUMBER_FUNCTION(nvmlDeviceGetIndex, nvml_index())
NUMBER_FUNCTION(nvmlDeviceGetEnforcedPowerLimit, 250000)
NUMBER_FUNCTION(nvmlDeviceGetCurrPcieLinkGeneration, 1)
NUMBER_FUNCTION(nvmlDeviceGetCurrPcieLinkWidth, 8)
NUMBER_FUNCTION(nvmlDeviceGetMaxPcieLinkGeneration, 4)
NUMBER_FUNCTION(nvmlDeviceGetMaxPcieLinkWidth, 16)
NUMBER_FUNCTION(nvmlDeviceGetDisplayActive, stand_in.drives_display)
NUMBER_FUNCTION(nvmlDeviceGetComputeMode, stand_in.nvml.compute_mode)
NUMBER_FUNCTION(nvmlDeviceGetUtilizationRates, stand_in.nvml.utilisation_pct)
NUMBER_FUNCTION(nvmlDeviceGetUnrepairableMemoryFlag_v1, stand_in.nvml.unrepairable)

LIBRARY_FUNCTION(nvmlInit_v2, void) {
    const int error = stand_in_call(__func__);
    stand_in.held += !error;
    return error;
}

LIBRARY_FUNCTION(nvmlShutdown, void) { return stand_in_release(__func__); }

LIBRARY_FUNCTION(nvmlDeviceGetCount_v2, unsigned *count) {
    *count = stand_in_cards();
    return stand_in_call(__func__);
}

LIBRARY_FUNCTION(nvmlDeviceGetHandleByIndex_v2, unsigned index, void **card) {
    stand_in.present_card = (index + 1) % stand_in_cards();
    *card = &stand_in;
    return stand_in_call(__func__);
}

LIBRARY_FUNCTION(nvmlDeviceGetHandleByPciBusId_v2, const char *pci, void **card) {
    const uint32_t bus = (uint32_t)strtoul(strchr(pci, ':') + 1, NULL, 16);
    snprintf(stand_in.monitored_pci, sizeof stand_in.monitored_pci, "%s", pci);
    stand_in.present_card = bus == FIRST_CARD_BUS ? 0 : bus - SECOND_CARD_BUS + 1;
    *card = &stand_in;
    return stand_in_call(__func__);
}

LIBRARY_FUNCTION(nvmlDeviceGetHandleByUUID, const char *uuid UNUSED, void **card) {
    *card = &instance;
    return stand_in_call(__func__);
}

LIBRARY_FUNCTION(nvmlDeviceGetUUID, void *card UNUSED, char *text, unsigned capacity) {
    const unsigned two = 0x101 * (FIRST_UUID_BYTE + stand_in.present_card);
    snprintf(text, capacity, "GPU-%x%x-%x-%x-%x-%x%x%x", two, two, two, two, two, two, two, two);
    return stand_in_call(__func__);
}

LIBRARY_FUNCTION(nvmlDeviceGetName, void *card UNUSED, char *text, unsigned capacity) {
    snprintf(text, capacity, "%s", stand_in_card.name);
    return stand_in_call(__func__);
}

LIBRARY_FUNCTION(nvmlSystemGetDriverVersion, char *text, unsigned capacity) {
    snprintf(text, capacity, "1.2.3");
    return stand_in_call(__func__);
}

LIBRARY_FUNCTION(nvmlDeviceGetMigMode, void *card UNUSED, unsigned *current, unsigned *pending) {
    *current = stand_in.partitioned;
    *pending = !stand_in.partitioned;
    return stand_in.lacks_mig ? NOT_SUPPORTED : stand_in_call(__func__);
}

/* This process counts once it holds more than NVML itself. */
LIBRARY_FUNCTION(nvmlDeviceGetComputeRunningProcesses_v3, void *card, unsigned *count,
                 void *entries UNUSED) {
    *count = (stand_in.held > 1) + stand_in.other_processes +
             (card == &instance ? 0 : stand_in.neighbour_processes);
    return stand_in_call(__func__);
}

LIBRARY_FUNCTION(nvmlDeviceGetCurrentClocksEventReasons, void *card UNUSED,
                 unsigned long long *bits) {
    *bits = stand_in.clock_events | stand_in.nvml.passing_events;
    stand_in.nvml.passing_events = 0;
    return stand_in_call(__func__);
}

LIBRARY_FUNCTION(nvmlDeviceGetCurrentClocksThrottleReasons, void *card, unsigned long long *bits) {
    return nvmlDeviceGetCurrentClocksEventReasons(card, bits);
}

LIBRARY_FUNCTION(nvmlDeviceGetTotalEnergyConsumption, void *card UNUSED,
                 unsigned long long *millijoules) {
    *millijoules = stand_in.millijoules;
    return stand_in_call(__func__);
}

/* Uncorrected, and since the driver was loaded; any other count is high. */
LIBRARY_FUNCTION(nvmlDeviceGetTotalEccErrors, void *card UNUSED, int kind, int period,
                 unsigned long long *count) {
    *count = kind == 1 && period == 0 ? stand_in.nvml.ecc_errors : 99;
    return stand_in_call(__func__);
}

LIBRARY_FUNCTION(nvmlDeviceGetRemappedRows, void *card UNUSED, unsigned *corrected,
                 unsigned *uncorrected, unsigned *pending, unsigned *failed) {
    *corrected = *uncorrected = 7; /* rows that were replaced are no fault */
    *pending = (unsigned)stand_in.nvml.remap_pending;
    *failed = (unsigned)stand_in.nvml.remap_failed;
    return stand_in_call(__func__);
}

LIBRARY_FUNCTION(nvmlDeviceGetRetiredPages, void *card UNUSED, int cause UNUSED, unsigned *count) {
    *count = (unsigned)stand_in.nvml.retired_pages / 2;
    return stand_in_call(__func__);
}

/* These three lay their structures out in words, by the sizes and offsets of nvml.h. */

LIBRARY_FUNCTION(nvmlDeviceGetMemoryInfo_v2, void *card UNUSED, uint64_t *words) {
    words[4] = stand_in.nvml.used_mib * MIB;
    return (uint32_t)words[0] != (40 | 2U << 24) ? WRONG_VERSION : stand_in_call(__func__);
}

LIBRARY_FUNCTION(nvmlDeviceGetSramEccErrorStatus, void *card UNUSED, uint32_t *words) {
    words[24] = (uint32_t)stand_in.nvml.sram_threshold;
    return words[0] != (104 | 1U << 24) ? WRONG_VERSION : stand_in_call(__func__);
}

LIBRARY_FUNCTION(nvmlDeviceGetFieldValues, void *card UNUSED, int count UNUSED, uint32_t *words) {
    words[7] = words[0] == RECOVERY_ACTION_FIELD ? 0 : NOT_SUPPORTED;
    words[8] = (uint32_t)stand_in.nvml.recovery_action;
    return stand_in_call(__func__);
}

void *stand_in_dlopen(const char *name, int flags UNUSED) {
    const bool exists = !strcmp(name, "libnvidia-ml.so.1") || !strcmp(name, "libcuda.so.1");
    return exists && !stand_in_call("dlopen") ? &stand_in : NULL;
}

/* Every NVML has nvmlShutdown; without it nothing could be given back. */
void *stand_in_dlsym(void *library UNUSED, const char *name) {
    void *function = strstr(name, stand_in.older_driver ? "EventReasons" : "ThrottleReasons")
                         ? NULL
                         : find_symbol(RTLD_DEFAULT, name);
    return function && (!strcmp(name, "nvmlShutdown") || !stand_in_call("dlsym")) ? function : NULL;
}
