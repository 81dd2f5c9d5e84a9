#include <dlfcn.h>
#include <glob.h>

#include "benchmark.h"
#include "monitor.h"
#include "topology.h"

enum { NVIDIA_VENDOR = 0x10de, DISPLAY_CLASS = 0x03, INDEX_DIGITS = 4 };

#ifdef WITHOUT_CUDA
static bool refuse_gpu(void) {
    static const char cause[] = "this build has no CUDA. Install the CUDA Toolkit (12 or 13) and "
                                "run make again, or measure the CPU with --device host";
    enum { NOT_SUPPORTED = 801 };
    error_note(CUDA, NOT_SUPPORTED, cause);
    message("%s", cause);
    return false;
}

bool gpu_describe(const char *request UNUSED, struct device *device UNUSED) { return refuse_gpu(); }
bool gpu_open(const char *request UNUSED, struct device *device UNUSED) { return refuse_gpu(); }
bool gpu_count(uint32_t *count UNUSED) { return refuse_gpu(); }
#endif

bool device_request_is_valid(const char *request) {
    const size_t length = strlen(request);
    const bool is_index = length <= INDEX_DIGITS && !fnmatch("+([0-9])", request, FNM_EXTMATCH);
    const bool is_uuid = length < DEVICE_UUID_BYTES &&
                         !fnmatch("@(gpu|mig)-+([0-9a-f-])", request, FNM_EXTMATCH | FNM_CASEFOLD);
    return is_index || is_uuid || !strcmp(request, "auto") || !strcmp(request, "host");
}

static bool has_nvidia_card(void) {
    glob_t devices = {0};
    glob("/sys/bus/pci/devices/*", 0, NULL, &devices);
    bool found = false;
    for (size_t index = 0; !found && index < devices.gl_pathc; index++) {
        const char *const folder = devices.gl_pathv[index];
        found = strtoul(system_text(folder, "vendor", ""), NULL, 16) == NVIDIA_VENDOR &&
                strtoul(system_text(folder, "class", ""), NULL, 16) >> 16 == DISPLAY_CLASS;
    }
    globfree(&devices);
    return found;
}

/* The library alone is all that shows of the driver under WSL. */
static bool has_nvidia_driver(void) {
    return !access("/proc/driver/nvidia", F_OK) || !access("/dev/nvidiactl", F_OK) ||
           dlopen("libcuda.so.1", RTLD_LAZY);
}

enum target device_target(const char *request) {
    if (!strcmp(request, "auto")) {
        return has_nvidia_driver() || has_nvidia_card() ? TARGET_GPU : TARGET_HOST;
    }
    return strcmp(request, "host") ? TARGET_GPU : TARGET_HOST;
}

void device_assume(enum target target, struct device *device) {
    if (target == TARGET_HOST) {
        host_read_allowance(UINT64_MAX);
        *device = (struct device){
            .target = TARGET_HOST,
            .name = "host",
            .usable_bytes = host_available_bytes() / 2, /* others live on this machine too */
            .total_bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE),
            .processors = host_threads(),
        };
        return;
    }
    /* The limits of a large card, and none of its speeds. */
    *device = (struct device){
        .target = TARGET_GPU,
        .usable_bytes = 78 * GIB,
        .total_bytes = 80 * GIB,
        .processors = 132,
        .threads_per_processor = 2048,
        .compute_capability = 90,
        .l2_bytes = 50 * MIB,
        .shared_bytes_per_block = 227 * KIB,
        .shared_bytes_per_processor = 228 * KIB,
        .texture_words = GIB / 4,
    };
}

bool device_open(const char *request, struct device *device) {
    if (device_target(request) == TARGET_HOST) {
        device_assume(TARGET_HOST, device);
    } else if (!gpu_open(request, device)) {
        return false;
    }
    topology_bind_near(device->pci, device->binding, sizeof device->binding);
    if (device->target == TARGET_GPU && !monitor_open(device->pci, device->uuid)) {
        message("NVML is not available: throttling and other processes will go unnoticed");
    }
    return true;
}

void device_close(const struct device *device) {
    if (device->target == TARGET_GPU) {
        nvml_close();
        gpu_close();
    }
}
