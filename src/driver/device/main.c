/* Describes this machine to the driver: its GPUs, and a run's meta.csv and topology.xml. */
#include "meta.h"

static const char usage[] =
    "memfathom-device: What is this machine, and which GPUs does it have?\n\n"
    "  memfathom-device list           the UUID of each GPU\n"
    "  memfathom-device target DEVICE  gpu or host: what DEVICE means here; opens nothing\n"
    "  memfathom-device meta DEVICE    the device's rows of meta.csv\n"
    "  memfathom-device topology       topology.xml\n"
    "For `health`, in the form of meta.csv. ADDRESS is NVML's index, a PCI address or -.\n"
    "  memfathom-device survey DEVICE...        the node's count of GPUs, and which to examine\n"
    "  memfathom-device examine ADDRESS DEVICE  what NVML says, and then CUDA; 0 if it can be "
    "measured\n"
    "  memfathom-device recheck ADDRESS DEVICE  what NVML says afterwards\n";

static int print_gpus(void) {
    uint32_t count = 0;
    struct device device;
    const bool cuda_starts = gpu_count(&count);
    for (uint32_t index = 0; index < count; index++) {
        if (!gpu_describe(pool_printf("%u", index), &device)) {
            return EXIT_NO_DEVICE;
        }
        puts(device.uuid);
    }
    return cuda_starts ? EXIT_DONE : EXIT_NO_DEVICE;
}

static const char *checked(const char *request) {
    REFUSE_IF(!device_request_is_valid(request),
              "--device '%s' is not auto, host, all, a GPU's index or its UUID", request);
    return request;
}

/* A process of another container shows only in the card's load, and only before we add ours. */
static int print_meta(const char *request) {
    struct device device;
    meta_begin();
    if (device_target(request) == TARGET_GPU) {
        if (!gpu_describe(request, &device)) {
            return EXIT_NO_DEVICE;
        }
        if (monitor_open(device.pci, device.uuid) && monitor_use(USE_NONE) != USE_NONE) {
            put_text("busy", "yes");
        }
    }
    return meta_print_opened(request) ? EXIT_DONE : EXIT_NO_DEVICE;
}

int main(int argc, char **argv) {
    const char *command = argc > 1 ? argv[1] : "";
    int status = EXIT_DONE;
    setlinebuf(stdout); /* the next call may never return */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (argc == 2 && strcmp(command, "list") == 0) {
        status = print_gpus();
    } else if (argc == 3 && strcmp(command, "target") == 0) {
        puts(device_target(checked(argv[2])) == TARGET_HOST ? "host" : "gpu");
    } else if (argc == 3 && strcmp(command, "meta") == 0) {
        status = print_meta(checked(argv[2]));
    } else if (argc > 2 && strcmp(command, "survey") == 0) {
        node_survey(argv + 2);
    } else if (argc == 4 && strcmp(command, "examine") == 0) {
        status = card_examine(argv[2], argv[3]) ? EXIT_DONE : EXIT_NO_DEVICE;
    } else if (argc == 4 && strcmp(command, "recheck") == 0) {
        /* The memory test has touched every row by now. The utilisation is still our own. */
        card_put_state(argv[2], argv[3], USE_WORKING);
    } else if (argc == 2 && strcmp(command, "topology") == 0) {
        if (hwloc_topology_export_xml(topology_get(), "-", 0) != 0) {
            quit(EXIT_FAILED, "hwloc cannot write the topology");
        }
    } else if (strcmp(command, "--help") == 0) {
        fputs(usage, stdout);
    } else if (strcmp(command, "--version") == 0) {
        printf("memfathom-device %s (%s)\n", build_version, build_commit);
    } else {
        quit(EXIT_USAGE, "'%s' is no command, or has other arguments; see --help", command);
    }
    finish_output();
    return status;
}
