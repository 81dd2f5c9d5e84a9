#include "runtime.h"

static void restore_limit(void *limit, uint64_t value) {
    cudaDeviceSetLimit((enum cudaLimit)(uintptr_t)limit, value);
}

static void demote_lines(void *unused UNUSED, uint64_t bytes UNUSED) {
    cudaCtxResetPersistingL2Cache();
}

static cudaError_t set_window(struct cudaAccessPolicyWindow window) {
    const cudaStreamAttrValue value = {.accessPolicyWindow = window};
    return cudaStreamSetAttribute(NULL, cudaStreamAttributeAccessPolicyWindow, &value);
}

static void remove_window(void *unused UNUSED, uint64_t bytes UNUSED) {
    set_window((struct cudaAccessPolicyWindow){0});
}

static void require_supported(cudaError_t error, const char *doing) {
    ROW_SKIP_IF(error == cudaErrorUnsupportedLimit || error == cudaErrorNotSupported,
                "the driver does not let this process change the limits of L2");
    gpu_require(error, doing);
}

static uint64_t limit_of(enum cudaLimit limit) {
    size_t value = 0;
    require_supported(cudaDeviceGetLimit(&value, limit), "asking for a limit of L2");
    return value;
}

/* Returns the value that is in force afterwards: the driver may round a limit, or ignore it. */
static uint64_t change_limit(enum cudaLimit limit, uint64_t value) {
    const uint64_t earlier = limit_of(limit);
    require_supported(cudaDeviceSetLimit(limit, value), "setting a limit of L2");
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    lifetime_own((void *)(uintptr_t)limit, earlier, restore_limit);
    return limit_of(limit);
}

static uint64_t attribute_of(enum cudaDeviceAttr attribute) {
    int value = 0;
    gpu_require(cudaDeviceGetAttribute(&value, attribute, gpu_state.index),
                "asking what L2 allows");
    return (uint64_t)value;
}

void l2_demote_afterwards(void) { lifetime_own(NULL, 0, demote_lines); }

uint64_t l2_persist(void *d_memory, uint64_t bytes) {
    const uint64_t window_bytes =
        smaller(bytes, attribute_of(cudaDevAttrMaxAccessPolicyWindowSize));
    const uint64_t wanted_bytes =
        smaller(window_bytes, attribute_of(cudaDevAttrMaxPersistingL2CacheSize));
    const uint64_t set_aside_bytes =
        wanted_bytes ? change_limit(cudaLimitPersistingL2CacheSize, wanted_bytes) : 0;
    ROW_SKIP_IF(set_aside_bytes == 0, "this device sets none of L2 aside, as under MIG or MPS");
    /* Only as many lines persist as there is room for, or they would evict each other. */
    const struct cudaAccessPolicyWindow window = {
        .base_ptr = d_memory,
        .num_bytes = window_bytes,
        .hitRatio = (float)smaller(set_aside_bytes, window_bytes) / (float)window_bytes,
        .hitProp = cudaAccessPropertyPersisting,
        .missProp = cudaAccessPropertyStreaming,
    };
    gpu_require(set_window(window), "setting an access policy window");
    l2_demote_afterwards();
    lifetime_own(NULL, 0, remove_window);
    return set_aside_bytes;
}

uint64_t l2_set_fetch_bytes(uint64_t bytes) {
    const uint64_t earlier_bytes = limit_of(cudaLimitMaxL2FetchGranularity);
    const uint64_t taken_bytes = change_limit(cudaLimitMaxL2FetchGranularity, bytes);
    ROW_SKIP_IF(taken_bytes != bytes, "the driver keeps the fetch granularity at %s",
                size_text(taken_bytes));
    return earlier_bytes;
}
