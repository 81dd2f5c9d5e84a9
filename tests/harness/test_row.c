/* What the harness makes of a point's repeats. All the samples here are made up. */
#include <math.h>

#include "base.h"
#include "harness/row/outcome.h"
#include "harness/sweep/sweep.h"
#include "program.h"
#include "unit.h"

#define assert_near(value, expected) assert_true(fabs((value) - (expected)) < 1e-9 * (expected))

enum { REPS = 5 };

/* Pins of 1000 GB/s: over four times its L2, at most 1333. */
static const struct device device = {TARGET_HOST, .l2_bytes = 16 * MIB, .pins_gb_per_s = 1000};
static const struct variant variants[] = {{"any", "", .on_host = true}, {"gpu", ""}, {0}};

typedef struct sample sample_maker(uint32_t repeat);
static sample_maker *make_sample;
static uint32_t repeats;

static void repeat_as_asked(const struct point *point UNUSED) {
    for (repeats = 0; row_wants_repeat(); repeats++) {
        row_record(make_sample(repeats));
    }
}

static struct outcome outcome_at(struct point point, sample_maker *maker) {
    const struct benchmark benchmark = {.variants = variants, .measure_host = repeat_as_asked};
    point.device = point.device ? point.device : &device;
    make_sample = maker;
    return outcome_measure(&benchmark, &point);
}

static struct outcome outcome_of(sample_maker *maker) {
    return outcome_at((struct point){.reps = REPS}, maker);
}

static void assert_has_no_result(const struct outcome *outcome, enum status status) {
    const struct reading *reading = &outcome->reading;
    assert_int_equal(outcome->status, status);
    assert_true(isnan(reading->latency_ns) && isnan(reading->latency_cycles) &&
                isnan(reading->gops_per_s) && isnan(reading->gb_per_s) &&
                isnan(reading->spread_pct) && isnan(outcome->own_cells[0].number));
    assert_int_equal(outcome->reps, 0);
    assert_string_equal(outcome->checksum, "");
}

TEST(quantiles_interpolate_and_leave_out_what_is_unknown) {
    assert_near(median((double[]){9, 1, 5}, 3), 5);
    assert_near(median((double[]){4, 1, 2, 100}, 4), 3);
    assert_near(quantile((double[]){30, 10, 20}, 3, 1), 30);
    assert_near(spread_pct((double[]){1, 98, 100, 103, 1e6}, 5), 5);
    assert_near(median((double[]){9, NAN, 1, NAN, 5}, 5), 5);
    assert_true(isnan(median(NULL, 0)) && isnan(median((double[]){NAN}, 1)));
}

static struct sample slow_at_first(uint32_t repeat) {
    return (struct sample){repeat ? 0.5 : 50, .operations = 1e9, .bytes = 8e9, .checksum = repeat};
}

TEST(the_warm_up_is_dropped) {
    const struct outcome outcome = outcome_at((struct point){.reps = 1}, slow_at_first);
    assert_int_equal(repeats, 2);
    assert_int_equal(outcome.status, STATUS_OK);
    assert_near(outcome.reading.gops_per_s, 2);
    assert_near(outcome.reading.gb_per_s, 16);
    assert_string_equal(outcome.checksum, "0x0000000000000001");
    assert_true(isnan(outcome.reading.spread_pct) && isnan(outcome.reading.latency_ns));
    assert_int_equal(outcome_at((struct point){.reps = MAX_REPS}, slow_at_first).reps, MAX_REPS);
}

TEST(a_check_runs_once_and_shows_no_timing) {
    const struct outcome outcome =
        outcome_at((struct point){.reps = REPS, .check_only = true}, slow_at_first);
    assert_int_equal(repeats, 1);
    assert_int_equal(outcome.status, STATUS_OK);
    assert_true(isnan(outcome.reading.gops_per_s));
    assert_string_equal(outcome.checksum, "0x0000000000000000");
}

static struct sample never_steady(uint32_t repeat) {
    return (struct sample){.latency_ns = 100 + 10 * (repeat % REPS)};
}

static struct sample steady_later(uint32_t repeat) {
    return repeat <= REPS ? never_steady(repeat) : (struct sample){.latency_ns = 70};
}

TEST(a_wide_spread_is_retried_and_then_noisy) {
    struct outcome outcome = outcome_of(steady_later);
    assert_int_equal(repeats, 1 + 2 * REPS);
    assert_int_equal(outcome.status, STATUS_OK);
    assert_near(outcome.reading.latency_ns, 70);

    outcome = outcome_of(never_steady);
    assert_int_equal(repeats, 1 + 3 * REPS);
    assert_int_equal(outcome.status, STATUS_NOISY);
    assert_near(outcome.reading.latency_ns, 120);
    assert_near(outcome.reading.spread_pct, 100.0 * 20 / 120);
    assert_has(outcome.note, "spread stayed above 5%");
}

