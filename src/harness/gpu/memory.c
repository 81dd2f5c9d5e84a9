/* Allocating, filling and copying the GPU's memory. */
#include "runtime.h"

/* The driver zeroes freed memory in the background, which slows whatever is measured meanwhile by a
 * fifth. No call tells when it is done. An H100 does it at 416 GB/s, an eighth of its peak memory
 * bandwidth; a slower card is taken to be slower in proportion, and a faster one no faster. */
enum { SCRUBBING_GB_PER_S = 370, PEAK_OVER_SCRUBBING = 9 };

static uint64_t held_bytes;
static double scrubbed_at_seconds;

static uint64_t gpu_free_bytes(void) {
    if (gpu_state.device->integrated) {
        return host_available_bytes();
    }
    size_t free_bytes = 0, total_bytes = 0;
    gpu_require(cudaMemGetInfo(&free_bytes, &total_bytes), "asking for the free memory");
    return free_bytes;
}

/* What was taken, or if negative, given back. An integrated GPU takes it from the host. */
static void count_held(int64_t bytes) {
    held_bytes += (uint64_t)bytes;
    host_held_bytes += gpu_state.device->integrated ? (uint64_t)bytes : 0;
}

static void release_gpu(void *d_memory, uint64_t bytes) {
    const double gb_per_s =
        fmin(SCRUBBING_GB_PER_S, gpu_state.device->pins_gb_per_s / PEAK_OVER_SCRUBBING);
    if (gb_per_s > 0) {
        scrubbed_at_seconds =
            fmax(scrubbed_at_seconds, host_now_seconds()) + (double)bytes / gb_per_s / 1e9;
    }
    cudaFree(d_memory);
    count_held(-(int64_t)bytes);
}

void gpu_wait_for_scrubbing(void) {
    const double seconds = scrubbed_at_seconds - host_now_seconds();
    if (seconds > 0) {
        usleep((useconds_t)(1e6 * seconds));
    }
}

void *gpu_alloc(uint64_t bytes) {
    void *d_memory = NULL;
    /* Under WSL2 the call would not fail: what does not fit would lie in the host's memory. */
    const uint64_t free_bytes = gpu_free_bytes();
    const cudaError_t error =
        bytes > free_bytes ? cudaErrorMemoryAllocation : cudaMalloc(&d_memory, bytes);
    ROW_SKIP_IF(error == cudaErrorMemoryAllocation, "needs at least %s of GPU memory, and %s is %s",
                size_text(held_bytes + bytes), size_text(held_bytes + free_bytes),
                gpu_state.device->integrated ? "its share of the system's memory" : "free");
    gpu_require(error, "allocating GPU memory");
    count_held((int64_t)bytes);
    return lifetime_own(d_memory, bytes, release_gpu);
}

static void restore_stack(void *unused UNUSED, uint64_t frame_bytes) {
    cudaDeviceSetLimit(cudaLimitStackSize, frame_bytes);
}

static void return_stacks(void *unused UNUSED, uint64_t bytes) { count_held(-(int64_t)bytes); }

void gpu_reserve_stack(const void *kernel) {
    const uint64_t frame_bytes = gpu_kernel_facts(kernel).local_bytes;
    size_t present_bytes = 0;
    gpu_require(cudaDeviceGetLimit(&present_bytes, cudaLimitStackSize),
                "asking for the stack size");
    if (frame_bytes <= present_bytes) {
        return;
    }
    const uint64_t free_bytes = gpu_free_bytes();
    const uint64_t needed_bytes = frame_bytes * device_resident_threads(gpu_state.device);
    ROW_SKIP_IF(needed_bytes > free_bytes, "needs %s of GPU memory for stacks, and %s is free",
                size_text(needed_bytes), size_text(free_bytes));
    gpu_require(cudaDeviceSetLimit(cudaLimitStackSize, frame_bytes), "reserving stacks");
    lifetime_own(NULL, present_bytes, restore_stack);
    count_held((int64_t)needed_bytes);
    lifetime_own(NULL, needed_bytes, return_stacks);
}

static void release_pinned(void *memory, uint64_t bytes) {
    cudaFreeHost(memory);
    host_held_bytes -= bytes;
}

void *pinned_alloc(uint64_t bytes) {
    void *memory = NULL;
    /* Past a control group's limit the call would not fail: the process would be killed. */
    const cudaError_t error = bytes > host_available_bytes()
                                  ? cudaErrorMemoryAllocation
                                  : cudaHostAlloc(&memory, bytes, cudaHostAllocMapped);
    ROW_SKIP_IF(error == cudaErrorMemoryAllocation, "cannot pin %s of host memory; %s is free",
                size_text(bytes), size_text(host_available_bytes()));
    gpu_require(error, "pinning host memory");
    host_held_bytes += bytes;
    return lifetime_own(memory, bytes, release_pinned);
}

static void release_texture(void *unused UNUSED, uint64_t texture) {
    cudaDestroyTextureObject(texture);
}

uint64_t gpu_texture_of(void *d_elements, uint64_t bytes, uint32_t element_bytes) {
    const int bits = 8 * (int)smaller(element_bytes, sizeof(uint32_t));
    const int second = element_bytes >= 8 ? bits : 0, rest = element_bytes == 16 ? bits : 0;
    const struct cudaChannelFormatDesc format = {bits, second, rest, rest,
                                                 cudaChannelFormatKindUnsigned};
    const struct cudaResourceDesc resource = {
        .resType = cudaResourceTypeLinear,
        .res.linear = {d_elements, format, bytes},
    };
    const struct cudaTextureDesc sampling = {.readMode = cudaReadModeElementType};
    cudaTextureObject_t texture = 0;
    gpu_require(cudaCreateTextureObject(&texture, &resource, &sampling, NULL), "making a texture");
    lifetime_own(NULL, texture, release_texture);
    return texture;
}

void gpu_copy(void *to, const void *from, uint64_t bytes) {
    gpu_require(cudaGetLastError(), "launching a kernel");
    gpu_require(cudaMemcpy(to, from, bytes, cudaMemcpyDefault), "copying");
}

void gpu_copy_to_symbol(const void *symbol, const void *from, uint64_t bytes) {
    gpu_require(cudaMemcpyToSymbol(symbol, from, bytes, 0, cudaMemcpyDefault), "copying");
}

void gpu_copy_queued(void *to, const void *from, uint64_t bytes, enum gpu_queue queue) {
    gpu_require(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, gpu_state.queues[queue]),
                "queueing a copy");
}

void gpu_set_bytes(void *d_memory, uint8_t value, uint64_t bytes) {
    gpu_require(cudaMemset(d_memory, value, bytes), "setting memory");
}

void gpu_poison(void *d_memory, uint64_t bytes) { gpu_set_bytes(d_memory, POISON_BYTE, bytes); }

void gpu_fill_random(void *d_memory, uint64_t bytes, uint64_t seed) {
    launch_fill_random(d_memory, bytes / sizeof(uint64_t), seed);
    gpu_require(cudaGetLastError(), "launching a kernel");
}

uint64_t gpu_xor_words(const void *d_memory, uint64_t bytes) {
    uint64_t folded = 0, *d_folded = &gpu_state.d_scratch->folded;
    gpu_set_bytes(d_folded, 0, sizeof folded);
    launch_xor_words(d_memory, bytes / sizeof(uint64_t), d_folded);
    gpu_copy(&folded, d_folded, sizeof folded);
    return folded;
}
