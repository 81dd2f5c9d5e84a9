/* Describes this machine to the driver: its GPUs, and a run's meta.csv and topology.xml. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base.h"
#include "gpu.h"
#include "meta.h"
#include "topology.h"

static const char usage[] =
    "memfathom-device: What is this machine, and which GPUs does it have?\n\n"
    "  memfathom-device list           the UUID of each GPU\n"
    "  memfathom-device target DEVICE  gpu or host: what DEVICE means here; opens nothing\n"
    "  memfathom-device meta DEVICE    the device's rows of meta.csv\n"
    "  memfathom-device topology       topology.xml\n";

static int print_gpus(void) {
    uint32_t count = 0;
    if (!gpu_count(&count)) {
        return EXIT_NO_DEVICE;
    }
    if (count == 0) {
        quit(EXIT_NO_DEVICE, "there is no GPU to measure");
    }
    for (uint32_t index = 0; index < count; index++) {
        char uuid[DEVICE_UUID_BYTES];
        if (!gpu_uuid(index, uuid)) {
            return EXIT_NO_DEVICE;
        }
        puts(uuid);
    }
    return EXIT_DONE;
}

static const char *checked(const char *request) {
    if (!device_request_is_valid(request)) {
        quit(EXIT_USAGE, "--device '%s' is not auto, host, all, a GPU's index or its UUID",
             request);
    }
    return request;
}

static int print_meta(const char *request) {
    struct device device;
    if (!device_open(request, &device)) {
        return EXIT_NO_DEVICE;
    }
    meta_print(&device);
    device_close(&device);
    return EXIT_DONE;
}

static void print_topology(void) {
    char *xml = NULL;
    int bytes = 0;
    if (hwloc_topology_export_xmlbuffer(topology_get(), &xml, &bytes, 0) != 0) {
        quit(EXIT_FAILED, "hwloc cannot export the topology: %s", strerror(errno));
    }
    fputs(xml, stdout);
    hwloc_free_xmlbuffer(topology_get(), xml);
    topology_close();
}

int main(int argc, char **argv) {
    const char *command = argc > 1 ? argv[1] : "";
    int status = EXIT_DONE;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (argc == 2 && strcmp(command, "list") == 0) {
        status = print_gpus();
    } else if (argc == 3 && strcmp(command, "target") == 0) {
        puts(device_target(checked(argv[2])) == TARGET_HOST ? "host" : "gpu");
    } else if (argc == 3 && strcmp(command, "meta") == 0) {
        status = print_meta(checked(argv[2]));
    } else if (argc == 2 && strcmp(command, "topology") == 0) {
        print_topology();
    } else if (strcmp(command, "--help") == 0) {
        fputs(usage, stdout);
    } else if (strcmp(command, "--version") == 0) {
        printf("memfathom-device %s (%s)\n", build_version, build_commit);
    } else {
        quit(EXIT_USAGE, "takes list, target DEVICE, meta DEVICE or topology; see --help");
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        quit(EXIT_FAILED, "cannot write the output: %s", strerror(errno));
    }
    return status;
}
