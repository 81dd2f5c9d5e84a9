/* Launches, held against the card's limits and what the compiler says that each kernel needs. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"
#include "gallery.h"

/* The same on every card. */
enum { MOST_BLOCK_THREADS = 1024, MOST_GRID_ROWS = 65535, SHARED_BYTES_WITHOUT_ASKING = 48 * 1024 };
enum { SCHEDULERS = 4, REGISTERS_PER_SCHEDULER = 16384, REGISTER_UNIT = 256, SHARED_UNIT = 128 };
enum { PORTABLE_CLUSTER_BLOCKS = 8, LARGE_CLUSTER_BLOCKS = 16 };

enum { MOST_KERNELS = 1024 };

static struct kernel {
    const void *address;
    const char *name;
    uint64_t registers, frame_bytes, static_bytes, most_threads, most_dynamic_bytes;
    bool takes_large_clusters;
} kernels[MOST_KERNELS];
static size_t kernel_count;

struct shape {
    dim3 grid, block;
    size_t dynamic_bytes;
};

void kernels_read(void) {
    const char *path = getenv("GALLERY_KERNELS");
    FILE *file = path ? fopen(path, "r") : NULL;
    if (!file) {
        quit(EXIT_USAGE, "GALLERY_KERNELS must name a file that kernels.awk wrote");
    }
    for (char line[1024]; fgets(line, sizeof line, file);) {
        char *numbers = line;
        const char *name = strsep(&numbers, " ");
        for (struct kernel *kernel = kernels; kernel < kernels + kernel_count; kernel++) {
            if (!strcmp(kernel->name, name)) {
                char *rest = numbers;
                kernel->registers = strtoull(rest, &rest, 10);
                kernel->frame_bytes = strtoull(rest, &rest, 10);
                kernel->static_bytes = strtoull(rest, &rest, 10);
                kernel->most_threads = strtoull(rest, &rest, 10);
                kernel->most_dynamic_bytes = SHARED_BYTES_WITHOUT_ASKING - kernel->static_bytes;
            }
        }
    }
    fclose(file);
}

const void *kernels_add_unreported(const char *name) {
    static size_t added;
    /* Only the latest are in use. */
    struct kernel *kernel = &kernels[MOST_KERNELS - 1 - added++ % (MOST_KERNELS - kernel_count)];
    *kernel = (struct kernel){kernel, name, .registers = 32, .most_threads = MOST_BLOCK_THREADS,
                              .most_dynamic_bytes = SHARED_BYTES_WITHOUT_ASKING};
    return kernel;
}

static struct kernel *kernel_at(const void *address) {
    for (struct kernel *kernel = kernels; kernel < kernels + MOST_KERNELS; kernel++) {
        if (kernel->address == address && kernel->registers) {
            return kernel;
        }
    }
    quit(EXIT_FAILED, "a kernel is missing from what the compiler reported");
}

static uint64_t round_up(uint64_t value, uint64_t unit) { return divide_up(value, unit) * unit; }

static uint64_t volume(dim3 size) { return (uint64_t)size.x * size.y * size.z; }

static uint64_t resident_blocks(const struct kernel *kernel, uint64_t threads,
                                uint64_t dynamic_bytes) {
    if (threads == 0 || threads > smaller(kernel->most_threads, MOST_BLOCK_THREADS) ||
        dynamic_bytes > kernel->most_dynamic_bytes) {
        return 0;
    }
    const uint64_t warp_registers = round_up(kernel->registers * WARP_LANES, REGISTER_UNIT);
    const uint64_t warps = smaller(card.threads_per_processor / WARP_LANES,
                                   SCHEDULERS * (REGISTERS_PER_SCHEDULER / warp_registers));
    const uint64_t shared_bytes =
        round_up(kernel->static_bytes + dynamic_bytes + card_reserved_shared_bytes(), SHARED_UNIT);
    return smaller(smaller(warps / divide_up(threads, WARP_LANES), card.blocks_per_processor),
                   card.shared_kib_per_processor * KIB / larger(shared_bytes, 1));
}

static cudaError_t launch(const void *address, struct shape shape) {
    const struct kernel *kernel = kernel_at(address);
    const dim3 grid = shape.grid;
    if (!volume(grid) || grid.x > INT32_MAX || grid.y > MOST_GRID_ROWS || grid.z > MOST_GRID_ROWS) {
        row_fail("%s cannot have a grid of %u by %u by %u", kernel->name, grid.x, grid.y, grid.z);
    }
    if (resident_blocks(kernel, volume(shape.block), shape.dynamic_bytes) == 0) {
        row_fail("no SM holds a block of %s with %" PRIu64 " threads and %zu dynamic bytes",
                 kernel->name, volume(shape.block), shape.dynamic_bytes);
    }
    memory_grow_stacks(kernel->frame_bytes);
    return cudaSuccess;
}

