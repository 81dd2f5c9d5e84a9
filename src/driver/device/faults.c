/* What NVML counts against a card. A card has only some of these, by its age and its driver's. */
#include "meta.h"

#include "harness/gpu/nvml.h"

typedef int ecc_call(void *card, int kind, int period, unsigned long long *count);
typedef int remap_call(void *card, unsigned *corrected, unsigned *uncorrected, unsigned *pending,
                       unsigned *failed);
typedef int pages_call(void *card, int cause, unsigned *count, unsigned long long *addresses);
typedef int status_call(void *card, void *status);
typedef int fields_call(void *card, int count, void *fields);

enum { UNCORRECTED = 1, SINCE_DRIVER_LOADED = 0, MOST_PAGES = 1024, RECOVERY_ACTION_FIELD = 230 };

/* Cards up to Turing retire a bad page, and later ones remap its row, or replace a whole channel.
 */
static void put_repairs(void) {
    remap_call *const read_remap = nvml_find("nvmlDeviceGetRemappedRows");
    pages_call *const read_pages = nvml_find("nvmlDeviceGetRetiredPages");
    unsigned corrected = 0, uncorrected = 0, pending = 0, failed = 0, unrepairable = 0;
    unsigned long long addresses[MOST_PAGES];
    unsigned pages[] = {MOST_PAGES, MOST_PAGES}; /* for single-bit errors, and for double */
    struct {
        unsigned version, channel, processors;
    } repair = {NVML_VERSION(repair, 1U)};
    if (read_remap &&
        nvml_succeeds(read_remap(nvml_card(), &corrected, &uncorrected, &pending, &failed))) {
        const bool awaits_repair = nvml_ask("nvmlDeviceGetRepairStatus", nvml_card(), &repair) &&
                                   (repair.channel || repair.processors);
        put_known("remap_pending", pending || awaits_repair);
        put_known("remap_failed", failed != 0);
    } else {
        put_known("remap_pending", nvml_number("nvmlDeviceGetRetiredPagesPendingStatus", 1));
    }
    if (read_pages && nvml_succeeds(read_pages(nvml_card(), 0, &pages[0], addresses)) &&
        nvml_succeeds(read_pages(nvml_card(), 1, &pages[1], addresses))) {
        put_known("retired_pages", pages[0] + pages[1]);
    }
    if (nvml_ask("nvmlDeviceGetUnrepairableMemoryFlag_v1", nvml_card(), &unrepairable)) {
        put_known("unrepairable", unrepairable != 0);
    }
}

/* Only root may ask. */
static void put_sram_threshold(void) {
    status_call *const call = nvml_find("nvmlDeviceGetSramEccErrorStatus");
    struct {
        unsigned version;
        unsigned long long counts[11];
        unsigned is_exceeded;
    } status = {NVML_VERSION(status, 1U)};
    const int code = call ? call(nvml_card(), &status) : NVML_NOT_SUPPORTED;
    if (code != NVML_NO_PERMISSION && nvml_succeeds(code)) {
        put_known("sram_threshold", status.is_exceeded != 0);
    }
}

/* A driver that is older than the field calls it an invalid argument. */
static void put_recovery_action(void) {
    fields_call *const call = nvml_find("nvmlDeviceGetFieldValues");
    struct {
        unsigned id, scope;
        long long timestamp, latency_us;
        int type, code;
        unsigned value, rest;
    } field = {RECOVERY_ACTION_FIELD};
    int code = call ? call(nvml_card(), 1, &field) : NVML_NOT_SUPPORTED;
    code = code ? code : field.code;
    if (code != NVML_INVALID_ARGUMENT && nvml_succeeds(code)) {
        put_known("recovery_action", field.value);
    }
}

void put_faults(void) {
    ecc_call *const read_ecc = nvml_find("nvmlDeviceGetTotalEccErrors");
    unsigned long long count = 0;
    if (read_ecc &&
        nvml_succeeds(read_ecc(nvml_card(), UNCORRECTED, SINCE_DRIVER_LOADED, &count))) {
        put_known("ecc_uncorrected", (int64_t)count);
    }
    put_repairs();
    put_sram_threshold();
    put_recovery_action();
}
