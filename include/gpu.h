/* The only door to the CUDA runtime, launches aside. While a point is measured no call returns an
 * error: a lack of memory skips the row, and any other fault fails it. */
#pragma once

#include "device.h"

/* For the harness. Each says on standard error why it failed. */
GPU_FUNCTION bool gpu_open(const char *request, struct device *device);
GPU_FUNCTION void gpu_close(void);
GPU_FUNCTION bool gpu_count(uint32_t *count);
/* What the card says of itself, with no context on it. */
GPU_FUNCTION bool gpu_describe(const char *request, struct device *device);
/* After a point that was cut short, or the next one would inherit its error. */
GPU_FUNCTION void gpu_forget_error(void);
/* Returns once the memory that earlier points freed has stopped costing time. */
GPU_FUNCTION void gpu_wait_for_scrubbing(void);

/* Released when the point ends. Pinned memory is host memory that kernels can address too. */
GPU_FUNCTION void *gpu_alloc(uint64_t bytes);
GPU_FUNCTION void *pinned_alloc(uint64_t bytes);
/* A cudaTextureObject_t over unsigned elements of 1, 2, 4, 8 (uint2) or 16 bytes (uint4). */
GPU_FUNCTION uint64_t gpu_texture_of(void *d_elements, uint64_t bytes, uint32_t element_bytes);

/* Copies go in any direction. gpu_copy waits for earlier launches, and for itself. */
GPU_FUNCTION void gpu_copy(void *to, const void *from, uint64_t bytes);
GPU_FUNCTION void gpu_copy_to_symbol(const void *symbol, const void *from, uint64_t bytes);
/* Returns at once. The two queues run side by side, and the timer brackets both. */
enum gpu_queue { GPU_QUEUE_FIRST, GPU_QUEUE_SECOND, GPU_QUEUES };
GPU_FUNCTION void gpu_copy_queued(void *to, const void *from, uint64_t bytes, enum gpu_queue queue);
/* A mark takes the time when its queue reaches it; read it after gpu_wait. It is released when the
 * point ends. */
GPU_FUNCTION void *gpu_mark_new(void);
GPU_FUNCTION void gpu_mark_queued(void *mark, enum gpu_queue queue);
GPU_FUNCTION double gpu_seconds_between(void *earlier, void *later);

/* Sets every byte to POISON_BYTE, so that output which no kernel wrote cannot pass a check. */
enum { POISON_BYTE = 0xdb };
#define POISON_WORD (POISON_BYTE * UINT32_C(0x01010101))
GPU_FUNCTION void gpu_poison(void *d_memory, uint64_t bytes);
GPU_FUNCTION void gpu_set_bytes(void *d_memory, uint8_t value, uint64_t bytes);
/* Both work on whole 64-bit words. Word i becomes random_word(seed, i). */
GPU_FUNCTION void gpu_fill_random(void *d_memory, uint64_t bytes, uint64_t seed);
GPU_FUNCTION uint64_t gpu_xor_words(const void *d_memory, uint64_t bytes);

/* Waits for all launches, and fails the row if one did not start or did not finish. */
GPU_FUNCTION void gpu_wait(void);
/* Seconds on the GPU between the two calls. The first measures the SM clock with a kernel that
 * spins for about 100 us; what is launched meanwhile starts with no gap. The second waits. */
GPU_FUNCTION void gpu_timer_start(void);
GPU_FUNCTION double gpu_timer_stop(void);
#define GPU_SECONDS_OF(launch) (gpu_timer_start(), (launch), gpu_timer_stop())
/* Between those two: leaves out of the time what has been launched so far. */
GPU_FUNCTION void gpu_timer_restart(void);

/* A `kernel` is the address of a __global__ function, which kernels.cu hands out. */
struct kernel_facts {
    uint32_t registers;
    uint64_t local_bytes;  /* per thread */
    uint64_t shared_bytes; /* static, per block */
};
GPU_FUNCTION struct kernel_facts gpu_kernel_facts(const void *kernel);
/* The kernel's local memory. The row gets a note if that is less than the `array_bytes` that are
 * meant to be there, or if none are and it has some. */
