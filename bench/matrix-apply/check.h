/* The inputs of matrix-apply, and what a block must make of them, in exact integer arithmetic. */
#pragma once

#include "step.h"

/* Up to here, every sum of random_matrices is exact in a float and fits a 32-bit integer. */
enum { MOST_MULTIPLIES = 8192 };

/* One block's tiles, end to end, as the GPU stores them. */
union block_output {
    float floats[TILES * LARGEST_TILE];
    int32_t integers[TILES * LARGEST_TILE];
    double doubles[TILES * LARGEST_TILE];
};

struct answer {
    int64_t elements[TILES * LARGEST_TILE];
};

uint32_t block_elements(enum matrix_type type);
uint64_t block_bytes(enum matrix_type type);
double output_element(enum matrix_type type, const union block_output *output, uint32_t element);

void random_matrices(enum matrix_type type, uint64_t seed, struct matrices *matrices);

/* After one multiply of the constants: 5K - 80 everywhere. */
void constant_answer(enum matrix_type type, struct answer *answer);
/* `applied` says whether the function ran between the multiplies. */
void product_answer(enum matrix_type type, const struct matrices *matrices, uint32_t multiplies,
                    bool applied, struct answer *answer);

/* block_elements(type) if none is wrong. */
uint32_t first_wrong_element(enum matrix_type type, const union block_output *output,
                             const struct answer *answer);
