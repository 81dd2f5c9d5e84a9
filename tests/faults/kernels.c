/* Launches, held against the card's limits and what the compiler says that each kernel needs. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"
#include "cuda_calls.h"
#include "row.h"

/* The same on every card. */
enum { MOST_BLOCK_THREADS = 1024, MOST_GRID_ROWS = 65535, SHARED_BYTES_WITHOUT_ASKING = 48 * 1024 };
enum { SCHEDULERS = 4, REGISTERS_PER_SCHEDULER = 16384, REGISTER_UNIT = 256, SHARED_UNIT = 128 };
enum { PORTABLE_CLUSTER_BLOCKS = 8, LARGE_CLUSTER_BLOCKS = 16 };

enum { MOST_KERNELS = 1024, USUAL_REGISTERS = 32, MADE_UP_FRAME_BYTES = 4096 };

static struct kernel kernels[MOST_KERNELS];
static size_t registered;

static struct kernel unreported(const void *address, const char *name) {
    return (struct kernel){address, name, USUAL_REGISTERS, .most_threads = MOST_BLOCK_THREADS,
                           .most_dynamic_bytes = SHARED_BYTES_WITHOUT_ASKING};
}

/* From a file that the gallery's kernels.awk wrote. */
static void read_report(const char *path, struct kernel *kernel) {
    FILE *file = fopen(path, "r");
    for (char line[1024]; file && !kernel->registers && fgets(line, sizeof line, file);) {
        char *rest = line;
        if (!strcmp(kernel->name, strsep(&rest, " "))) {
            kernel->registers = strtoull(rest, &rest, 10);
            kernel->frame_bytes = strtoull(rest, &rest, 10);
            kernel->static_bytes = strtoull(rest, &rest, 10);
            kernel->most_threads = strtoull(rest, &rest, 10);
            kernel->most_dynamic_bytes = SHARED_BYTES_WITHOUT_ASKING - kernel->static_bytes;
        }
    }
    if (!kernel->registers) {
        quit(EXIT_FAILED, "%s says nothing of %s", path, kernel->name);
    }
    fclose(file);
}

struct kernel *kernel_at(const void *address) {
    for (struct kernel *kernel = kernels; kernel < kernels + MOST_KERNELS; kernel++) {
        if (kernel->address != address) {
            continue;
        }
        const char *path = kernel->registers ? NULL : getenv("STAND_IN_KERNELS");
        if (path) {
            read_report(path, kernel);
        } else if (!kernel->registers) {
            *kernel = unreported(address, kernel->name);
        }
        return kernel;
    }
    quit(EXIT_FAILED, "no kernel has that address");
}

const void *kernel_loaded(const char *name) {
    static size_t loaded;
    /* Only the latest are in use. */
    struct kernel *kernel = &kernels[MOST_KERNELS - 1 - loaded++ % (MOST_KERNELS - registered)];
    *kernel = unreported(kernel, name);
    return kernel;
}

const void *stand_in_kernel(void) {
    static const void *address;
    if (!address) {
        address = kernel_loaded("the made-up kernel");
        kernel_at(address)->frame_bytes = MADE_UP_FRAME_BYTES;
    }
    return address;
}

void stand_in_launch(void) {
    kernel_launch(stand_in_kernel(), (dim3){1, 1, 1}, (dim3){1, 1, 1}, 0);
}

/* CUDA keeps this much of a block's shared memory for itself. */
static uint64_t reserved_shared_bytes(void) {
    return stand_in_card.compute_capability >= 80 ? KIB : 0;
}

uint64_t shared_bytes_per_block(void) {
    return stand_in_card.shared_kib_per_processor * KIB - reserved_shared_bytes();
}

static uint64_t round_up(uint64_t value, uint64_t unit) { return divide_up(value, unit) * unit; }

static uint64_t volume(dim3 size) { return (uint64_t)size.x * size.y * size.z; }

uint64_t kernel_resident_blocks(const void *address, uint64_t threads, uint64_t dynamic_bytes) {
    const struct kernel *kernel = kernel_at(address);
    if (threads == 0 || threads > smaller(kernel->most_threads, MOST_BLOCK_THREADS) ||
        dynamic_bytes > kernel->most_dynamic_bytes) {
        return 0;
    }
    const uint64_t warp_registers = round_up(kernel->registers * WARP_LANES, REGISTER_UNIT);
    const uint64_t warps = smaller(stand_in_card.threads_per_processor / WARP_LANES,
                                   SCHEDULERS * (REGISTERS_PER_SCHEDULER / warp_registers));
    const uint64_t shared_bytes =
        round_up(kernel->static_bytes + dynamic_bytes + reserved_shared_bytes(), SHARED_UNIT);
    return smaller(
        smaller(warps / divide_up(threads, WARP_LANES), stand_in_card.blocks_per_processor),
        stand_in_card.shared_kib_per_processor * KIB / larger(shared_bytes, 1));
}

