#include "memory_errors.h"

#include "monitor.h"
#include "nvml.h"

typedef int ecc_call(void *card, int kind, int period, unsigned long long *count);
typedef int remap_call(void *card, unsigned *corrected, unsigned *uncorrected, unsigned *pending,
                       unsigned *failed);

enum { UNCORRECTED = 1, SINCE_DRIVER_LOADED = 0 };

struct memory_errors memory_errors_read(void) {
    struct memory_errors errors = {MONITOR_UNKNOWN, MONITOR_UNKNOWN, MONITOR_UNKNOWN};
    ecc_call *const read_ecc = nvml_find("nvmlDeviceGetTotalEccErrors");
    unsigned long long count = 0;
    if (read_ecc && !read_ecc(nvml_card(), UNCORRECTED, SINCE_DRIVER_LOADED, &count)) {
        errors.ecc_uncorrected = (int64_t)count;
    }
    remap_call *const read_remap = nvml_find("nvmlDeviceGetRemappedRows");
    unsigned corrected = 0, uncorrected = 0, pending = 0, failed = 0;
    if (read_remap && !read_remap(nvml_card(), &corrected, &uncorrected, &pending, &failed)) {
        errors.remap_pending = pending != 0;
        errors.remap_failed = failed != 0;
    } else {
        errors.remap_pending = nvml_number("nvmlDeviceGetRetiredPagesPendingStatus", 1);
    }
    return errors;
}
