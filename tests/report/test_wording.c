/* The small languages that sections are written in: templates and row filters. And their layout. */

#include "report/common/template.h"
#include "report/tables/tables.h"
#include "unit.h"

TEST(templates_fill_in_facts) {
    struct facts *const facts = facts_new(NULL);
    facts_number(facts, "bytes", 32768);
    facts_number(facts, "zero", 0);
    facts_number(facts, "infinite", INFINITY);
    facts_text(facts, "name", "<a & 'b'>\n{{zero}}");
    facts_number(facts_item(facts, "list"), "x", 9.996);
    facts_number(facts_item(facts, "list"), "x", 0.012345);
    static const char *const cases[][2] = {
        {"{{bytes}} {{bytes|size}} {{bytes|1}}", "32,768 32 KiB 32,768.0"},
        {"{{#zero}}set{{/zero}} {{^infinite}}unset{{/infinite}} {{absent}}", "set unset n/a"},
        {"{{name}}", "&lt;a &amp; &#39;b&#39;&gt; {{zero}}"},
        {"{{#list}}{{x}} of {{zero}}{{^last}}, {{/last}}{{/list}}", "10.0 of 0, 0.0123 of 0"},
        {"a\n{{#absent}}\nb\n{{/absent}}\n{{! remark }}\nc\n", "a\nc"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        assert_string_equal(template_fill(cases[at][0], facts, AS_HTML), cases[at][1]);
    }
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
        cmocka_unit_test(templates_fill_in_facts),
        cmocka_unit_test(filters_choose_rows),
        cmocka_unit_test(lines_wrap_between_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