void kernel_require_fit(const void *address, dim3 grid, dim3 block, size_t dynamic_bytes) {
    const struct kernel *kernel = kernel_at(address);
    if (!volume(grid) || grid.x > INT32_MAX || grid.y > MOST_GRID_ROWS || grid.z > MOST_GRID_ROWS) {
        row_fail("%s cannot have a grid of %u by %u by %u", kernel->name, grid.x, grid.y, grid.z);
    }
    if (kernel_resident_blocks(address, volume(block), dynamic_bytes) == 0) {
        row_fail("no SM holds a block of %s with %" PRIu64 " threads and %zu dynamic bytes",
                 kernel->name, volume(block), dynamic_bytes);
    }
    memory_grow_stacks(kernel->frame_bytes);
}

cudaError_t kernel_launch(const void *address, dim3 grid, dim3 block, size_t dynamic_bytes) {
    return cudaLaunchKernel(address, grid, block, NULL, dynamic_bytes, NULL);
}

void kernel_set(const void *address, enum cudaFuncAttribute attribute, int value) {
    struct kernel *kernel = kernel_at(address);
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
        if (kernel->static_bytes + (uint64_t)value > shared_bytes_per_block()) {
            row_fail("%s cannot have %d more bytes of shared memory", kernel->name, value);
        }
        kernel->most_dynamic_bytes = (uint64_t)value;
    } else if (attribute == cudaFuncAttributeNonPortableClusterSizeAllowed) {
        kernel->takes_large_clusters = value;
    }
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
    const bool large = kernel->takes_large_clusters && stand_in_card.compute_capability < 120;
    return stand_in_card.compute_capability >= 90 &&
           blocks <= (large ? LARGE_CLUSTER_BLOCKS : PORTABLE_CLUSTER_BLOCKS);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): they differ between toolkits */

cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, const void *address,
                                           const cudaLaunchConfig_t *how) {
    const uint64_t blocks =
        stand_in_card.processors *
        kernel_resident_blocks(address, volume(how->blockDim), how->dynamicSmemBytes);
    *clusters = (int)(blocks / larger(cluster_blocks(how), 1));
    const cudaError_t error = CALL();
    return error || holds_cluster(kernel_at(address), cluster_blocks(how))
               ? error
               : remember(cudaErrorInvalidClusterSize);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *how, const void *address,
                                void **arguments UNUSED) {
    const uint64_t blocks = cluster_blocks(how);
    if (blocks && (!holds_cluster(kernel_at(address), blocks) || volume(how->gridDim) % blocks)) {
        row_fail("%s cannot run in clusters of %" PRIu64, kernel_at(address)->name, blocks);
    }
    return kernel_launch(address, how->gridDim, how->blockDim, how->dynamicSmemBytes);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* The rest is what nvcc makes of a kernel's definition and of <<<>>>. */

INSTEAD_OF(void, __cudaRegisterFunction, void *module UNUSED, const void *address,
           const char *name) {
    if (registered < MOST_KERNELS) {
        kernels[registered++] = (struct kernel){address, name};
    }
}

static cudaLaunchConfig_t pushed;

INSTEAD_OF(unsigned, __cudaPushCallConfiguration, dim3 grid, dim3 block, size_t dynamic_bytes) {
    pushed = (cudaLaunchConfig_t){grid, block, dynamic_bytes};
    return 0;
}

INSTEAD_OF(cudaError_t, __cudaPopCallConfiguration, dim3 *grid, dim3 *block,
           size_t *dynamic_bytes) {
    *grid = pushed.gridDim;
    *block = pushed.blockDim;
    *dynamic_bytes = pushed.dynamicSmemBytes;
    return cudaSuccess;
}

/* CUDA 13 launches by a handle, which here is the address. */
INSTEAD_OF(cudaError_t, __cudaGetKernel, const void **handle, const void *address) {
    *handle = address;
    return cudaSuccess;
}

INSTEAD_OF(cudaError_t, __cudaLaunchKernel, const void *handle, dim3 grid, dim3 block,
           void **arguments UNUSED, size_t dynamic_bytes) {
    return kernel_launch(handle, grid, block, dynamic_bytes);
}

INSTEAD_OF(void *, __cudaRegisterFatBinary, void) { return NULL; }
INSTEAD_OF(void, __cudaRegisterFatBinaryEnd, void) {}
INSTEAD_OF(void, __cudaRegisterVar, void) {}
INSTEAD_OF(void, __cudaUnregisterFatBinary, void) {}
