#include "meta.h"

#include <sys/utsname.h>

#include "host.h"
#include "report/tables/tables.h"

int nvmlSystemGetDriverVersion(char *text, unsigned capacity);

void put_text(const char *key, const char *text) {
    if (text && *text) {
        printf("%s,", key);
        csv_write_text(stdout, text);
        putchar('\n');
    }
}

/* For quantities that no real device has none of. */
static void put_positive(const char *key, double number) {
    if (number > 0 && isfinite(number)) {
        printf("%s,", key);
        csv_write_number(stdout, number);
        putchar('\n');
    }
}

void put_error(enum library library) {
    static const char *const kinds[] = {"", "unsupported", "absent", "busy", "broken"};
    const struct library_error *const error = &library_errors[library];
    put_text(library == CUDA ? "cuda_error" : "nvml_error",
             error->kind ? joined(kinds[error->kind], ": ", error->text) : NULL);
}

static void put_cuda_version(const char *key, uint32_t version) {
    put_text(key, version ? pool_printf("%u.%u", version / 1000, version % 1000 / 10) : NULL);
}

static const char *cpu_model(void) {
    hwloc_obj_t package = hwloc_get_obj_by_type(topology_get(), HWLOC_OBJ_PACKAGE, 0);
    return hwloc_obj_get_info_by_name(package ? package : hwloc_get_root_obj(topology_get()),
                                      "CPUModel");
}

/* The kernel marks the mode in force: "always [madvise] never". */
static const char *huge_pages(void) {
    char *mode = system_text("/sys/kernel/mm/transparent_hugepage", "enabled", "[");
    return strsep(&mode, "]");
}

static void put_monitor_facts(const struct device *device) {
    char driver[DEVICE_NAME_BYTES] = "";
    const bool has_driver =
        nvml_succeeds(NVML_CALL(nvmlSystemGetDriverVersion, driver, sizeof driver));
    const int32_t mig = monitor_is_partitioned();
    put_known("index", nvml_number("nvmlDeviceGetIndex"));
    put_text("driver", has_driver ? driver : NULL);
    put_positive("power_limit_w", floor(nvml_number("nvmlDeviceGetEnforcedPowerLimit") / 1e3));
    put_text("mig", mig == MONITOR_UNKNOWN ? NULL : mig ? "on" : "off");
    put_known("other_processes", monitor_other_processes());
    put_text("throttling", monitor_throttling());
    if (device->integrated) {
        return; /* no data crosses whatever link it states */
    }
    /* An idle link drops its generation to save power, but lanes that are missing stay missing. */
    const int32_t lanes = nvml_number("nvmlDeviceGetCurrPcieLinkWidth"),
                  most_lanes = nvml_number("nvmlDeviceGetMaxPcieLinkWidth");
    put_positive("pcie_generation", nvml_number("nvmlDeviceGetMaxPcieLinkGeneration"));
    put_positive("pcie_lanes", lanes > 0 ? lanes : most_lanes);
    put_positive("pcie_max_lanes", most_lanes);
    put_faults();
}

static void put_gpu(const struct device *device) {
    put_text("uuid", device->uuid);
    put_text("pci", device->pci);
    put_cuda_version("cuda_driver", device->driver_version);
    put_cuda_version("toolkit", device->toolkit_version);
    printf("compute_capability,%u.%u\n", device->compute_capability / 10,
           device->compute_capability % 10);
    put_positive("threads_per_processor", device->threads_per_processor);
    put_positive("l2_bytes", (double)device->l2_bytes);
    put_positive("shared_bytes_per_processor", (double)device->shared_bytes_per_processor);
    put_positive("peak_clock_mhz", device->peak_clock_mhz);
    put_positive("memory_clock_mhz", device->memory_clock_mhz);
    put_positive("pins_gb_per_s", device->pins_gb_per_s);
    put_text("ecc", device->ecc ? "on" : "off");
    put_text("watchdog", device->watchdog ? "on" : "off");
    put_text("integrated", device->integrated ? "yes" : NULL);
    put_monitor_facts(device);
    put_error(NVML);
}

void meta_begin(void) {
    /* Under Slurm, the name that `scontrol drain` takes, which need not be the host's. */
    const char *const node = getenv("SLURMD_NODENAME");
    struct utsname system = {0};
    uname(&system);
    printf("key,value\nformat,%d\n", RUN_FORMAT);
    put_text("hostname", node && *node ? node : system.nodename);
}

bool meta_print_opened(const char *request) {
    struct device device;
    if (!device_open(request, &device)) {
        return false;
    }
    put_text("device", device.name);
    put_text("target", device.target == TARGET_GPU ? "gpu" : "host");
    put_positive("processors", device.processors);
    put_positive("memory_bytes", (double)device.total_bytes);
    if (device.target == TARGET_GPU) {
        put_gpu(&device);
    } else {
        put_positive("l1_bytes", (double)topology_cache_bytes(1));
        put_positive("l2_bytes", (double)topology_cache_bytes(2));
        put_positive("l3_bytes", (double)topology_cache_bytes(3));
        put_positive("cpu_quota", host_cpu_quota);
    }
    put_text("cpu", cpu_model());
    put_text("huge_pages", huge_pages());
    put_text("binding", device.binding);
    put_text("version", build_version);
    put_text("commit", build_commit);
    device_close(&device);
    return true;
}