GPU_FUNCTION uint64_t gpu_expect_local_bytes(const void *kernel, uint64_t array_bytes);
/* L1 and shared memory are one store; these say how a kernel wants it split. It is a hint. */
GPU_FUNCTION void gpu_prefer_l1(const void *kernel);
/* The largest L1 that leaves room for all the blocks at once. Left alone, the driver makes room for
 * as many as an SM can hold, however few are launched. */
GPU_FUNCTION void gpu_prefer_l1_beside(const void *kernel, uint64_t blocks,
                                       uint64_t shared_bytes_each);
GPU_FUNCTION void gpu_prefer_shared(const void *kernel, uint64_t dynamic_shared_bytes);
/* Call before launching a kernel with a large stack frame. The driver reserves that frame for every
 * thread the card can hold; the row is skipped if it does not fit. */
GPU_FUNCTION void gpu_reserve_stack(const void *kernel);

/* The compute capabilities that brought cp.async; and bulk copies, tensor copies and clusters. */
#define CP_ASYNC_CAPABILITY 80
#define CLUSTER_CAPABILITY 90

/* Skips the row unless the card has that capability, and the kernel was compiled for it. `feature`
 * is the subject of "need", as in "clusters". */
GPU_FUNCTION void gpu_require_capability(const void *kernel, uint32_t capability,
                                         const char *feature);

/* A CUtensorMap, which a kernel takes by value, as a __grid_constant__ parameter. */
struct __attribute__((aligned(64))) tensor_map {
    uint64_t opaque[16];
};
/* For a matrix of 32-bit words, of which one copy takes `tile_rows` whole rows. */
GPU_FUNCTION void gpu_tensor_map(struct tensor_map *map, void *d_matrix, uint64_t rows,
                                 uint32_t row_bytes, uint32_t tile_rows);

/* The first compute capability with eviction priorities in L2, and with a part to set aside. */
enum { L2_POLICY_CAPABILITY = 80 };

/* The settings of L2 belong to the whole CUDA context and would change every later measurement, so
 * each is put back when the point ends, however it ends. */

/* Lines that kernels load as evict-last, or through a window, become normal when the point ends. */
GPU_FUNCTION void l2_demote_afterwards(void);

/* Sets as much of L2 aside as the memory needs, or the most that the card allows, and puts an
 * access policy window on it for all later launches. Returns the bytes that were set aside. Skips
 * the row if the device can set none aside. */
GPU_FUNCTION uint64_t l2_persist(void *d_memory, uint64_t bytes);

/* How much L2 fetches from DRAM on a miss. Returns the granularity that was in force before. Skips
 * the row if the driver does not take the new one. */
GPU_FUNCTION uint64_t l2_set_fetch_bytes(uint64_t bytes);

/* Code that was compiled while the program ran: a cubin, or PTX. The module stays loaded until the
 * program ends. */
GPU_FUNCTION void *module_load(const void *image);
/* The address of a __device__ or __constant__ variable, for gpu_copy. */
GPU_FUNCTION void *module_variable(void *module, const char *name);

struct module_kernel {
    void *handle;
    uint32_t block_threads, shared_bytes;
    uint32_t blocks_per_processor; /* that fit at once */
    uint32_t registers;
};
GPU_FUNCTION struct module_kernel module_kernel(void *module, const char *name,
                                                uint32_t block_threads, uint32_t shared_bytes);
/* The kernel takes one argument. `stream` is NULL, or gpu_stream(). It returns at once. */
GPU_FUNCTION void module_launch(struct module_kernel kernel, uint32_t blocks, const void *argument,
                                void *stream);

/* A cudaStream_t, for launches that must not wait as those of the default stream do. The timer
 * brackets it. */
GPU_FUNCTION void *gpu_stream(void);
GPU_FUNCTION void gpu_stream_wait(void);
/* What is launched into that stream between these two calls does not run, but becomes a CUDA graph,
 * in which each kernel waits for the one before. The graph is released when the point ends. */
GPU_FUNCTION void graph_begin(void);
GPU_FUNCTION void *graph_end(void);
/* Returns at once. */
GPU_FUNCTION void graph_launch(void *graph);
