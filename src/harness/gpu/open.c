/* Choosing a GPU, opening it and reading what it says of itself. */
#include "runtime.h"

/* Left free for the driver, which loads kernels and grows its own tables later. */
#define RESERVED_BYTES (512 * MIB)

static bool succeeds(cudaError_t error) {
    if (error != cudaSuccess) {
        error_note(CUDA, (int)error, gpu_explain(error));
        message("cannot use the GPU: %s", gpu_explain(error));
    }
    return error == cudaSuccess;
}

bool gpu_count(uint32_t *count) {
    int found = 0;
    const cudaError_t error = cudaGetDeviceCount(&found);
    *count = error == cudaSuccess ? (uint32_t)found : 0;
    return succeeds(error == cudaSuccess && found == 0 ? cudaErrorNoDevice : error);
}

static const char *uuid_of(const struct cudaDeviceProp *card) {
    const char *uuid = strstr(card->name, " MIG ") ? "MIG" : "GPU";
    for (size_t byte = 0; byte < sizeof card->uuid.bytes; byte++) {
        const bool starts_group = byte == 0 || byte == 4 || byte == 6 || byte == 8 || byte == 10;
        uuid =
            pool_printf("%s%s%02x", uuid, starts_group ? "-" : "", (uint8_t)card->uuid.bytes[byte]);
    }
    return uuid;
}

/* The start of a UUID will do, as in CUDA_VISIBLE_DEVICES, if only one GPU has it. */
static bool choose(const char *request) {
    uint32_t count = 0, matches = 0;
    if (!gpu_count(&count)) {
        return false;
    }
    char *rest = NULL;
    const long number = strtol(strcmp(request, "auto") ? request : "0", &rest, 10);
    for (int index = 0; index < (int)count; index++) {
        struct cudaDeviceProp card;
        if (*rest && !succeeds(cudaGetDeviceProperties(&card, index))) {
            return false;
        }
        if (*rest ? !strncasecmp(uuid_of(&card), request, strlen(request)) : index == number) {
            gpu_state.index = index;
            matches++;
        }
    }
    if (matches != 1) {
        error_note(CUDA, cudaErrorInvalidDevice, "CUDA sees no such GPU, or more than one");
        message("%s GPU matches '%s'; CUDA sees %u, numbered from 0",
                matches ? "more than one" : "no", request, count);
    }
    return matches == 1;
}

bool gpu_describe(const char *request, struct device *device) {
    if (!choose(request)) {
        return false;
    }
    const int index = gpu_state.index;
    struct cudaDeviceProp card;
    int clock_khz = 0, memory_clock_khz = 0, watchdog = 0, texture_words = 0, driver = 0;
    /* CUDA 13 took these out of cudaDeviceProp. */
    if (!succeeds(cudaGetDeviceProperties(&card, index)) ||
        !succeeds(cudaDeviceGetAttribute(&clock_khz, cudaDevAttrClockRate, index)) ||
        !succeeds(cudaDeviceGetAttribute(&memory_clock_khz, cudaDevAttrMemoryClockRate, index)) ||
        !succeeds(cudaDeviceGetAttribute(&watchdog, cudaDevAttrKernelExecTimeout, index)) ||
        !succeeds(
            cudaDeviceGetAttribute(&texture_words, cudaDevAttrMaxTexture1DLinearWidth, index)) ||
        !succeeds(cudaDriverGetVersion(&driver))) {
        return false;
    }
    /* An Orin states its SMs' clock here, and a DGX Spark the rate of its transfers. */
    memory_clock_khz = card.integrated ? 0 : memory_clock_khz;
    *device = (struct device){
        .target = TARGET_GPU,
        .total_bytes = card.totalGlobalMem,
        .processors = (uint32_t)card.multiProcessorCount,
        .threads_per_processor = (uint32_t)card.maxThreadsPerMultiProcessor,
        .compute_capability = (uint32_t)(10 * card.major + card.minor),
        .l2_bytes = (uint64_t)card.l2CacheSize,
        .shared_bytes_per_block = card.sharedMemPerBlockOptin,
        .shared_bytes_per_processor = card.sharedMemPerMultiprocessor,
        .texture_words = (uint64_t)texture_words,
        .peak_clock_mhz = clock_khz / 1e3,
        .memory_clock_mhz = memory_clock_khz / 1e3,
        /* Each pin moves a bit on both edges of the clock. */
        .pins_gb_per_s = 2.0 * memory_clock_khz * card.memoryBusWidth / 8 / 1e6,
        .driver_version = (uint32_t)driver,
        .toolkit_version = CUDART_VERSION,
        .ecc = card.ECCEnabled,
        .watchdog = watchdog,
        .integrated = card.integrated,
    };
    snprintf(device->name, sizeof device->name, "%s", card.name);
    snprintf(device->pci, sizeof device->pci, "%04x:%02x:%02x.0", (unsigned)card.pciDomainID,
             (unsigned)card.pciBusID, (unsigned)card.pciDeviceID);
    snprintf(device->uuid, sizeof device->uuid, "%s", uuid_of(&card));
    return true;
}

/* Running out of memory can hang a machine whose GPU shares it. There, all that the program holds
 * on either side stays within half. CUDA's own figure would count the file cache as taken. */
static uint64_t budget_memory(const struct device *device, uint64_t free_bytes) {
    host_read_allowance(UINT64_MAX);
    if (device->integrated) {
        free_bytes = smaller(device->total_bytes, host_available_bytes()) / 2;
        host_read_allowance(free_bytes);
    }
    return free_bytes - smaller(RESERVED_BYTES, free_bytes / 2);
}

bool gpu_open(const char *request, struct device *device) {
    if (!gpu_describe(request, device)) {
        return false;
    }
    struct cudaFuncAttributes attributes;
    size_t free_bytes = 0, total_bytes = 0;
    gpu_state.device = device;
    const bool prepared =
        succeeds(cudaSetDevice(gpu_state.index)) &&
        /* Loads one kernel now, so that a build for another card is one error, not one a row. */
        succeeds(cudaFuncGetAttributes(&attributes, spin_kernel())) &&
        succeeds(cudaEventCreate(&gpu_state.start)) && succeeds(cudaEventCreate(&gpu_state.stop)) &&
        succeeds(cudaStreamCreate(&gpu_state.queues[GPU_QUEUE_FIRST])) &&
        succeeds(cudaStreamCreate(&gpu_state.queues[GPU_QUEUE_SECOND])) &&
        succeeds(cudaMalloc((void **)&gpu_state.d_scratch, sizeof *gpu_state.d_scratch)) &&
        succeeds(cudaMemGetInfo(&free_bytes, &total_bytes));
    device->usable_bytes = budget_memory(device, free_bytes);
    if (!prepared) {
        gpu_close();
    }
    return prepared;
}

void gpu_close(void) {
    if (gpu_state.d_scratch) {
        cudaFree(gpu_state.d_scratch);
    }
    for (size_t queue = 0; queue < GPU_QUEUES && gpu_state.queues[queue]; queue++) {
        cudaStreamDestroy(gpu_state.queues[queue]);
    }
    if (gpu_state.stop) {
        cudaEventDestroy(gpu_state.stop);
    }
    if (gpu_state.start) {
        cudaEventDestroy(gpu_state.start);
    }
    gpu_state = (struct gpu_state){0};
}
