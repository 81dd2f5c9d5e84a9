/* The text that leaves the program: cells, rows and messages. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base.h"
#include "program.h"
#include "toy.h"
#include "unit.h"

static const char *text_cell(const char *text) {
    capture_start();
    csv_write_text(stdout, text);
    capture_end();
    return printed_output();
}

static const char *number_cell(double number) {
    capture_start();
    csv_write_number(stdout, number);
    capture_end();
    return printed_output();
}

TEST(text_stays_one_cell_and_no_formula) {
    static const char *const cases[][2] = {
        {"NVIDIA H100", "NVIDIA H100"}, {"a,b", "\"a,b\""},      {"a;b", "\"a;b\""},
        {"5\" \n", "\"5\"\" \n\""},     {"=1+1", "'=1+1"},       {"-2", "'-2"},
        {"@A1,B1", "\"'@A1,B1\""},      {"'quoted", "''quoted"}, {"", ""},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_string_equal(text_cell(cases[index][0]), cases[index][1]);
    }
}

TEST(numbers_have_no_exponent_and_no_nan) {
    assert_string_equal(number_cell(268.123456), "268.123");
    assert_string_equal(number_cell(1.2345678e-7), "0.000000123457");
    assert_string_equal(number_cell(12345678.9), "12345679");
    assert_string_equal(number_cell(281474976710655.0), "281474976710655");
    assert_string_equal(number_cell(0), "0");
    assert_string_equal(number_cell(NAN), "");
    assert_string_equal(number_cell(-INFINITY), "");
}

TEST(a_row_has_every_kind_of_cell_in_its_place) {
    struct benchmark benchmark = toy;
    benchmark.columns = (const struct column[]){{"share"}, {"kind"}, {0}};
    const struct point point = {
        &(struct device){.name = "=card, made up"},
        TOY_FAR,
        {[TOY_BYTES] = {true, 5 * GIB},
         [TOY_ORDER] = {true, 1},
         [TOY_MASK] = {true, 0xAB},
         [TOY_NONCE] = {true, 1},
         [TOY_HEADER] = {true, .digest = {0xC0, [DIGEST_BYTES - 1] = 1}}},
        .seed = UINT32_MAX,
    };
    struct outcome outcome = outcome_blank();
    outcome.status = STATUS_NOISY;
    outcome.reading.gb_per_s = 2.5;
    outcome.reading.clock_mhz = 1754.6;
    outcome.reps = 5;
    outcome.own_cells[0].number = 50;
    stpcpy(outcome.own_cells[1].text, "L2");
    capture_start();
    output_start(&benchmark, NULL, NULL);
    output_row(&benchmark, &point, &outcome);
    capture_end();
    assert_string_equal(
        printed_output(),
        "bench,device,variant,bytes,width,in_flight,order,mask,nonce,header,status,latency_ns,"
        "latency_cycles,gops_per_s,gb_per_s,spread_pct,reps,clock_mhz,seed,checksum,note,share,"
        "kind\n"
        "toy,\"'=card, made up\",far,5368709120,,,linear,0x000000ab,0x0000000000000001,"
        "0xc000000000000000000000000000000000000000000000000000000000000001,"
        "noisy,,,,2.50000,,5,1755,4294967295,,,50,L2\n");
}

TEST(a_flag_takes_no_value_and_only_a_file_has_a_digest) {
    const struct parameter parameters[] = {
        {"hash", PARAMETER_CHOICE, .choices = (const char *const[]){"yes", NULL}, .is_flag = true},
        {"column", PARAMETER_TEXT, .is_name = true},
        {"ids", PARAMETER_TEXT},
        {0},
    };
    const struct benchmark benchmark = {"toy", "", toy.variants, parameters};
    assert_int_equal(
        run_program(&benchmark, "--hash --column /proc/self/exe --ids /proc/self/exe --dry-run"),
        EXIT_DONE);
    assert_string_equal(printed_cell(0, "hash"), "yes");
    assert_has(printed_cell(0, "ids_digest"), "0x");
    assert_null(strstr(printed_output(), "column_digest"));
    assert_int_equal(run_program(&benchmark, "--column a --dry-run"), EXIT_DONE);
    assert_string_equal(printed_cell(0, "hash"), "");
}

TEST(a_message_is_one_line_whatever_it_quotes) {
    capture_start();
    message("'%s'", "a\nb\033[2J");
    capture_end();
    assert_string_equal(printed_errors(), "test_output: 'a?b?[2J'\n");
}

TEST(only_utf8_is_text) {
    assert_true(text_is_utf8("", 0) && text_is_utf8("Größe", strlen("Größe")));
    assert_false(text_is_utf8("\xf6", 1));
    assert_false(text_is_utf8("\xc3\xb6", 1));
    assert_false(text_is_utf8("a\0b\0", 4));
    assert_true(text_is_utf8("\xef\xbf\xbf\xf4\x8f\xbf\xbf", 7)); /* U+FFFF and U+10FFFF */
    /* A stray later byte, a missing one, too long a form, a surrogate, and beyond U+10FFFF. */
    const char *const malformed[] = {
        "\x80", "\xc3(", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xff"};
    for (size_t at = 0; at < COUNT_OF(malformed); at++) {
        assert_false(text_is_utf8(malformed[at], strlen(malformed[at])));
    }
    assert_int_equal(text_mark_bytes("\xef\xbb\xbf", 3), 3);
    assert_int_equal(text_mark_bytes("\xef\xbb\xbf", 2), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_stays_one_cell_and_no_formula),
        cmocka_unit_test(numbers_have_no_exponent_and_no_nan),
        cmocka_unit_test(a_row_has_every_kind_of_cell_in_its_place),
        cmocka_unit_test(a_flag_takes_no_value_and_only_a_file_has_a_digest),
        cmocka_unit_test(a_message_is_one_line_whatever_it_quotes),
        cmocka_unit_test(only_utf8_is_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
