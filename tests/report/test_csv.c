/* CSV as people save it: what is read, what is refused and how, and the seeded properties. */

#include "csv_properties.h"
#include "random.h"
#include "report/tables/tables.h"
#include "unit.h"

static const char *error;

static const struct table *parse(const char *text, const char *landmark) {
    error = NULL;
    return table_parse("f.csv", text, strlen(text), landmark, &error);
}

static const struct cell *cell_of(const struct table *table, size_t row, const char *column) {
    assert_non_null(table);
    return table_cell(table, row, table_column(table, column));
}

TEST(saved_files_read_as_the_clean_one) {
    static const char *const files[] = {
        "bytes,latency_ns,note\n1024,1.5,\n1048576,1250.25,a b\n",
        "\ufeffbytes,latency_ns,note\r\n1024,1.5,\r\n1048576,1250.25,a b\r\n",
        "bytes,latency_ns,note\r1024,1.5,\r1048576,1250.25,a b",
        "\"bytes\",\"latency_ns\",note\n\"1024\",\"1.5\",\"\"\n1048576,1250.25,\"a b\"\n",
        "bytes;latency_ns;note\n1024;1,5;\n1048576;1250,25;a b\n",
        "sep=;\nbytes;latency_ns;note\n1.024;1,5;\n1.048.576;1.250,25;a b\n",
        "bytes,latency_ns,note\n\"1,024\",1.5\n\"1,048,576\",\"1,250.25\",a b\n",
        "bytes;latency_ns;note\n1\u202f024;1,5;\n1\u00a0048\u00a0576;1 250,25;a b\u00a0\n",
        "bytes\tlatency_ns\tnote\n1024\t1.5\t\n1048576\t1250.25\ta b\n",
        " Bytes , Latency NS ,NOTE\n 1024 , 1.5 ,\n 1048576 , 1250.25 , a b \n",
        "note,other,latency_ns,bytes\n,x,1.5,1024\na b,y,1250.25,1048576\n",
        "\n,,\nbytes,latency_ns,note,,\n\n1024,1.5,,,\n,,\n1048576,1250.25,a b,,\n\n",
        "Latency, bytes\n\nbytes,latency_ns,note\n1024,1.5,\n# so far\n1048576,1250.25,a b\n",
        "bytes,latency_ns,note\n1024,1.5,\nbytes,latency_ns,note\n1048576,1250.25,a b\n",
        "bytes,latency_ns,note\n1.024E+03,1.5e0,\n1.048576E+06,1.25025E+03,a b\n",
        "\"\",\"bytes\",latency_ns,note\n\"1\",1024,1.5,NA\n\"2\",1048576,1250.25,\"a b\"\n",
        "bytes,latency_ns,note\n1K,+1.5,\n1 MiB,1250.250,a b\n",
    };
    for (size_t at = 0; at < COUNT_OF(files); at++) {
        const struct table *const table = parse(files[at], "bytes");
        if (!table || table->row_count != 2 || cell_of(table, 0, "bytes")->number != 1024 ||
            cell_of(table, 1, "bytes")->number != 1048576 ||
            cell_of(table, 0, "latency_ns")->number != 1.5 ||
            cell_of(table, 1, "latency_ns")->number != 1250.25 ||
            *cell_of(table, 0, "note")->text ||
            strcmp(cell_of(table, 1, "note")->text, "a b") != 0) {
            fail_msg("misread (%s):\n%s", error ? error : "no error", files[at]);
        }
    }
}