static double rate_gb_per_s;
static uint64_t footprint_bytes;

static struct sample at_that_rate(uint32_t repeat UNUSED) {
    row_set_footprint(footprint_bytes);
    row_set(0, 1);
    return (struct sample){.seconds = 1, .bytes = 1e9 * rate_gb_per_s};
}

TEST(a_rate_above_the_pins_fails) {
    footprint_bytes = 64 * MIB;
    rate_gb_per_s = 1333;
    assert_int_equal(outcome_of(at_that_rate).status, STATUS_OK);
    rate_gb_per_s = 1334;
    const struct outcome outcome = outcome_of(at_that_rate);
    assert_has_no_result(&outcome, STATUS_FAILED);
    assert_has(outcome.note, "1334 GB/s is above the 1333");

    footprint_bytes = 32 * MIB;
    rate_gb_per_s = 9000;
    assert_int_equal(outcome_of(at_that_rate).status, STATUS_OK);

    footprint_bytes = GIB;
    const struct point with_no_peak = {&(struct device){TARGET_HOST}, .reps = REPS};
    assert_int_equal(outcome_at(with_no_peak, at_that_rate).status, STATUS_OK);
}

static struct sample slowing_clock(uint32_t repeat) {
    row_observe_clock(repeat < REPS ? 2000 : 1500);
    return (struct sample){.latency_cycles = 600};
}

static struct sample both_latencies(uint32_t repeat UNUSED) {
    row_observe_clock(999);
    return (struct sample){.latency_cycles = 600, .latency_ns = 400};
}

TEST(the_clock_is_measured_and_its_drift_noted) {
    struct outcome outcome = outcome_of(slowing_clock);
    assert_near(outcome.reading.clock_mhz, 2000);
    assert_near(outcome.reading.latency_ns, 300);
    assert_string_equal(outcome.note, "the clock moved between 1500 and 2000 MHz");

    outcome = outcome_of(both_latencies);
    assert_near(outcome.reading.clock_mhz, 1500);
    assert_string_equal(outcome.note, "");
}

static struct sample clock_lost_at_times(uint32_t repeat) {
    row_observe_clock(repeat % 2 ? INFINITY : 1000);
    return (struct sample){.latency_ns = 50};
}

TEST(a_clock_that_could_not_be_read_spoils_no_other_repeat) {
    assert_near(outcome_of(clock_lost_at_times).reading.latency_cycles, 50);
}

static struct sample no_time_once(uint32_t repeat) {
    return (struct sample){repeat == 3 ? 0 : 1, .operations = 1e9, .latency_ns = 50};
}

static struct sample wrong_at_last(uint32_t repeat) {
    row_note("so far so good");
    if (repeat == REPS) {
        row_fail("wrong at %u", repeat);
    }
    return at_that_rate(repeat);
}

TEST(one_bad_repeat_fails_the_row_and_takes_its_timing) {
    struct outcome outcome = outcome_of(no_time_once);
    assert_has_no_result(&outcome, STATUS_FAILED);
    assert_has(outcome.note, "no time passing");
    outcome = outcome_of(wrong_at_last);
    assert_has_no_result(&outcome, STATUS_FAILED);
    assert_string_equal(outcome.note, "wrong at 5");
}

static void record_nothing(const struct point *point UNUSED) {}

TEST(a_point_that_measured_nothing_is_never_ok) {
    struct outcome outcome =
        outcome_measure(&(struct benchmark){.variants = variants, .measure_host = record_nothing},
                        &(struct point){&device, .reps = REPS});
    assert_has_no_result(&outcome, STATUS_FAILED);
    outcome = outcome_at((struct point){.variant = 1, .reps = REPS}, slow_at_first);
    assert_has_no_result(&outcome, STATUS_SKIPPED);
}

static struct sample with_notes(uint32_t repeat) {
    row_note("first");
    row_note("%0600d", 0);
    row_note("second");
    return slow_at_first(repeat);
}

TEST(notes_are_joined_each_once_and_whole) {
    assert_string_equal(outcome_of(with_notes).note, "first; second");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantiles_interpolate_and_leave_out_what_is_unknown),
        cmocka_unit_test(the_warm_up_is_dropped),
        cmocka_unit_test(a_check_runs_once_and_shows_no_timing),
        cmocka_unit_test(a_wide_spread_is_retried_and_then_noisy),
        cmocka_unit_test(a_rate_above_the_pins_fails),
        cmocka_unit_test(the_clock_is_measured_and_its_drift_noted),
        cmocka_unit_test(a_clock_that_could_not_be_read_spoils_no_other_repeat),
        cmocka_unit_test(one_bad_repeat_fails_the_row_and_takes_its_timing),
        cmocka_unit_test(a_point_that_measured_nothing_is_never_ok),
        cmocka_unit_test(notes_are_joined_each_once_and_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
