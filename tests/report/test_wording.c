/* What sections are written with: numbers in words, slots and row filters. And their layout. */

#include "report/tables/tables.h"
#include "unit.h"

TEST(numbers_are_worded) {
    assert_string_equal(as_number(32768), "32,768");
    assert_string_equal(as_number(9.996), "10.0");
    assert_string_equal(as_number(0.012345), "0.0123");
    assert_string_equal(as_fixed(-0.01, 1), "0.0");
    assert_string_equal(as_size(32768), "32 KiB");
    assert_string_equal(as_html("<a & 'b'>\n"), "&lt;a &amp; &#39;b&#39;&gt; ");
}

TEST(a_sentence_without_its_number_is_left_out) {
    assert_string_equal(sentence("%s of %s.", as_whole(0), as_size(1024)), "0 of 1 KiB.");
    assert_string_equal(sentence("%s of %s.", as_whole(1), as_size(NAN)), "");
    assert_string_equal(sentence("%s times.", as_number(INFINITY)), "");
}

static const char *in_braces(const char *slot, const void *context) {
    return pool_printf("{{%s%s}}", slot, (const char *)context);
}

TEST(what_fills_a_slot_is_not_filled_again) {
    assert_string_equal(slots_filled("{{a}} and {{b}} {{", in_braces, "!"), "{{a!}} and {{b!}} {{");
}

TEST(filters_choose_rows) {
    static const char csv[] = "id,variant,bytes,status\na,read,1024,ok\nb,read,4096,noisy\n"
                              "c,write,4096,OK\nd,read,,ok\ne,read,65536,failed\n";
    static const char *const cases[][2] = {
        {"", "abcd"},
        {"variant=read bytes=max", "b"},
        {"variant!=read|copy", "c"},
        {"bytes>1K", "bc"},
        {"bytes<=1024", "a"},
        {"bytes=", "d"},
        {"bytes~2100", "bc"},
        {"bytes=commonest", "bc"},
        {"note=1", ""},
    };
    const char *error = NULL;
    const struct rows all = rows_measured(table_parse("f", csv, strlen(csv), "status", &error));
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        const struct rows rows = rows_where(all, "%s", cases[at][0]);
        const char *ids = "";
        for (size_t row = 0; row < rows.count; row++) {
            ids = pool_printf("%s%s", ids, rows_text(rows, row, "id"));
        }
        assert_string_equal(ids, cases[at][1]);
    }
}

TEST(lines_wrap_between_words) {
    assert_string_equal(
        terminal_wrapped("tlb\tone two three\n laid out already, and so left long", 24),
        "tlb             one two\n                three\n"
        " laid out already, and so left long\n");
    assert_string_equal(terminal_wrapped("a-word-too-long-to-break b", 20),
                        "a-word-too-long-to-break\nb\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_worded),
        cmocka_unit_test(a_sentence_without_its_number_is_left_out),
        cmocka_unit_test(what_fills_a_slot_is_not_filled_again),
        cmocka_unit_test(filters_choose_rows),
        cmocka_unit_test(lines_wrap_between_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
