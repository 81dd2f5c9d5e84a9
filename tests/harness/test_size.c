/* Sizes and counts, as typed and as shown. */
#include <string.h>

#include "base.h"
#include "unit.h"

static uint64_t size_of(const char *text) {
    uint64_t bytes = 0;
    assert_null(size_parse(text, &bytes));
    return bytes;
}

static const char *fault_of(const char *text) {
    uint64_t bytes = 0;
    const char *fault = size_parse(text, &bytes);
    return fault ? fault : "none";
}

TEST(every_spelling_of_a_size_is_the_same) {
    static const char *const spellings[] = {"256M",    "256m",      "256MiB",      "256MB",
                                            "256 MiB", "268435456", "268435456B",  " 256Mi\t",
                                            "0.25G",   "262144k",   "2.68435456e8"};
    for (size_t index = 0; index < COUNT_OF(spellings); index++) {
        assert_int_equal(size_of(spellings[index]), 256 * MIB);
    }
    assert_int_equal(size_of("1.5G"), 1536 * MIB);
    assert_int_equal(size_of("1.1K"), 1126);
}

TEST(sizes_do_not_wrap_at_2_or_4_gib) {
    assert_int_equal(size_of("2G"), UINT64_C(2147483648));
    assert_int_equal(size_of("4294967297"), UINT64_C(4294967297));
    assert_int_equal(size_of("256T"), LARGEST_SIZE);
    assert_int_equal(size_of("281474976710655"), LARGEST_SIZE - 1);
}

TEST(a_bad_size_is_refused_with_its_cause) {
    static const char *const too_large[] = {"281474976710657", "99999999999T", "1e999",
                                            "18446744073709551617"};
    static const char *const malformed[] = {"",    " ",     "K",   "+1", "inf", "nan",  "0x10",
                                            "1KK", "1 K B", "1iB", "1P", "1K2", "1,5G", "1e"};
    for (size_t index = 0; index < COUNT_OF(too_large); index++) {
        assert_string_equal(fault_of(too_large[index]), "is too large");
    }
    for (size_t index = 0; index < COUNT_OF(malformed); index++) {
        assert_non_null(strstr(fault_of(malformed[index]), "is not a size"));
    }
    assert_non_null(strstr(fault_of("64.000"), "is ambiguous"));
    assert_int_equal(size_of("1.000K") + size_of("1.000e3"), 2024);
    assert_string_equal(fault_of("-1K"), "is negative");
    assert_string_equal(fault_of("1.5"), "is not a whole number");
}

TEST(a_count_is_whole_and_has_no_bytes) {
    uint64_t count = 0;
    assert_null(count_parse("1.5K", &count));
    assert_int_equal(count, 1536);
    assert_non_null(count_parse("1.1K", &count));
    assert_non_null(count_parse("2.5", &count));
    assert_non_null(count_parse("1KiB", &count));
}

TEST(sizes_read_in_three_digits_and_no_exponent) {
    assert_string_equal(size_text(0), "0 B");
    assert_string_equal(size_text(1023), "1023 B");
    assert_string_equal(size_text(32 * KIB), "32 KiB");
    assert_string_equal(size_text(1000 * KIB - 1), "1000 KiB");
    assert_string_equal(size_text(MIB - 1), "1 MiB");
    assert_string_equal(size_text(1536 * MIB), "1.5 GiB");
    assert_string_equal(size_text(UINT64_MAX), "16 EiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_size_is_the_same),
        cmocka_unit_test(sizes_do_not_wrap_at_2_or_4_gib),
        cmocka_unit_test(a_bad_size_is_refused_with_its_cause),
        cmocka_unit_test(a_count_is_whole_and_has_no_bytes),
        cmocka_unit_test(sizes_read_in_three_digits_and_no_exponent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
