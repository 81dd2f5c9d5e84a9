/* The adds, made on the CPU: they are even, their sums are exact, and the checks see a lost one. */
#include "atomics/step.h"
#include "unit.h"

enum { MOST_WARPS = 8448, MOST_TARGETS = 5001 };

struct result {
    uint32_t ledgers[MOST_WARPS], counters[MOST_TARGETS];
};

static struct adding_job job_of(enum placement placement, enum counter_type type, uint32_t targets,
                                uint32_t blocks) {
    struct adding_job job = {placement, type, targets, blocks, MOST_BLOCK_THREADS, .seed = 7};
    choose_adds(&job, false);
    return job;
}

static struct result *add_on_cpu(const struct adding_job *job) {
    static struct result result;
    result = (struct result){0};
    for (uint32_t thread = 0; thread < job_warps(job) * WARP_LANES; thread++) {
        uint32_t state = first_state(job, thread);
        for (uint32_t step = 0; step < job->steps; step++) {
            const struct choice next = next_add(job, &state);
            result.counters[next.target] += next.is_one;
            result.ledgers[thread / WARP_LANES] += next.is_one * weight_of(next.target);
        }
    }
    return &result;
}

static bool ledgers_are_right(const struct adding_job *job, const uint32_t *ledgers) {
    const struct walk warps = {job->seed, .chains = job_warps(job)};
    return walk_sums_are_right(&warps, ledgers, warp_ledger, job);
}

static bool counters_pass(const struct adding_job *job, const struct result *result) {
    struct counter_tally tally = {job->targets, 0};
    for (uint32_t target = 0; target < job->targets; target++) {
        tally.weighted_sum += result->counters[target] * weight_of(target);
    }
    return counters_match_ledgers(job, result->ledgers, tally);
}

TEST(every_counter_gets_its_share) {
    static const uint32_t counts[] = {1, 2, 33, 256};
    for (size_t at = 0; at < COUNT_OF(counts); at++) {
        const struct adding_job job = job_of(GLOBAL, U32, counts[at], 264);
        const struct result *result = add_on_cpu(&job);
        const uint64_t share = job_adds(&job) / job.targets;
        for (uint32_t target = 0; target < job.targets; target++) {
            assert_in_range(result->counters[target], share - share / 16, share + share / 16);
        }
    }
}

/* Among 32 lanes and 32 counters, 32 (1 - (31/32)^32) = 20.4 different ones are expected. */
TEST(the_lanes_of_a_warp_collide_as_independent_ones_do) {
    const struct adding_job job = job_of(SHARED, U32, WARP_LANES, 1);
    uint32_t states[WARP_LANES], different = 0;
    for (uint32_t lane = 0; lane < WARP_LANES; lane++) {
        states[lane] = first_state(&job, lane);
    }
    for (uint32_t step = 0; step < job.steps; step++) {
        uint32_t seen = 0;
        for (uint32_t lane = 0; lane < WARP_LANES; lane++) {
            seen |= 1U << next_add(&job, &states[lane]).target;
        }
        different += (uint32_t)__builtin_popcount(seen);
    }
    assert_in_range(10 * different / job.steps, 202, 206);
}

TEST(a_half_never_counts_past_what_it_holds_exactly_and_still_counts) {
    static const uint32_t counts[] = {1, 2, 33, 256, 4096};
    for (enum placement placement = GLOBAL; placement <= SHARED; placement++) {
        for (size_t at = 0; at < COUNT_OF(counts); at++) {
            const struct adding_job job = job_of(placement, F16X2, counts[at], 40);
            const struct result *result = add_on_cpu(&job);
            for (uint32_t target = 0; target < job.targets; target++) {
                assert_in_range(result->counters[target], 400, largest_exact_count(F16X2));
            }
        }
    }
}

/* Adds of 0 would flatter a compare-and-swap loop. */
TEST(every_add_of_a_float_is_of_one_unless_the_card_is_huge) {
    for (uint32_t targets = 1; targets < 1 << 28; targets += targets / 2 + 1) {
        for (enum placement placement = GLOBAL; placement <= SHARED; placement++) {
            const struct adding_job job = job_of(placement, F32, targets, 400);
            assert_int_equal(job.last_winning_lot, UINT32_MAX);
            assert_true(job_adds(&job) / targets < largest_exact_count(F32));
        }
    }
    assert_int_equal(job_of(SHARED, F32, 1, 1024).last_winning_lot, UINT32_C(1) << 31);
    assert_int_equal(job_of(SHARED, U32, 1, 1024).last_winning_lot, UINT32_MAX);
}

TEST(an_add_that_is_lost_misplaced_or_never_made_shows) {
    const struct adding_job job = job_of(GLOBAL, U32, MOST_TARGETS, 2);
    struct result *result = add_on_cpu(&job);
    assert_true(ledgers_are_right(&job, result->ledgers));
    assert_true(counters_pass(&job, result));

    result->counters[0]--;
    assert_false(counters_pass(&job, result));
    result->counters[1]++;
    assert_false(counters_pass(&job, result));

    /* The last warp leaves an add out of both. */
    result = add_on_cpu(&job);
    result->counters[0]--;
    result->ledgers[job_warps(&job) - 1] -= weight_of(0);
    assert_true(counters_pass(&job, result));
    assert_false(ledgers_are_right(&job, result->ledgers));
}

TEST(a_counter_that_holds_no_count_shows) {
    const struct adding_job job = job_of(GLOBAL, F32, 3, 1);
    static const uint32_t ledgers[WARP_LANES];
    assert_true(counters_match_ledgers(&job, ledgers, (struct counter_tally){3, 0}));
    assert_false(counters_match_ledgers(&job, ledgers, (struct counter_tally){2, 0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_counter_gets_its_share),
        cmocka_unit_test(the_lanes_of_a_warp_collide_as_independent_ones_do),
        cmocka_unit_test(a_half_never_counts_past_what_it_holds_exactly_and_still_counts),
        cmocka_unit_test(every_add_of_a_float_is_of_one_unless_the_card_is_huge),
        cmocka_unit_test(an_add_that_is_lost_misplaced_or_never_made_shows),
        cmocka_unit_test(a_counter_that_holds_no_count_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
