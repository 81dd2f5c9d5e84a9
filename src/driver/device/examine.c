/* What `memfathom health` asks before and after it measures. NVML comes first: it still answers for
 * a card that CUDA cannot open, and it sees the whole node. */
#include "gpu.h"
#include "harness/gpu/nvml.h"
#include "meta.h"

typedef int count_call(unsigned *count);
typedef int text_call(void *card, char *text, unsigned capacity);

enum { MOST_CARDS = 256, TEXT_BYTES = 96, CUDA_UNAVAILABLE = 46, NVML_BLOCKED = 17 };

const char *index_text(uint32_t index) {
    static char text[sizeof "4294967295"];
    snprintf(text, sizeof text, "%u", index);
    return text;
}

static const char *card_text(const char *function, char text[TEXT_BYTES]) {
    text_call *const call = nvml_find(function);
    return call && nvml_card() && nvml_succeeds(call(nvml_card(), text, TEXT_BYTES)) ? text : NULL;
}

struct cards {
    struct {
        char uuid[TEXT_BYTES];
        enum {
            ANSWERS,
            PARTITIONED,
            FORBIDDEN,
            SILENT
        } state; /* a forbidden one is another job's */
    } cards[MOST_CARDS];
    unsigned count, counts[SILENT + 1];
    bool is_counted;
};

static void ask_nvml(struct cards *all) {
    count_call *const call = nvml_start() ? nvml_find("nvmlDeviceGetCount_v2") : NULL;
    all->is_counted = call && nvml_succeeds(call(&all->count));
    all->count = all->is_counted ? (unsigned)smaller(all->count, MOST_CARDS) : 0;
    put_error(NVML);
    for (unsigned index = 0; index < all->count; index++) {
        const int code = nvml_choose(index_text(index));
        all->cards[index].state = code == NVML_NO_PERMISSION || code == NVML_BLOCKED ? FORBIDDEN
                                  : !card_text("nvmlDeviceGetUUID", all->cards[index].uuid) ? SILENT
                                  : monitor_is_partitioned() == 1 ? PARTITIONED
                                                                  : ANSWERS;
        all->counts[all->cards[index].state]++;
        if (all->cards[index].state == ANSWERS && monitor_open(index_text(index), "") &&
            monitor_use(USE_TAKEN) != USE_NONE) {
            put_text("host_shared", "yes");
        }
    }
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
    static struct cards all;
    meta_begin();
    ask_nvml(&all);
    const bool wants_all = !strcmp(*requests, "all"), is_narrowed = getenv("CUDA_VISIBLE_DEVICES");
    /* Then CUDA need not start all the cards at once, and so hang on one of them. */
    const bool nvml_suffices =
        wants_all && !is_narrowed && all.counts[ANSWERS] > 0 && !all.counts[PARTITIONED];
    uint32_t visible = 0;
    const bool cuda_starts = !nvml_suffices && gpu_count(&visible);
    bool found_each = !wants_all;
    for (uint32_t index = 0; wants_all && index < visible; index++) {
        list_by_cuda(index_text(index), true);
    }
    for (; !wants_all && *requests; requests++) {
        found_each &= list_by_cuda(*requests, false);
    }
    for (unsigned index = 0; index < all.count; index++) {
        if (all.cards[index].state == SILENT && !found_each) {
            printf("gpu,nvml-%u - %u\n", index, index);
        } else if (all.cards[index].state == ANSWERS && nvml_suffices) {
            printf("gpu,%s %s %u\n", all.cards[index].uuid, all.cards[index].uuid, index);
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

/* Returns the card's use by others. */
static enum card_use put_state(const char *address, const char *request, enum card_use harmless) {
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
    char text[TEXT_BYTES];
    const bool is_index = !strchr(address, ':') && strcmp(address, "-") != 0;
    meta_begin();
    put_text("index", is_index ? address : NULL);
    put_text("uuid", strlen(request) > 1 && strchr(request, '-') ? request : NULL);
    const enum card_use use = put_state(address, request, USE_NONE);
    put_text("device", card_text("nvmlDeviceGetName", text));
    put_known("index", is_index ? MONITOR_UNKNOWN : nvml_number("nvmlDeviceGetIndex", 1));
    /* A card that works with no memory in use may be hung, so that one is tried. */
    if (use == USE_TAKEN || !strcmp(request, "-") || library_errors[NVML].kind == ERROR_BROKEN) {
        return false;
    }
    if (meta_print_opened(request)) {
        return true;
    }
    struct library_error *const error = &library_errors[CUDA];
    if (error->code == CUDA_UNAVAILABLE &&
        (nvml_number("nvmlDeviceGetComputeMode", 1) > 0 || monitor_use(USE_TAKEN) != USE_NONE)) {
        error->kind = ERROR_BUSY;
    } else if (error->kind == ERROR_ABSENT && nvml_card()) {
        error->kind = ERROR_BROKEN;
    }
    put_error(CUDA);
    return false;
}

/* The memory test has touched every row by now. The utilisation is still our own. */
void card_recheck(const char *address, const char *request) {
    put_state(address, request, USE_WORKING);
}
