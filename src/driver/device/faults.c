/* What NVML counts against a card. A card has only some of these, by its age and its driver's. */
#include "meta.h"

int nvmlDeviceGetTotalEccErrors(void *card, int kind, int period, unsigned long long *count);
int nvmlDeviceGetRemappedRows(void *card, unsigned *corrected, unsigned *uncorrected,
                              unsigned *pending, unsigned *failed);
int nvmlDeviceGetRetiredPages(void *card, int cause, unsigned *count, uint64_t *addresses);
int nvmlDeviceGetSramEccErrorStatus(void *card, void *status);
int nvmlDeviceGetFieldValues(void *card, int count, void *fields);

/* Whether the card answered. */
#define ASK(function, ...) nvml_succeeds(NVML_CALL(function, nvml_card, __VA_ARGS__))

enum { UNCORRECTED = 1, SINCE_DRIVER_LOADED = 0, MOST_PAGES = 1024, RECOVERY_ACTION_FIELD = 230 };

/* Cards up to Turing retire a bad page. Later ones remap its row, or replace a whole channel. */
static void put_repairs(void) {
    unsigned corrected = 0, uncorrected = 0, pending = 0, failed = 0;
    uint64_t addresses[MOST_PAGES];
    unsigned pages[] = {MOST_PAGES, MOST_PAGES}; /* for single-bit errors, and for double */
    struct {
        unsigned version, channel, processors;
    } repair = {NVML_VERSION(repair, 1U)};
    if (ASK(nvmlDeviceGetRemappedRows, &corrected, &uncorrected, &pending, &failed)) {
        const bool awaits_repair = nvml_ask("nvmlDeviceGetRepairStatus", nvml_card, &repair) &&
                                   (repair.channel || repair.processors);
        put_known("remap_pending", pending || awaits_repair);
        put_known("remap_failed", failed != 0);
    } else {
        put_known("remap_pending", nvml_number("nvmlDeviceGetRetiredPagesPendingStatus"));
    }
    if (ASK(nvmlDeviceGetRetiredPages, 0, &pages[0], addresses) &&
        ASK(nvmlDeviceGetRetiredPages, 1, &pages[1], addresses)) {
        put_known("retired_pages", pages[0] + pages[1]);
    }
    put_known("unrepairable", nvml_number("nvmlDeviceGetUnrepairableMemoryFlag_v1"));
}

/* Only root may ask. */
static void put_sram_threshold(void) {
    struct {
        unsigned version;
        unsigned long long counts[11];
        unsigned is_exceeded;
    } status = {NVML_VERSION(status, 1U)};
    const int code = NVML_CALL(nvmlDeviceGetSramEccErrorStatus, nvml_card, &status);
    if (code != NVML_NO_PERMISSION && nvml_succeeds(code)) {
        put_known("sram_threshold", status.is_exceeded != 0);
    }
}

/* A driver that is older than the field calls it an invalid argument. */
static void put_recovery_action(void) {
    struct {
        unsigned id, scope;
        long long timestamp, latency_us;
        int type, code;
        unsigned value, rest;
    } field = {RECOVERY_ACTION_FIELD};
    int code = NVML_CALL(nvmlDeviceGetFieldValues, nvml_card, 1, &field);
    code = code ? code : field.code;
    if (code != NVML_INVALID_ARGUMENT && nvml_succeeds(code)) {
        put_known("recovery_action", field.value);
    }
}

void put_faults(void) {
    unsigned long long count = 0;
    if (ASK(nvmlDeviceGetTotalEccErrors, UNCORRECTED, SINCE_DRIVER_LOADED, &count)) {
        put_known("ecc_uncorrected", (int64_t)count);
    }
    put_repairs();
    put_sram_threshold();
    put_recovery_action();
}