TEST(broken_files_are_refused_by_line_and_cause) {
    static const char *const cases[][2] = {
        {"", "f.csv:1: is empty"},
        {"size|ns\n1|2\n", "f.csv:1: has no header row with the column bytes"},
        {"bytes,note\n1,a\n2,M\xfcnchen\n", "f.csv:3: is not UTF-8 text"},
        {"\377\376b", "f.csv:1: is not UTF-8 text"},
        {"bytes,ns\n1,2\n3,4,5\n", "f.csv:3: has 3 cells, but the header has 2"},
        {"bytes,note\n1,\"two\nlines\"\n2,\"open\n", "f.csv:4: has a quote that is never closed"},
        {"bytes,note\n1,\"a\"b\n", "f.csv:2: has text after a closing quote"},
        {"bytes,ns,Bytes\n", "f.csv:1: has the column bytes twice"},
        {"bytes,ns,note\n1,2,\n3,4", "f.csv:3: ends after 2 of 3 cells"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        assert_null(parse(cases[at][0], "bytes"));
        assert_string_equal(pool_copy(error, strnlen(error, strlen(cases[at][1]))), cases[at][1]);
    }
}

TEST(no_header_is_found_inside_a_note) {
    static const char *const files[] = {"bytes,note\n8,\"a\nbytes,b,c\nd\"\n",
                                        "bytes,note\n8,\"a;bytes;b;c\"\n"};
    for (size_t at = 0; at < COUNT_OF(files); at++) {
        assert_true(cell_of(parse(files[at], "bytes"), 0, "bytes")->number == 8);
    }
}

TEST(a_line_may_be_as_long_as_the_limit) {
    assert_non_null(parse(pool_printf("bytes\n%0*d\n", LONGEST_RECORD_BYTES, 1), "bytes"));
    assert_null(parse(pool_printf("bytes\n%0*d\n", LONGEST_RECORD_BYTES + 1, 1), "bytes"));
    assert_string_equal(error, "f.csv:2: is longer than 64 KiB");
}

TEST(a_doubtful_number_is_settled_by_its_file_or_refused) {
    static const struct {
        const char *text, *column;
        double number;
        const char *fault;
    } cases[] = {
        {"bytes,ns\n8,1.250\n", "ns", 1.25},
        {"bytes;ns\n8;1,250\n16;2,5\n", "ns", 1.25},
        {"bytes;ns\n8;1,250\n16;2.5\n", "ns", 1250},
        {"bytes;ns;other\n8;1.250;0,5\n", "ns", 1250},
        {"bytes;ns\n8;1,250\n", "ns", NAN, "is ambiguous"},
        {"bytes,ns\n8,\"1,250\"\n", "ns", NAN, "is ambiguous"},
        {"bytes,ns\n8,nan\n", "ns", NAN, "is not a number"},
        {"bytes,ns\n8,1e999\n", "ns", NAN, "is not a number"},
        {"bytes,ns\n1.07374E+09,1\n", "bytes", NAN, "has lost digits"},
        {"bytes,ns\n1.073741824E+09,1\n", "bytes", 1073741824},
        {"bytes,ns\n1e+06,1\n", "bytes", 1e6},
        {"bytes,ns\n1E+06,1\n", "bytes", NAN, "has lost digits"},
        {"bytes,ns\n8,NaN\n16,NaN\n32,1\n64,1\n", "ns", NAN, "is not a number"},
        {"bytes,ns\n1.07374e+09,1\n", "bytes", NAN, "has lost digits"},
        {"bytes;ns;a;b\n8;1,250;0,5;0.5\n", "ns", NAN, "is ambiguous"},
        {"key;value;bytes\nl1_bytes;49.152\n", "value", 49152},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        const struct cell *const cell =
            cell_of(parse(cases[at].text, "bytes"), 0, cases[at].column);
        if (cases[at].fault ? !cell->fault || !strstr(cell->fault, cases[at].fault)
                            : cell->number != cases[at].number) {
            fail_msg("read %g (%s) from:\n%s", cell->number, cell->fault ? cell->fault : "",
                     cases[at].text);
        }
    }
}

/* Both outcomes must be common, or half of the properties would go untried. */
TEST(any_text_round_trips_or_is_refused_by_line) {
    enum { TEXTS = 3000, MOST_PIECES = 12, STRAY_ONE_IN = 40 };
    static const char *const headers[] = {"status,bytes,a\n", "a;Status;b\n", "x\nb\tstatus\n", ""};
    static const char *const pieces[] = {
        ",", ";", "\t", "\n", "\n", "\r\n", "\r", "\"",  "\"\"", "'", " ",     "\u00a0",
        "=", "-", "#",  "ok", "1",  "024",  ".5", ",25", "E+09", "K", "\u00e9"};
    uint32_t accepted = 0;
    for (uint64_t seed = 0; seed < TEXTS; seed++) {
        struct builder text;
        fputs(headers[seed % COUNT_OF(headers)], builder_open(&text));
        for (uint64_t piece = random_below(scramble(seed), MOST_PIECES); piece > 0; piece--) {
            const uint64_t bits = random_word(seed, piece);
            if (bits % STRAY_ONE_IN == 0) {
                fputc((unsigned char)(bits >> 32), text.stream);
            } else {
                fputs(pieces[random_below(bits, COUNT_OF(pieces))], text.stream);
            }
        }
        const char *const bytes = builder_close(&text);
        accepted += check_csv_properties(bytes, text.length);
    }
    assert_in_range(accepted, TEXTS / 5, TEXTS - TEXTS / 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saved_files_read_as_the_clean_one),
        cmocka_unit_test(broken_files_are_refused_by_line_and_cause),
        cmocka_unit_test(no_header_is_found_inside_a_note),
        cmocka_unit_test(a_line_may_be_as_long_as_the_limit),
        cmocka_unit_test(a_doubtful_number_is_settled_by_its_file_or_refused),
        cmocka_unit_test(any_text_round_trips_or_is_refused_by_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
