/* The work of one block: 2 x 2 tiles of C + (A + 2) x B, with 2 added to C between multiplies. */
#pragma once

#include "portable.h"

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

/* Whole numbers, which every type holds exactly. Each tile is row-major, at the start of its slot.
 */
struct matrices {
    int32_t a[TILES_ACROSS][LARGEST_TILE];
    int32_t b[TILES_ACROSS][LARGEST_TILE];
    int32_t c[TILES][LARGEST_TILE];
};

STEP_FUNCTION uint32_t tile_row(uint32_t warp) { return warp / TILES_ACROSS; }
STEP_FUNCTION uint32_t tile_column(uint32_t warp) { return warp % TILES_ACROSS; }

/* Visits each of `elements` once, from a start that the compiler does not know. */
STEP_FUNCTION uint32_t rotated(uint32_t element, uint32_t start, uint32_t elements) {
    return (element + start) % elements;
}
