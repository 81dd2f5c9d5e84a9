#include "meta.h"

#include <sys/utsname.h>

#include "base.h"
#include "harness/gpu/nvml.h"
#include "topology.h"

/* Raised when a run folder changes in a way that an older reader would misread. */
enum { RUN_FORMAT = 1 };

void put_text(const char *key, const char *text) {
    if (text && *text) {
        printf("%s,", key);
        csv_write_text(stdout, text);
        putchar('\n');
    }
}

static void put_number(const char *key, double number) {
    printf("%s,", key);
    csv_write_number(stdout, number);
    putchar('\n');
}

/* For quantities that no real device has none of. */
static void put_positive(const char *key, double number) {
    if (number > 0) {
        put_number(key, number);
    }
}

void put_error(enum library library) {
    static const char *const kinds[] = {"", "unsupported", "absent", "busy", "broken"};
    const struct library_error *const error = &library_errors[library];
    char text[sizeof error->text + sizeof "unsupported: "];
    snprintf(text, sizeof text, "%s: %s", kinds[error->kind], error->text);
    put_text(library == CUDA ? "cuda_error" : "nvml_error", error->kind ? text : NULL);
}

static void put_switch(const char *key, bool on) { put_text(key, on ? "on" : "off"); }

static void put_cuda_version(const char *key, uint32_t version) {
    if (version) {
        printf("%s,%u.%u\n", key, version / 1000, version % 1000 / 10);
    }
}

static const char *cpu_model(void) {
    hwloc_obj_t package = hwloc_get_obj_by_type(topology_get(), HWLOC_OBJ_PACKAGE, 0);
    return hwloc_obj_get_info_by_name(package ? package : hwloc_get_root_obj(topology_get()),
                                      "CPUModel");
}

/* Under Slurm, the name that `scontrol drain` takes, which need not be the host's. */
static void put_hostname(void) {
    const char *node = getenv("SLURMD_NODENAME");
    struct utsname system = {0};
    uname(&system);
    put_text("hostname", node && *node ? node : system.nodename);
}

/* The kernel marks the mode in force: "always [madvise] never". */
static void put_huge_pages(void) {
    FILE *file = fopen("/sys/kernel/mm/transparent_hugepage/enabled", "r");
    if (!file) {
        return;
    }
    char mode[16];
    for (int letter = fgetc(file); letter != EOF; letter = fgetc(file)) {
        if (letter == '[' && fscanf(file, "%15[a-z]", mode) == 1) {
            put_text("huge_pages", mode);
        }
    }
    fclose(file);
}

static void put_monitor_facts(const struct device *device) {
    const struct monitor_facts facts = monitor_read();
    put_text("driver", facts.driver);
    put_positive("power_limit_w", facts.power_limit_w);
    if (facts.mig != MONITOR_UNKNOWN) {
        put_switch("mig", facts.mig);
    }
    put_known("other_processes", facts.other_processes);
    put_text("throttling", facts.throttling);
    if (device->integrated) {
        return; /* no data crosses whatever link it states */
    }
    /* An idle link drops its generation to save power, but lanes that are missing stay missing. */
    put_positive("pcie_generation", facts.pcie_max_generation);
    put_positive("pcie_lanes", facts.pcie_lanes > 0 ? facts.pcie_lanes : facts.pcie_max_lanes);
    put_positive("pcie_max_lanes", facts.pcie_max_lanes);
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
    put_switch("ecc", device->ecc);
    put_switch("watchdog", device->watchdog);
    put_text("integrated", device->integrated ? "yes" : NULL);
    put_known("index", nvml_number("nvmlDeviceGetIndex", 1));
    put_monitor_facts(device);
    put_error(NVML);
}

static void put_cpu_caches(void) {
    put_positive("l1_bytes", (double)topology_cache_bytes(1));
    put_positive("l2_bytes", (double)topology_cache_bytes(2));
    put_positive("l3_bytes", (double)topology_cache_bytes(3));
}

void meta_begin(void) {
    puts("key,value");
    put_number("format", RUN_FORMAT);
    put_hostname();
}

static void meta_print(const struct device *device) {
    put_text("device", device->name);
    put_text("target", device->target == TARGET_GPU ? "gpu" : "host");
    put_positive("processors", device->processors);
    put_positive("memory_bytes", (double)device->total_bytes);
    if (device->target == TARGET_GPU) {
        put_gpu(device);
    } else {
        put_cpu_caches();
        put_positive("cpu_quota", device->cpu_quota);
    }
    put_text("cpu", cpu_model());
    put_huge_pages();
    put_text("binding", device->binding);
    put_text("version", build_version);
    put_text("commit", build_commit);
}

bool meta_print_opened(const char *request) {
    struct device device;
    if (!device_open(request, &device)) {
        return false;
    }
    meta_print(&device);
    device_close(&device);
    return true;
}
