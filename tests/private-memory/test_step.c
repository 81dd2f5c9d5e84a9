/* The kernels' per-thread logic against the known answers and against the reference. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "base.h"
#include "private-memory/step.h"
#include "random.h"

/* Each array is allocated alone and to size, so that AddressSanitizer sees a stray index. */
static struct answer run_steps(enum stage stage, struct job job) {
    const size_t n = job.elements;
    const struct arrays own = {
        or_quit(malloc(n * sizeof *own.a)), or_quit(malloc(n * sizeof *own.b)),
        or_quit(malloc(n * sizeof *own.p)), or_quit(malloc(n * sizeof *own.q)),
        or_quit(malloc(n * sizeof *own.r))};
    struct answer answer;
    answer.trail = run_job(stage, own, job, answer.out);
    free(own.a);
    free(own.b);
    free(own.p);
    free(own.q);
    free(own.r);
    return answer;
}

TEST(eight_hundred_elements_give_the_known_words) {
    static const int32_t known[][OUT_WORDS] = {
        [VALUES] = {366887799, 856356538, -1257958649, -1987653379, 2056033121, 657734915,
                    649203774, -140773270},
        [POINTERS] = {951734128, 1086246552, -70855896, -1085337268, -446626861, 113698682,
                      1339227938, -479682223},
        [DOUBLE_POINTERS] = {963938716, -117761348, -1847849381, 664262159, -24324477, -89036109,
                             -1172403218, 1229421631},
    };
    for (enum stage stage = VALUES; stage <= DOUBLE_POINTERS; stage++) {
        const struct answer stepped = run_steps(stage, job_of(800, 3));
        const struct answer replayed = expected_answer(stage, job_of(800, 3));
        assert_memory_equal(stepped.out, known[stage], sizeof known[stage]);
        assert_memory_equal(replayed.out, known[stage], sizeof known[stage]);
    }
}

TEST(eight_hundred_elements_take_the_known_bytes) {
    assert_int_equal(800 * bytes_per_element(VALUES), 6400);
    assert_int_equal(800 * bytes_per_element(POINTERS), 19200);
    assert_int_equal(800 * bytes_per_element(DOUBLE_POINTERS), 25600);
}

TEST(the_steps_agree_with_the_reference_at_every_length) {
    for (uint32_t elements = 2; elements <= MOST_ELEMENTS; elements++) {
        const struct job job = job_of(elements, 1 + random_word32(1, elements) % 3);
        for (enum stage stage = VALUES; stage <= DOUBLE_POINTERS; stage++) {
            const struct answer stepped = run_steps(stage, job);
            const struct answer replayed = expected_answer(stage, job);
            assert_memory_equal(&stepped, &replayed, sizeof stepped);
        }
    }
}

TEST(the_trail_tells_the_number_of_passes) {
    assert_int_not_equal(run_steps(POINTERS, job_of(37, 1)).trail,
                         expected_answer(POINTERS, job_of(37, 2)).trail);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_hundred_elements_give_the_known_words),
        cmocka_unit_test(eight_hundred_elements_take_the_known_bytes),
        cmocka_unit_test(the_steps_agree_with_the_reference_at_every_length),
        cmocka_unit_test(the_trail_tells_the_number_of_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
