/* The launchers of matrix-apply. */
#pragma once

#include "step.h"

/* Eight warps for each of an SM's four tensor cores hide a multiply's latency, and fit any card. */
enum { BLOCKS_PER_PROCESSOR = 8 };

/* Room for a `struct matrices` in the widest type. */
#define OPERANDS_BYTES (sizeof(struct matrices) / sizeof(int32_t) * sizeof(double))

struct multiplication {
    const void *d_operands; /* from launch_convert; NULL fills the fragments with the constants */
    void *d_tiles;          /* TILES tiles for each block, of the accumulator's type */
    uint32_t multiplies;
    uint32_t start; /* where `indexed` begins; any number gives the same result */
};

/* The capability that the kernels which this card will run were compiled for. */
GPU_FUNCTION uint32_t compiled_capability(uint32_t card_capability);

GPU_FUNCTION const void *multiply_kernel(enum matrix_type type, enum variant_index variant);
GPU_FUNCTION void launch_multiply(const void *kernel, uint32_t blocks, struct multiplication job);
GPU_FUNCTION void launch_convert(enum matrix_type type, const struct matrices *d_matrices,
                                 void *d_operands);
