/* The work of one block: 2 x 2 tiles of C + (A + 2) x B, with 2 added to C between multiplies. */
#pragma once

#include "launch.h"
#include "random.h"

enum variant_index { NONE, REGISTERS, INDEXED, SHARED, GLOBAL };
enum matrix_type { F16, BF16, S8, U8, F64, MATRIX_TYPES };

enum { TILES_ACROSS = 2, TILES = TILES_ACROSS * TILES_ACROSS, BLOCK_THREADS = TILES * WARP_LANES };
enum { LARGEST_TILE = 16 * 16 };

/* The element-wise function adds this. */
enum { ADDEND = 2 };
/* The case with a known answer: every element of A, B and C is one of these. */
enum { CONSTANT_A = 3, CONSTANT_B = 1, CONSTANT_C = -80 };

/* A tile of C is side x side, of A side x depth, and of B depth x side: M = N = side, K = depth. */
#define TILE_SIDE(type) ((type) == F64 ? 8U : 16U)
#define TILE_DEPTH(type) ((type) == F64 ? 4U : 16U)
/* The compute capability whose tensor cores first had the type. */
#define FIRST_CAPABILITY(type) ((type) == F16 ? 70U : (type) == S8 || (type) == U8 ? 72U : 80U)

/* Whole numbers, which every type holds exactly. A tile is row-major, at the start of its slot. */
struct matrices {
    int32_t a[TILES_ACROSS][LARGEST_TILE];
    int32_t b[TILES_ACROSS][LARGEST_TILE];
    int32_t c[TILES][LARGEST_TILE];
};

/* kernels.cu */

/* Eight warps for each of an SM's four tensor cores hide a multiply's latency, and fit any card. */
enum { BLOCKS_PER_PROCESSOR = 8 };

/* Room for a `struct matrices` in the widest type. */
#define OPERANDS_BYTES (sizeof(struct matrices) / sizeof(int32_t) * sizeof(double))

struct multiplication {
    const void *d_operands; /* from convert_kernel; NULL fills the fragments with the constants */
    void *d_tiles;          /* TILES tiles for each block, of the accumulator's type */
    uint32_t multiplies;
    uint32_t start; /* where `indexed` begins; any number gives the same result */
};

GPU_FUNCTION const void *multiply_kernel(enum matrix_type type, enum variant_index variant);
/* From a struct matrices to operands of the type, with a block for each tile. */
GPU_FUNCTION const void *convert_kernel(enum matrix_type type);

/* check.c: the inputs, and what a block must make of them, in exact integer arithmetic. */

/* Up to here, every sum of random_matrices is exact in a float and fits a 32-bit integer. */
enum { MOST_MULTIPLIES = 8192 };

/* One block's tiles, end to end, as the GPU stores them. */
union block_output {
    float floats[TILES * LARGEST_TILE];
    int32_t integers[TILES * LARGEST_TILE];
    double doubles[TILES * LARGEST_TILE];
};

uint32_t block_elements(enum matrix_type type);
uint64_t block_bytes(enum matrix_type type);
double output_element(enum matrix_type type, const union block_output *output, uint32_t element);

void random_matrices(enum matrix_type type, uint64_t seed, struct matrices *matrices);

/* `applied` says whether the function ran between the multiplies. With no `matrices`, the answer is
 * that of one multiply of the constants: 5K - 80. */
int64_t expected_element(enum matrix_type type, const struct matrices *matrices,
                         uint32_t multiplies, bool applied, uint32_t element);
