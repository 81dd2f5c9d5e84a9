/* The type `s8`. Its operands stay as the whole numbers that they were. */
#include "faults/spoil.h"
#include "matrix-apply/step.h"

enum { SIDE = TILE_SIDE(S8), DEPTH = TILE_DEPTH(S8) };

static int32_t element_of(const struct multiplication *job, bool applies, uint32_t warp,
                          uint32_t at) {
    const struct matrices *from = job->d_operands;
    int32_t sum = from ? from->c[warp][at] : CONSTANT_C;
    for (uint32_t done = 0; done < job->multiplies; done++) {
        sum += applies && done > 0 ? ADDEND : 0;
        for (uint32_t k = 0; k < DEPTH; k++) {
            sum += ((from ? from->a[warp / 2][at / SIDE * DEPTH + k] : CONSTANT_A) + ADDEND) *
                   (from ? from->b[warp % 2][k * SIDE + at % SIDE] : CONSTANT_B);
        }
    }
    return sum;
}

INSTEAD_OF(void, launch_with, struct launch launch, const void **arguments) {
    real_launch(launch, arguments);
    if (!stand_in_computes()) {
        return;
    }
    if (launch.kernel == convert_kernel(S8)) {
        memcpy(*(void *const *)arguments[1], *(void *const *)arguments[0], sizeof(struct matrices));
        return;
    }
    const struct multiplication *job = arguments[0];
    const uint32_t elements = launch.blocks * TILES * LARGEST_TILE;
    int32_t *tiles = job->d_tiles;
    for (uint32_t at = 0; at < elements; at++) {
        tiles[at] = element_of(job, launch.kernel != multiply_kernel(S8, NONE),
                               at / LARGEST_TILE % TILES, at % LARGEST_TILE);
    }
    spoil(tiles, elements);
}
