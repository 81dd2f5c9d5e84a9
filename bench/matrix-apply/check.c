#include "step.h"

struct range {
    int32_t least, most;
};

/* The 8-bit ranges of A reach values that the other signedness would read differently. */
static const struct range a_ranges[MATRIX_TYPES] = {
    [F16] = {-7, 7}, [BF16] = {-7, 7}, [S8] = {-100, 100}, [U8] = {0, 200}, [F64] = {-100, 100}};

uint32_t block_elements(enum matrix_type type) { return TILES * TILE_SIDE(type) * TILE_SIDE(type); }

uint64_t block_bytes(enum matrix_type type) {
    return block_elements(type) * (type == F64 ? sizeof(double) : sizeof(float));
}

double output_element(enum matrix_type type, const union block_output *output, uint32_t element) {
    if (type == S8 || type == U8) {
        return output->integers[element];
    }
    return type == F64 ? output->doubles[element] : output->floats[element];
}

static void fill_tile(int32_t tile[LARGEST_TILE], uint64_t seed, struct range range) {
    const int32_t choices = range.most - range.least + 1;
    for (uint32_t i = 0; i < LARGEST_TILE; i++) {
        tile[i] = range.least + (int32_t)random_below(random_word(seed, i), (uint64_t)choices);
    }
}

void random_matrices(enum matrix_type type, uint64_t seed, struct matrices *matrices) {
    uint64_t stream = 0;
    for (uint32_t tile = 0; tile < TILES_ACROSS; tile++) {
        fill_tile(matrices->a[tile], random_word(seed, stream++), a_ranges[type]);
        fill_tile(matrices->b[tile], random_word(seed, stream++),
                  (struct range){type == U8 ? 0 : -3, 3});
    }
    for (uint32_t tile = 0; tile < TILES; tile++) {
        fill_tile(matrices->c[tile], random_word(seed, stream++), (struct range){-1000, 1000});
    }
}

int64_t expected_element(enum matrix_type type, const struct matrices *matrices,
                         uint32_t multiplies, bool applied, uint32_t element) {
    const uint32_t side = TILE_SIDE(type), depth = TILE_DEPTH(type);
    if (!matrices) {
        return 5 * (int64_t)depth - 80;
    }
    const uint32_t tile = element / (side * side), within = element % (side * side);
    const int32_t *a = matrices->a[tile / TILES_ACROSS], *b = matrices->b[tile % TILES_ACROSS];
    int64_t product = 0;
    for (uint32_t k = 0; k < depth; k++) {
        product += (int64_t)(a[within / side * depth + k] + ADDEND) * b[k * side + within % side];
    }
    const int64_t added = applied ? ADDEND * ((int64_t)multiplies - 1) : 0;
    return matrices->c[tile][within] + product * multiplies + added;
}
