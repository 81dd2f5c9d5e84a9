/* The answers that matrix-apply's kernels are held to, against the loop done the long way. */
#include "unit.h"

#include <string.h>

#include "gpu.h"
#include "matrix-apply/step.h"

static void set_element(enum matrix_type type, union block_output *output, uint32_t element,
                        double value) {
    if (type == F64) {
        output->doubles[element] = value;
    } else if (type == S8 || type == U8) {
        output->integers[element] = (int32_t)value;
    } else {
        output->floats[element] = (float)value;
    }
}

/* What one block does, rounding to the accumulator's type after every operation. */
static void run_block(enum matrix_type type, const struct matrices *matrices, uint32_t multiplies,
                      bool applied, union block_output *output) {
    const uint32_t side = TILE_SIDE(type), depth = TILE_DEPTH(type);
    for (uint32_t element = 0; element < block_elements(type); element++) {
        const uint32_t warp = element / side / side, m = element / side % side, n = element % side;
        const int32_t *a = matrices->a[warp / 2], *b = matrices->b[warp % 2];
        set_element(type, output, element, matrices->c[warp][m * side + n]);
        for (uint32_t step = 0; step < multiplies; step++) {
            double sum = output_element(type, output, element) + (applied && step > 0 ? 2 : 0);
            for (uint32_t k = 0; k < depth; k++) {
                sum += (a[m * depth + k] + 2) * b[k * side + n];
            }
            set_element(type, output, element, sum);
        }
    }
}

static bool is_right(enum matrix_type type, const union block_output *output,
                     const struct matrices *matrices, uint32_t multiplies, bool applied) {
    bool right = true;
    for (uint32_t at = 0; at < block_elements(type); at++) {
        right &= output_element(type, output, at) ==
                 (double)expected_element(type, matrices, multiplies, applied, at);
    }
    return right;
}

TEST(the_constant_case_has_the_known_answers) {
    static const int64_t known[MATRIX_TYPES] = {
        [F16] = 0, [BF16] = 0, [S8] = 0, [U8] = 0, [F64] = -60};
    struct matrices constants;
    for (uint32_t i = 0; i < TILES * LARGEST_TILE; i++) {
        constants.a[i % TILES_ACROSS][i / TILES] = CONSTANT_A;
        constants.b[i % TILES_ACROSS][i / TILES] = CONSTANT_B;
        constants.c[i % TILES][i / TILES] = CONSTANT_C;
    }
    for (enum matrix_type type = F16; type < MATRIX_TYPES; type++) {
        union block_output output;
        assert_int_equal(expected_element(type, NULL, 1, true, block_elements(type) - 1),
                         known[type]);
        run_block(type, &constants, 1, true, &output);
        assert_true(is_right(type, &output, NULL, 1, true));

        memset(&output, POISON_BYTE, sizeof output);
        assert_true(output_element(type, &output, 0) != (double)known[type]);
    }
}

TEST(random_matrices_pass_and_every_slip_is_refused) {
    for (enum matrix_type type = F16; type < MATRIX_TYPES; type++) {
        struct matrices matrices;
        union block_output output;
        random_matrices(type, 7 + type, &matrices);

        run_block(type, &matrices, 11, false, &output);
        assert_true(is_right(type, &output, &matrices, 11, false));
        assert_false(is_right(type, &output, &matrices, 11, true));
        run_block(type, &matrices, 10, true, &output);
        assert_false(is_right(type, &output, &matrices, 11, true));
        run_block(type, &matrices, 11, true, &output);
        assert_true(is_right(type, &output, &matrices, 11, true));

        const uint32_t last = block_elements(type) - 1;
        set_element(type, &output, last, output_element(type, &output, last) + 1);
        assert_false(is_right(type, &output, &matrices, 11, true));
    }
}

static int64_t extreme(const int32_t tile[LARGEST_TILE], int32_t sign) {
    int64_t most = INT32_MIN;
    for (uint32_t i = 0; i < LARGEST_TILE; i++) {
        most = (int64_t)tile[i] * sign > most ? (int64_t)tile[i] * sign : most;
    }
    return most;
}

TEST(inputs_fit_their_type_and_no_sum_can_round) {
    static const struct {
        int64_t least, most, largest_sum;
    } exact[MATRIX_TYPES] = {[F16] = {-2048, 2048, 1 << 24},
                             [BF16] = {-256, 256, 1 << 24},
                             [S8] = {INT8_MIN, INT8_MAX, INT32_MAX},
                             [U8] = {0, UINT8_MAX, INT32_MAX},
                             [F64] = {INT32_MIN, INT32_MAX, INT64_C(1) << 53}};
    for (uint32_t trial = 0; trial < 100; trial++) {
        const enum matrix_type type = (enum matrix_type)(trial % MATRIX_TYPES);
        struct matrices matrices;
        random_matrices(type, trial, &matrices);
        const int64_t a = extreme(matrices.a[0], 1) + ADDEND, b = extreme(matrices.b[0], 1);
        assert_true(a <= exact[type].most && -extreme(matrices.a[0], -1) >= exact[type].least);
        assert_true(-extreme(matrices.b[0], -1) >= exact[type].least);
        assert_true(type != U8 || a > INT8_MAX);
        const int64_t gain = TILE_DEPTH(type) * a * b + ADDEND;
        assert_true(extreme(matrices.c[0], 1) + gain * MOST_MULTIPLIES < exact[type].largest_sum);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_constant_case_has_the_known_answers),
        cmocka_unit_test(random_matrices_pass_and_every_slip_is_refused),
        cmocka_unit_test(inputs_fit_their_type_and_no_sum_can_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
