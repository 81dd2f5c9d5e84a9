/* What a stand-in for a function of the CUDA runtime is made of. Any .c file in this folder that is
 * no test is linked in, so a new call's stand-in can have a file of its own. */
#pragma once

#include <cuda_runtime_api.h>
#include <stdlib.h>

#include "stand_in.h"

/* Keeps an error for cudaGetLastError, and returns it. */
cudaError_t remember(int error);
/* Every kind of handle is a block of the heap, so the sanitizers see one that is misused. */
cudaError_t take(cudaError_t error, void *handle, size_t bytes);

/* Each gives the fault that a test has set for the function that it stands in, or a success. */
#define CALL_AS(name) ((void)__COUNTER__, remember(stand_in_call(name)))
#define CALL() CALL_AS(__func__)
#define RELEASE(handle) ((void)__COUNTER__, free(handle), remember(stand_in_release(__func__)))

/* What follows holds a call against the card's limits. One that breaks them fails the row, even
 * where CUDA would let it pass: under WSL2 it grants more memory than is free. */

enum { USUAL_LIMIT_BYTES = 1024, TEXTURE_WORDS = 1 << 28 };

uint64_t memory_free_bytes(void);
void *memory_take(uint64_t bytes, bool on_gpu);
void memory_return(void *memory);
void memory_require_within(const void *memory, uint64_t bytes);
/* The driver keeps a frame of this size for every thread that the card can hold. */
void memory_grow_stacks(uint64_t frame_bytes);

struct kernel {
    const void *address;
    const char *name;
    uint64_t registers, frame_bytes, static_bytes, most_threads, most_dynamic_bytes;
    bool takes_large_clusters;
};
struct kernel *kernel_at(const void *address);
/* The address of one that was compiled at run time. */
const void *kernel_loaded(const char *name);
void kernel_set(const void *address, enum cudaFuncAttribute attribute, int value);
uint64_t kernel_resident_blocks(const void *address, uint64_t threads, uint64_t dynamic_bytes);
/* cudaLaunchKernel, for the other ways to launch. */
cudaError_t kernel_launch(const void *address, dim3 grid, dim3 block, size_t dynamic_bytes);
void kernel_require_fit(const void *address, dim3 grid, dim3 block, size_t dynamic_bytes);
uint64_t shared_bytes_per_block(void);
