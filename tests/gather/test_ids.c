/* The reader of ids. files/README.md says how NumPy and pandas wrote the files. */
#include "unit.h"

#include <glob.h>

#include "ids_properties.h"
#include "random.h"

#define FILES "tests/gather/files/"

static const struct ids_options plain = {0};
static const uint32_t six_ids[] = {3, 0, 127, 3, 64, 1};

struct content {
    char bytes[1024];
    size_t count;
};

static struct content content_of(const char *path) {
    struct content content = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    content.count = fread(content.bytes, 1, sizeof content.bytes, file);
    fclose(file);
    return content;
}

static void assert_ids(struct ids ids, const char *source, const uint32_t *expected, size_t count) {
    if (ids.count != count || memcmp(ids.ids, expected, count * sizeof *expected)) {
        fail_msg("%s gave %zu ids, or the wrong ones: %s", source, (size_t)ids.count, quit_cause);
    }
    free(ids.ids);
}

static void assert_refused(struct ids ids, const char *fault) {
    if (ids.count || !strstr(quit_cause, fault)) {
        fail_msg("'%s' lacks '%s'", ids.count ? "" : quit_cause, fault);
    }
}

static void assert_fault(const char *bytes, size_t count, const char *fault) {
    assert_refused(ids_parse_bytes(bytes, count, plain), fault);
}

