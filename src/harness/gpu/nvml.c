#include "monitor.h"

#include <dlfcn.h>

int nvmlInit_v2(void);
int nvmlShutdown(void);
int nvmlDeviceGetHandleByIndex_v2(unsigned index, void **card);
int nvmlDeviceGetHandleByPciBusId_v2(const char *pci, void **card);

enum { NO_SUCH_FUNCTION = 13, NO_SUCH_VERSION = 25, DEPRECATED = 26 };

static void *library;
void *nvml_card;

void *nvml_find(const char *name) { return library ? dlsym(library, name) : NULL; }

bool nvml_succeeds(int code) {
    if (code && code != NVML_NOT_SUPPORTED && code != NO_SUCH_FUNCTION && code != NO_SUCH_VERSION &&
        code != DEPRECATED) {
        error_note(NVML, code, NULL);
    }
    return !code;
}

bool nvml_start(void) {
    if (!library) {
        library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
        const int code = NVML_CALL(nvmlInit_v2);
        if (code && code != NVML_NOT_SUPPORTED) {
            error_note(NVML, code, NULL);
        }
        library = code ? NULL : library;
    }
    return library;
}

int nvml_choose(const char *address) {
    const unsigned index = (unsigned)strtoul(address, NULL, 10);
    const int code = strchr(address, ':')
                         ? NVML_CALL(nvmlDeviceGetHandleByPciBusId_v2, address, &nvml_card)
                         : NVML_CALL(nvmlDeviceGetHandleByIndex_v2, index, &nvml_card);
    nvml_card = nvml_succeeds(code) ? nvml_card : NULL;
    return code;
}

/* The library stays loaded: it may have threads of its own. */
void nvml_close(void) {
    NVML_CALL(nvmlShutdown);
    library = nvml_card = NULL;
}

bool nvml_ask(const char *name, void *card, void *answer) {
    int (*const call)(void *, void *) = card ? nvml_find(name) : NULL;
    return call && nvml_succeeds(call(card, answer));
}

int32_t nvml_number(const char *name) {
    unsigned number = 0;
    return nvml_ask(name, nvml_card, &number) ? (int32_t)number : MONITOR_UNKNOWN;
}
