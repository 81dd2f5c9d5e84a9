/* Around a launch: what a kernel needs, whether it ran, and how long it took. */
#include "runtime.h"

void gpu_wait(void) {
    gpu_require(cudaGetLastError(), "launching a kernel");
    gpu_require(cudaDeviceSynchronize(), "running a kernel");
}

void gpu_timer_start(void) {
    launch_spin(&gpu_state.d_scratch->spin);
    gpu_require(cudaEventRecord(gpu_state.start, NULL), "starting the timer");
}

double gpu_timer_stop(void) {
    gpu_require(cudaEventRecord(gpu_state.stop, NULL), "stopping the timer");
    gpu_wait();
    float milliseconds = 0;
    gpu_require(cudaEventElapsedTime(&milliseconds, gpu_state.start, gpu_state.stop),
                "reading the timer");
    struct elapsed spin;
    gpu_copy(&spin, &gpu_state.d_scratch->spin, sizeof spin);
    row_observe_clock(elapsed_clock_mhz(spin));
    return milliseconds / 1e3;
}

static void release_mark(void *mark, uint64_t bytes UNUSED) { cudaEventDestroy(mark); }

void *gpu_mark_new(void) {
    cudaEvent_t mark = NULL;
    gpu_require(cudaEventCreate(&mark), "making a timer");
    return lifetime_own(mark, 0, release_mark);
}

void gpu_mark_queued(void *mark, enum gpu_queue queue) {
    gpu_require(cudaEventRecord(mark, gpu_state.queues[queue]), "queueing a timer");
}

double gpu_seconds_between(void *earlier, void *later) {
    float milliseconds = 0;
    gpu_require(cudaEventElapsedTime(&milliseconds, earlier, later), "reading a timer");
    return milliseconds / 1e3;
}

struct kernel_facts gpu_kernel_facts(const void *kernel) {
    struct cudaFuncAttributes attributes;
    gpu_require(cudaFuncGetAttributes(&attributes, kernel), "loading a kernel");
    return (struct kernel_facts){(uint32_t)attributes.numRegs, attributes.localSizeBytes,
                                 attributes.sharedSizeBytes};
}

uint32_t gpu_blocks_per_processor(const void *kernel, uint32_t block_threads,
                                  uint64_t dynamic_shared_bytes) {
    int blocks = 0;
    gpu_require(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, (int)block_threads,
                                                              dynamic_shared_bytes),
                "asking how many blocks fit");
    return (uint32_t)blocks;
}

static void set_attribute(const void *kernel, enum cudaFuncAttribute attribute, int value) {
    gpu_require(cudaFuncSetAttribute(kernel, attribute, value), "setting a kernel's shared memory");
}

void gpu_prefer_l1(const void *kernel) {
    set_attribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout,
                  cudaSharedmemCarveoutMaxL1);
}

void gpu_prefer_l1_beside(const void *kernel, uint64_t blocks, uint64_t shared_bytes_each) {
    const struct device *device = gpu_state.device;
    const uint64_t reserved_each =
        device->shared_bytes_per_processor - device->shared_bytes_per_block;
    const uint64_t bytes =
        divide_up(blocks, device->processors) * (shared_bytes_each + reserved_each);
    set_attribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout,
                  (int)smaller(divide_up(100 * bytes, device->shared_bytes_per_processor), 100));
}

void gpu_prefer_shared(const void *kernel, uint64_t dynamic_shared_bytes) {
    if (dynamic_shared_bytes > gpu_state.device->shared_bytes_per_block) {
        row_skip("needs %s of shared memory, and a block can have %s",
                 size_text(dynamic_shared_bytes).text,
                 size_text(gpu_state.device->shared_bytes_per_block).text);
    }
    set_attribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout,
                  cudaSharedmemCarveoutMaxShared);
    set_attribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, (int)dynamic_shared_bytes);
}

static void restore_stack(void *unused UNUSED, uint64_t frame_bytes) {
    cudaDeviceSetLimit(cudaLimitStackSize, frame_bytes);
}

static void return_stacks(void *unused UNUSED, uint64_t bytes) { gpu_count_returned(bytes); }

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
    if (needed_bytes > free_bytes) {
        row_skip("needs %s of GPU memory for stacks, and %s is free", size_text(needed_bytes).text,
                 size_text(free_bytes).text);
    }
    gpu_require(cudaDeviceSetLimit(cudaLimitStackSize, frame_bytes), "reserving stacks");
    lifetime_own(NULL, present_bytes, restore_stack);
    gpu_count_taken(needed_bytes);
    lifetime_own(NULL, needed_bytes, return_stacks);
}