TEST(what_numpy_and_pandas_wrote_is_read) {
    glob_t found;
    assert_int_equal(glob(FILES "good/*", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 26);
    for (char **path = found.gl_pathv; *path; path++) {
        const struct ids_options options = {strstr(*path, "savetxt-2d") ? "all" : NULL};
        assert_ids(ids_read(*path, options), *path, six_ids, COUNT_OF(six_ids));
    }
    globfree(&found);
    assert_ids(ids_read(FILES "widest.npy", plain), "widest", (uint32_t[]){0x01020304, UINT32_MAX},
               2);
    assert_ids(ids_read(FILES "scalar.npy", plain), "scalar", (uint32_t[]){258}, 1);
}

TEST(what_they_wrote_that_is_no_list_of_ids_is_refused) {
    static const char *const cases[][2] = {
        {FILES "bad/negative.npy", "element 2: id -300 is negative"},
        {FILES "bad/fraction.npy", "header: the type '<f8' is no integer type"},
        {FILES "bad/record.npy", "is no integer type"},
        {FILES "bad/too-large.npy", "element 1: id 4294967296 has more than 32 bits; --hash"},
        {FILES "bad/empty.npy", "ends before its first id"},
        {FILES "bad/archive.npz", "line 1: the file is neither .npy nor UTF-8 text"},
        {FILES "bad/two-columns.txt", "line 3: there are these columns"},
        {FILES "bad/two-columns.csv", "these columns: 1 '', 2 'user', 3 'item'"},
        {FILES "bad/missing.csv", "line 3: the id is missing"},
        {FILES "bad/missing-no-index.csv", "line 3: the id is missing"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        const struct content content = content_of(cases[at][0]);
        assert_fault(content.bytes, content.count, cases[at][1]);
    }
}

TEST(minus_one_is_padding_also_after_a_cast) {
    static const char *const paths[] = {FILES "good/i1.npy", FILES "good/i8-big.npy",
                                        FILES "good/u4-little.npy"};
    static const size_t element_bytes[] = {1, 8, 4};
    for (size_t at = 0; at < COUNT_OF(paths); at++) {
        struct content content = content_of(paths[at]);
        memset(content.bytes + content.count - element_bytes[at], 0xff, element_bytes[at]);
        const struct ids ids = ids_parse_bytes(content.bytes, content.count, plain);
        assert_int_equal(ids.padding, 1);
        assert_ids(ids, paths[at], six_ids, COUNT_OF(six_ids) - 1);
    }
}

TEST(an_array_that_is_cut_anywhere_or_too_long_is_refused) {
    struct content content = content_of(FILES "good/i8-little.npy");
    for (size_t count = 1; count < content.count; count++) {
        assert_fault(content.bytes, count, "the file is cut short");
    }
    assert_fault(content.bytes, content.count - 9, "element 4: the file is cut short");
    assert_fault(content.bytes, content.count + 1, "element 6: the file goes on");
    static const char too_many[] = "(4294967296, 4294967296), }";
    memcpy(memchr(content.bytes, '(', content.count), too_many, sizeof too_many - 1);
    assert_fault(content.bytes, content.count, "header: there are more ids than the limit");
}

struct text_case {
    const char *text, *fault;
    struct ids_options options;
};

static struct ids parse_case(struct text_case tried) {
    return ids_parse_bytes(tried.text, strlen(tried.text), tried.options);
}

TEST(text_is_read_as_people_write_it) {
    static const struct text_case cases[] = {
        {"3,0,127,3,64,1"},
        {"[[3, 0, 127, -1], [3, 64, 1, -1]]\n"},
        {"[\n  3,\n  0,\n  127,\n  3,\n  64,\n  1\n]\n"},
        {"\xef\xbb\xbf\x33\r\n0\r\n127\r\n3\r\n64\r\n1\r\n"},
        {"Monday, first batch;\n;\nuser id;\n3;\n0;\n127;\n3;\n64;\n1;\n;\n"},
        {"\"\",\"x\"\n\"a, b\",3\n\"2\",0\n\"3\",\"127\"\n\"4\",3\n\"5\",64\n\"6\",1\n"},
        {"# made by a script\nid\n3.0\n000\n1.27e2\n# half way\n3\n-1.0\n64\n1e+00"},
        {"3 0  127\n\n 3\t64;1\n", .options = {"all"}},
        {"ids\r3,0,127,\r3,64,1,\r", .options = {"all"}},
        {",0,1,2\n0,3,0,127\n1,3,64,1\n", .options = {"all"}},
        {"a\t3\t\nb, c\t0\tx\n\t127\t\nd\t3\te\nf\t64\t\ng\t1\t\n", .options = {"2"}},
        {"Title\nuser,item id\n9,3\n9,0\n9,127\n9,3\n9,64\n9,1\n", .options = {"Item ID"}},
        {"Title,\nuser,item\n9,3\n9,0\n9,127\n9,3\n9,64\n9,1\n", .options = {"2"}},
        {"user item\n9 3\n9 0\n9 127\n9 3\n9 64\n9 1\n", .options = {"2"}},
        {"# user item\n9 3\n9 0\n9 127\n9 3\n9 64\n9 1\n", .options = {"item"}},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        assert_ids(parse_case(cases[at]), cases[at].text, six_ids, COUNT_OF(six_ids));
    }
}

TEST(bad_text_is_refused_by_line_and_cause) {
    static const struct text_case cases[] = {
        {"", "ends before its first id"},
        {"id\n-1\n", "ends before its first id"},
        {"-3\n4\n", "line 1: id -3 is negative"},
        {"1\r\n\r\n2.5\r\n", "line 3: id '2.5' is not a whole number"},
        {"1\n1.000\n", "line 2: id '1.000' is ambiguous"},
        {"id\n\"1,234\"\n", "line 2: id '1,234' is not a whole number"},
        {"id\nNA\n1\n", "line 2: id 'NA' is not"},
        {"1\n#N/A\n", "line 2: id '#N/A' is not"},
        {"0003b54a\n", "line 1: id '0003b54a' is not a whole number with no separators; --hash"},
        {"cat\ndog\n", "--hash"},
        {"18446744073709551617", "has more than 32 bits"},
        {"id\n1.23E+08\n", "line 2: id '1.23E+08' was rounded"},
        {"1E+08\n", "was rounded"},
        {"1.23457E+15\n", "was rounded", {NULL, true}},
        {"id\n1,006\n", "line 2: there are more columns than above: 1 '1', 2 '006'"},
        {"id\n7\n1,006\n", "line 3: there are more columns than above", {"id"}},
        {"7\n1,006\n", "line 2: there are more columns than above"},
        {"1,006\n7\n", "line 2: there are these columns"},
        {"0\t44\t3\n1\t2\t3\n", "columns: 1 '0', 2 '44', 3 '3'. Pick with --column"},
        {"0,alice\n1,bob\n", "--column"},
        {"0,cat\n1,dog\n", "--column", {NULL, true}},
        {"user item\n1 2\n", "line 2: there are these columns: 1 'user', 2 'item'"},
        {"a b c\n1 2 3\n1 3\n", "line 3", {"b"}},
        {"a,b\n1,2\n", "no column is named 'c'; the file has 1 'a', 2 'b'", {"c"}},
        {"0,1,2\n7,8,9\n", "line 2: the line above may be pandas' header", {"all"}},
        {"user,id,day\nann,3,Monday\n", "line 2: there are these columns: 1 'user'"},
        {"0,2\n", "counts from 1", {"0"}},
        {"1,2\n", "line 1: the id is missing", {"3"}},
        {",id\n0,1,2\n", "line 2: there are more columns"},
        {"\t0\n\t6\n", "line 2: the first column is empty"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        assert_refused(parse_case(cases[at]), cases[at].fault);
    }
    static const char utf16[] = "\xff\xfe\x31\0\n\0";
    assert_fault(utf16, sizeof utf16 - 1, "line 1: the file is neither");
}

TEST(r_writes_round_ids_with_an_exponent) {
    assert_ids(parse_case((struct text_case){"x\n1e+05\n1.5e+07\n"}), "R",
               (uint32_t[]){100000, 15000000}, 2);
    assert_refused(parse_case((struct text_case){"1.23457e+08\n"}), "was rounded");
}

TEST(a_token_has_one_hash_however_it_was_saved) {
    const struct ids_options hash = {NULL, true};
    const struct ids array = ids_read(FILES "good/i8-big.npy", hash);
    assert_ids(
        parse_case((struct text_case){"id\n3\n0\n127.0\n-1\n3\n64\n1\n", .options = {"id", true}}),
        "numbers", array.ids, array.count);
    free(array.ids);
    const struct ids tokens = parse_case((struct text_case){
        "id\n12e34\n12e35\n-7\n18446744073709551615\n\"12e34\"\n", .options = hash});
    assert_int_equal(tokens.count, 6);
    ids_place(&tokens, 1000, tokens.ids);
    for (uint64_t at = 0; at < tokens.count; at++) {
        assert_in_range(tokens.ids[at], 0, 999);
        assert_int_equal(tokens.ids[at] == tokens.ids[1], at == 1 || at == 5);
    }
    free(tokens.ids);
}

TEST(a_list_ends_at_its_limit) {
    static struct ids full = {"file", .count = MOST_IDS, .place_name = "line", .place = 7};
    jmp_buf landing;
    quit_landing = &landing;
    if (!setjmp(landing)) {
        ids_append(&full, 1, false);
    }
    quit_landing = NULL;
    assert_string_equal(quit_cause, "file: line 7: there are more ids than the limit of 268435456");
}

/* Both outcomes must be common, or half of the properties would go untried. */
TEST(any_damaged_file_round_trips_or_is_refused_by_place) {
    enum { DAMAGES = 100 };
    static const char strays[] = "0123456789,. \n\"-(";
    glob_t found;
    assert_int_equal(glob(FILES "good/*", 0, NULL, &found), 0);
    uint64_t tried = 0, accepted = 0;
    for (char **path = found.gl_pathv; *path; path++) {
        for (uint32_t damage = 0; damage < DAMAGES; damage++, tried++) {
            struct content content = content_of(*path);
            content.bytes[random_below(random_word(tried, 0), content.count)] =
                strays[random_below(random_word(tried, 1), sizeof strays)];
            accepted += check_ids_properties(content.bytes, content.count);
        }
    }
    globfree(&found);
    assert_in_range(accepted, tried / 5, tried - tried / 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_numpy_and_pandas_wrote_is_read),
        cmocka_unit_test(what_they_wrote_that_is_no_list_of_ids_is_refused),
        cmocka_unit_test(minus_one_is_padding_also_after_a_cast),
        cmocka_unit_test(an_array_that_is_cut_anywhere_or_too_long_is_refused),
        cmocka_unit_test(text_is_read_as_people_write_it),
        cmocka_unit_test(bad_text_is_refused_by_line_and_cause),
        cmocka_unit_test(r_writes_round_ids_with_an_exponent),
        cmocka_unit_test(a_token_has_one_hash_however_it_was_saved),
        cmocka_unit_test(a_list_ends_at_its_limit),
        cmocka_unit_test(any_damaged_file_round_trips_or_is_refused_by_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
