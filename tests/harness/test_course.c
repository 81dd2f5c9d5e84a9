/* A whole program on made-up figures: the points that --refine adds, and the rows of --samples. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base.h"
#include "program.h"
#include "unit.h"

enum { UNSTEADY_BYTES = 16, SKIPPED_BYTES = 32, MOST_REFINED_BYTES = 32 };
enum { EACH, TWICE, REFINED };

static double twice_latency(const struct point *point UNUSED, struct reading reading) {
    return 2 * reading.latency_ns;
}

/* Repeat r takes 1000 - r ns, but the first two of one size take far longer. */
static void measure(const struct point *point) {
    if (value_of(point, 0) == SKIPPED_BYTES) {
        row_skip("made up");
    }
    for (uint32_t repeat = 0; row_wants_repeat(); repeat++) {
        const bool is_slow = value_of(point, 0) == UNSTEADY_BYTES && repeat < 2;
        row_record(
            (struct sample){.latency_ns = is_slow ? 5000 : 1000 - repeat, .checksum = repeat});
        row_record_column(EACH, 10 * repeat);
    }
}

/* Doubles the last size. */
static bool refine(const struct finished_point *finished, size_t count, struct point *next) {
    *next = finished[count - 1].point;
    next->values[0].number *= 2;
    return value_of(next, 0) <= MOST_REFINED_BYTES;
}

static int run(const char *arguments) {
    const struct benchmark made_up = {
        "toy",
        .variants = (const struct variant[]){{"any", .on_host = true}, {0}},
        .parameters = (const struct parameter[]){{"bytes", PARAMETER_SIZE}, {0}},
        .columns = (const struct column[]){[EACH] = {"each"},
                                           [TWICE] = {"twice", .number = twice_latency},
                                           [REFINED] = REFINED_COLUMN,
                                           {0}},
        .measure_host = measure,
        .refine = refine,
    };
    char command[256];
    snprintf(command, sizeof command, "--device host --reps 3 %s", arguments);
    return run_program(&made_up, command);
}

TEST(added_points_come_last_and_are_marked_whatever_became_of_them) {
    static const char *const rows[][2] = {{"4", ""}, {"8", "yes"}, {"16", "yes"}, {"32", "yes"}};
    assert_int_equal(run("--bytes 4 --refine"), EXIT_DONE);
    assert_int_equal(printed_rows(), COUNT_OF(rows));
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        assert_string_equal(printed_cell(row, "bytes"), rows[row][0]);
        assert_string_equal(printed_cell(row, "refined"), rows[row][1]);
    }
    assert_string_equal(printed_cell(3, "status"), "skipped");
}

TEST(nothing_is_added_unasked_or_where_nothing_is_timed) {
    static const char *const commands[] = {"--bytes 4", "--bytes 4 --refine --dry-run",
                                           "--bytes 4 --refine --check"};
    for (size_t index = 0; index < COUNT_OF(commands); index++) {
        assert_int_equal(run(commands[index]), EXIT_DONE);
        assert_int_equal(printed_rows(), 1);
    }
}

TEST(samples_hold_every_repeat_in_the_order_measured) {
    char path[] = "/tmp/samples-XXXXXX", arguments[64], text[2048] = "";
    const int file = mkstemp(path);
    snprintf(arguments, sizeof arguments, "--bytes 8,16,32 --samples %s", path);
    assert_int_equal(run(arguments), EXIT_DONE);
    assert_in_range(read(file, text, sizeof text), 1, sizeof text - 1);
    close(file);
    unlink(path);
    assert_string_equal(strstr(text, ",each,"),
                        ",each,twice,refined,rep,attempt\n"
                        "toy,host,any,8,ok,999,,,,,1,,1,0x0000000000000001,,10,1998,,1,1\n"
                        "toy,host,any,8,ok,998,,,,,1,,1,0x0000000000000002,,20,1996,,2,1\n"
                        "toy,host,any,8,ok,997,,,,,1,,1,0x0000000000000003,,30,1994,,3,1\n"
                        "toy,host,any,16,noisy,5000,,,,,1,,1,0x0000000000000001,,10,10000,,1,1\n"
                        "toy,host,any,16,noisy,998,,,,,1,,1,0x0000000000000002,,20,1996,,2,1\n"
                        "toy,host,any,16,noisy,997,,,,,1,,1,0x0000000000000003,,30,1994,,3,1\n"
                        "toy,host,any,16,ok,996,,,,,1,,1,0x0000000000000004,,40,1992,,4,2\n"
                        "toy,host,any,16,ok,995,,,,,1,,1,0x0000000000000005,,50,1990,,5,2\n"
                        "toy,host,any,16,ok,994,,,,,1,,1,0x0000000000000006,,60,1988,,6,2\n");
    assert_string_equal(printed_cell(1, "latency_ns"), "995");
    assert_string_equal(printed_cell(1, "each"), "50");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(added_points_come_last_and_are_marked_whatever_became_of_them),
        cmocka_unit_test(nothing_is_added_unasked_or_where_nothing_is_timed),
        cmocka_unit_test(samples_hold_every_repeat_in_the_order_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