INSTEAD_OF(cudaError_t, cudaFuncGetAttributes, struct cudaFuncAttributes *facts,
           const void *address) {
    const struct kernel *kernel = kernel_at(address);
    *facts = (struct cudaFuncAttributes){.numRegs = (int)kernel->registers,
                                         .localSizeBytes = kernel->frame_bytes,
                                         .sharedSizeBytes = kernel->static_bytes,
                                         .ptxVersion = (int)card.compute_capability};
    return cudaSuccess;
}

INSTEAD_OF(cudaError_t, cudaFuncSetAttribute, const void *address, enum cudaFuncAttribute attribute,
           int value) {
    struct kernel *kernel = kernel_at(address);
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
        if (kernel->static_bytes + (uint64_t)value > card_shared_bytes_per_block()) {
            row_fail("%s cannot have %d more bytes of shared memory", kernel->name, value);
        }
        kernel->most_dynamic_bytes = (uint64_t)value;
    } else if (attribute == cudaFuncAttributeNonPortableClusterSizeAllowed) {
        kernel->takes_large_clusters = value;
    }
    return cudaSuccess;
}

INSTEAD_OF(cudaError_t, cudaOccupancyMaxActiveBlocksPerMultiprocessor, int *blocks,
           const void *address, int threads, size_t dynamic_bytes) {
    *blocks = (int)resident_blocks(kernel_at(address), (uint64_t)threads, dynamic_bytes);
    return cudaSuccess;
}

static uint64_t cluster_blocks(const cudaLaunchConfig_t *how) {
    for (const cudaLaunchAttribute *at = how->attrs; at < how->attrs + how->numAttrs; at++) {
        if (at->id == cudaLaunchAttributeClusterDimension) {
            return (uint64_t)at->val.clusterDim.x * at->val.clusterDim.y * at->val.clusterDim.z;
        }
    }
    return 0;
}

/* Only the data-centre cards are taken to hold more blocks than every card must. */
static bool holds_cluster(const struct kernel *kernel, uint64_t blocks) {
    const bool large = kernel->takes_large_clusters && card.compute_capability < 120;
    return card.compute_capability >= 90 &&
           blocks <= (large ? LARGE_CLUSTER_BLOCKS : PORTABLE_CLUSTER_BLOCKS);
}

INSTEAD_OF(cudaError_t, cudaOccupancyMaxActiveClusters, int *clusters, const void *address,
           const cudaLaunchConfig_t *how) {
    const struct kernel *kernel = kernel_at(address);
    const uint64_t blocks =
        card.processors * resident_blocks(kernel, volume(how->blockDim), how->dynamicSmemBytes);
    *clusters = (int)(blocks / larger(cluster_blocks(how), 1));
    return holds_cluster(kernel, cluster_blocks(how)) ? cudaSuccess : cudaErrorInvalidClusterSize;
}

INSTEAD_OF(cudaError_t, cudaLaunchKernelExC, const cudaLaunchConfig_t *how, const void *address) {
    const uint64_t blocks = cluster_blocks(how);
    if (blocks && (!holds_cluster(kernel_at(address), blocks) || volume(how->gridDim) % blocks)) {
        row_fail("%s cannot run in clusters of %" PRIu64, kernel_at(address)->name, blocks);
    }
    return launch(address, (struct shape){how->gridDim, how->blockDim, how->dynamicSmemBytes});
}

/* The rest is what nvcc makes of a kernel's definition and of <<<>>>. */

INSTEAD_OF(void, __cudaRegisterFunction, void *module UNUSED, const void *address,
           const char *name) {
    if (kernel_count < MOST_KERNELS) {
        kernels[kernel_count++] = (struct kernel){address, name};
    }
}

static struct shape pushed;

INSTEAD_OF(unsigned, __cudaPushCallConfiguration, dim3 grid, dim3 block, size_t dynamic_bytes) {
    pushed = (struct shape){grid, block, dynamic_bytes};
    return 0;
}

INSTEAD_OF(cudaError_t, __cudaPopCallConfiguration, dim3 *grid, dim3 *block,
           size_t *dynamic_bytes) {
    *grid = pushed.grid;
    *block = pushed.block;
    *dynamic_bytes = pushed.dynamic_bytes;
    return cudaSuccess;
}

INSTEAD_OF(cudaError_t, cudaLaunchKernel, const void *address, dim3 grid, dim3 block,
           void **arguments UNUSED, size_t dynamic_bytes) {
    return launch(address, (struct shape){grid, block, dynamic_bytes});
}

/* CUDA 13 launches by a handle, which here is the address. */
INSTEAD_OF(cudaError_t, __cudaGetKernel, const void **handle, const void *address) {
    *handle = address;
    return cudaSuccess;
}

INSTEAD_OF(cudaError_t, __cudaLaunchKernel, const void *handle, dim3 grid, dim3 block,
           void **arguments, size_t dynamic_bytes) {
    return instead_of_cudaLaunchKernel(handle, grid, block, arguments, dynamic_bytes);
}

INSTEAD_OF(void *, __cudaRegisterFatBinary, void) { return NULL; }
INSTEAD_OF(void, __cudaRegisterFatBinaryEnd, void) {}
INSTEAD_OF(void, __cudaRegisterVar, void) {}
INSTEAD_OF(void, __cudaUnregisterFatBinary, void) {}
