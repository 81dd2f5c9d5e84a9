#include "nvml.h"

#include <dlfcn.h>

#include "monitor.h"

typedef int plain_call(void);
typedef int index_call(unsigned index, void **card);
typedef int find_call(const char *pci, void **card);
typedef int question_call(void *card, void *answer);

enum { NO_SUCH_FUNCTION = 13, NO_SUCH_VERSION = 25, DEPRECATED = 26 };

static void *library, *chosen;

void *nvml_find(const char *name) { return library ? dlsym(library, name) : NULL; }

void *nvml_card(void) { return chosen; }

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
        plain_call *init = nvml_find("nvmlInit_v2");
        const int code = init ? init() : NVML_NOT_SUPPORTED;
        if (code && code != NVML_NOT_SUPPORTED) {
            error_note(NVML, code, NULL);
        }
        library = code ? NULL : library;
    }
    return library;
}

int nvml_choose(const char *address) {
    index_call *by_index = nvml_find("nvmlDeviceGetHandleByIndex_v2");
    find_call *by_pci = nvml_find("nvmlDeviceGetHandleByPciBusId_v2");
    const int code = !by_index || !by_pci ? NO_SUCH_FUNCTION
                     : strchr(address, ':')
                         ? by_pci(address, &chosen)
                         : by_index((unsigned)strtoul(address, NULL, 10), &chosen);
    chosen = nvml_succeeds(code) ? chosen : NULL;
    return code;
}

/* The library stays loaded: it may have threads of its own. */
void nvml_close(void) {
    plain_call *shut_down = nvml_find("nvmlShutdown");
    if (shut_down) {
        shut_down();
    }
    library = chosen = NULL;
}

bool nvml_ask(const char *name, void *card, void *answer) {
    question_call *call = card ? nvml_find(name) : NULL;
    return call && nvml_succeeds(call(card, answer));
}

int32_t nvml_number(const char *name, unsigned unit) {
    unsigned number = 0;
    return nvml_ask(name, chosen, &number) ? (int32_t)(number / unit) : MONITOR_UNKNOWN;
}
