/* What `memfathom health` asks before and after it measures. NVML comes first: it still answers for
 * a card that CUDA cannot open, and it sees the whole node. */
#include "meta.h"

int nvmlDeviceGetCount_v2(unsigned *count);

enum { MOST_CARDS = 256, TEXT_BYTES = 96, CUDA_UNAVAILABLE = 46, NVML_BLOCKED = 17 };

static const char *card_text(const char *function) {
    int (*const call)(void *card, char *text, unsigned capacity) = nvml_find(function);
    char *const text = POOL_NEW(char, TEXT_BYTES);
    return call && nvml_card && nvml_succeeds(call(nvml_card, text, TEXT_BYTES)) ? text : NULL;
}

/* A forbidden card is another job's. */
enum card_state { ANSWERS, PARTITIONED, FORBIDDEN, SILENT, CARD_STATES };

struct cards {
    const char *uuids[MOST_CARDS];
    enum card_state states[MOST_CARDS];
    unsigned count, counts[CARD_STATES];
    bool is_counted;
};

static struct cards ask_nvml(void) {
    struct cards all = {0};
    all.is_counted = nvml_start() && nvml_succeeds(NVML_CALL(nvmlDeviceGetCount_v2, &all.count));
    all.count = all.is_counted ? (unsigned)smaller(all.count, MOST_CARDS) : 0;
    put_error(NVML);
    for (unsigned index = 0; index < all.count; index++) {
        const char *const address = pool_printf("%u", index);
        const int code = nvml_choose(address);
        all.uuids[index] = card_text("nvmlDeviceGetUUID");
        all.states[index] = code == NVML_NO_PERMISSION || code == NVML_BLOCKED ? FORBIDDEN
                            : !all.uuids[index]                                ? SILENT
                            : monitor_is_partitioned() == 1                    ? PARTITIONED
                                                                               : ANSWERS;
        all.counts[all.states[index]]++;
        if (all.states[index] == ANSWERS && monitor_open(address, "") &&
            monitor_use(USE_TAKEN) != USE_NONE) {
            put_text("host_shared", "yes");
        }
    }
    return all;
}

/* One that CUDA does not find is examined all the same, which then says why. */
static bool list_by_cuda(const char *request, bool is_named_by_uuid) {
    struct device device;
    if (!strcmp(request, "host") || !gpu_describe(request, &device)) {
        printf("gpu,%s %s -\n", request, request);
        return !strcmp(request, "host");
    }
    printf("gpu,%s %s %s\n", is_named_by_uuid ? device.uuid : request, device.uuid, device.pci);
    return true;
}

void node_survey(char **requests) {
    meta_begin();
    const struct cards all = ask_nvml();
    const bool wants_all = !strcmp(*requests, "all"), is_narrowed = getenv("CUDA_VISIBLE_DEVICES");
    /* Then CUDA need not start all the cards at once, and so hang on one of them. */
    const bool nvml_suffices =
        wants_all && !is_narrowed && all.counts[ANSWERS] > 0 && !all.counts[PARTITIONED];
    uint32_t visible = 0;
    const bool cuda_starts = !nvml_suffices && gpu_count(&visible);
    bool found_each = !wants_all;
    for (uint32_t index = 0; wants_all && index < visible; index++) {
        list_by_cuda(pool_printf("%u", index), true);
    }
    for (; !wants_all && *requests; requests++) {
        found_each &= list_by_cuda(*requests, false);
    }
    for (unsigned index = 0; index < all.count; index++) {
        if (all.states[index] == SILENT && !found_each) {
            printf("gpu,nvml-%u - %u\n", index, index);
        } else if (all.states[index] == ANSWERS && nvml_suffices) {
            printf("gpu,%s %s %u\n", all.uuids[index], all.uuids[index], index);
        }
    }
    if (wants_all) {
        put_error(CUDA);
    }
    const enum error_kind refusal = library_errors[NVML].kind;
    if (all.is_counted ||
        (cuda_starts ? !is_narrowed : refusal == ERROR_NONE || refusal == ERROR_ABSENT)) {
        put_known("found", (int64_t)larger(all.count - all.counts[SILENT], visible));
    }
    nvml_close();
}

enum card_use card_put_state(const char *address, const char *request, enum card_use harmless) {
    const bool is_open = strcmp(address, "-") != 0 && monitor_open(address, request);
    const enum card_use use = is_open ? monitor_use(harmless) : USE_NONE;
    put_text("busy", use > harmless ? "yes" : NULL);
    if (is_open) {
        put_faults();
    }
    put_error(NVML);
    return use;
}

bool card_examine(const char *address, const char *request) {
    const bool is_index = !strchr(address, ':') && strcmp(address, "-") != 0;
    meta_begin();
    put_text("index", is_index ? address : NULL);
    put_text("uuid", strlen(request) > 1 && strchr(request, '-') ? request : NULL);
    const enum card_use use = card_put_state(address, request, USE_NONE);
    put_text("device", card_text("nvmlDeviceGetName"));
    put_known("index", is_index ? MONITOR_UNKNOWN : nvml_number("nvmlDeviceGetIndex"));
    /* A card that works with no memory in use may be hung, so that one is tried. */
    if (use == USE_TAKEN || !strcmp(request, "-") || library_errors[NVML].kind == ERROR_BROKEN) {
        return false;
    }
    if (meta_print_opened(request)) {
        return true;
    }
    struct library_error *const error = &library_errors[CUDA];
    if (error->code == CUDA_UNAVAILABLE &&
        (nvml_number("nvmlDeviceGetComputeMode") > 0 || monitor_use(USE_TAKEN) != USE_NONE)) {
        error->kind = ERROR_BUSY;
    } else if (error->kind == ERROR_ABSENT && nvml_card) {
        error->kind = ERROR_BROKEN;
    }
    put_error(CUDA);
    return false;
}
