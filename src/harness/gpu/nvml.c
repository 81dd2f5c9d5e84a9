#include "nvml.h"

#include <dlfcn.h>

#include "monitor.h"

typedef int plain_call(void);
typedef int find_call(const char *pci, void **card);
typedef int number_call(void *card, unsigned *number);

static void *library, *card;

void *nvml_find(const char *name) { return library ? dlsym(library, name) : NULL; }

void *nvml_card(void) { return card; }

bool nvml_open(const char *pci) {
    library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    plain_call *init = nvml_find("nvmlInit_v2");
    find_call *find_card = nvml_find("nvmlDeviceGetHandleByPciBusId_v2");
    if (!init || !find_card || init()) {
        library = NULL;
    } else if (find_card(pci, &card)) {
        nvml_close();
    }
    return library;
}

/* The library stays loaded: it may have threads of its own. */
void nvml_close(void) {
    plain_call *shut_down = nvml_find("nvmlShutdown");
    if (shut_down) {
        shut_down();
    }
    library = card = NULL;
}

int32_t nvml_number(const char *name, unsigned unit) {
    number_call *call = nvml_find(name);
    unsigned number = 0;
    return call && !call(card, &number) ? (int32_t)(number / unit) : MONITOR_UNKNOWN;
}
