/* The steps, and that their check notices a wait that is missing. */
#include "handoff/step.h"
#include "unit.h"

enum { PARTIES = 16, RING = 8, STEPS = 33 };

/* The parties go last to first, unlike replay's. Party 3 does not wait before step `hasty`. */
static uint32_t words_unlike_replay(uint32_t hasty) {
    struct mailbox expected[PARTIES], boxes[PARTIES];
    for (uint32_t party = 0; party < PARTIES; party++) {
        expected[party] = boxes[party] = (struct mailbox){{random_word32(1, party)}};
    }
    const struct relay relay = {expected, PARTIES, RING, STEPS};
    replay(relay);
    for (uint32_t step = 0; step < STEPS; step++) {
        for (uint32_t party = PARTIES; party--;) {
            const bool is_stale = step == hasty && party == 3;
            const uint32_t from = party / RING * RING + (party + 1) % RING;
            boxes[party].words[(step + 1) % 2] =
                passed_on(boxes[from].words[step % 2] + is_stale, party);
        }
    }
    uint32_t unlike = 0;
    for (uint32_t party = 0; party < PARTIES; party++) {
        unlike += boxes[party].words[STEPS % 2] != expected[party].words[STEPS % 2];
    }
    return unlike;
}

TEST(the_order_within_a_step_does_not_matter) { assert_int_equal(words_unlike_replay(STEPS), 0); }

TEST(one_wrong_word_in_any_step_lasts_to_the_end) {
    for (uint32_t step = 0; step < STEPS; step++) {
        assert_int_equal(words_unlike_replay(step), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_within_a_step_does_not_matter),
        cmocka_unit_test(one_wrong_word_in_any_step_lasts_to_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
