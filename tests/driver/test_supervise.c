#include "driver/supervise/supervise.h"
#include "random.h"
#include "unit.h"

static const char *line_of(struct progress progress, bool ended) {
    static char line[200];
    FILE *const out = fmemopen(line, sizeof line, "w");
    progress_print(out, progress, ended);
    fclose(out);
    return line;
}

TEST(time_left_follows_the_pace_so_far) {
    /* One and a half of four benchmarks took 6 s, so the other two and a half take 10. */
    const struct progress progress = {"latency", 2, 4, 50, 100, 2, 4, 0.25, 0.5};
    assert_string_equal(line_of(progress, false),
                        "[2/4] latency            50/100 rows    2.0 s   about 10 s left");
    assert_string_equal(line_of(progress, true),
                        "[2/4] latency                50 rows    2.0 s   about 6 s left");
}

TEST(a_long_first_benchmark_does_not_stand_for_the_rest) {
    /* The first took 6 s, and is expected to be three quarters of all. */
    const struct progress progress = {"latency", 1, 4, 100, 100, 6, 0, 0, 0.75};
    assert_non_null(strstr(line_of(progress, true), "about 2 s left"));
}

TEST(no_time_is_guessed_from_the_first_rows_or_left_after_the_last) {
    const struct progress first = {"latency", 1, 4, 1, 100, 2, 0, 0, 0.25};
    const struct progress last = {"latency", 4, 4, 120, 100, 2, 4, 0.75, 1};
    assert_null(strstr(line_of(first, false), "left"));
    assert_null(strstr(line_of(last, false), "left"));
}

TEST(the_file_ends_in_a_whole_line_however_the_bytes_arrive) {
    static const char text[] = "a,b\n\nlonger,row,than,most\n1,2\n3,4\nno end";
    for (uint64_t seed = 0; seed < 100; seed++) {
        char path[] = "/tmp/memfathom-rows-XXXXXX";
        const int file = mkstemp(path);
        int ends[2];
        assert_true(file >= 0);
        assert_int_equal(pipe(ends), 0);
        struct relay relay = {.path = path};
        for (size_t sent = 0; sent < strlen(text);) {
            const size_t bytes = smaller(1 + random_word(seed, sent) % 12, strlen(text) - sent);
            assert_int_equal(write(ends[1], text + sent, bytes), bytes);
            sent += bytes;
            assert_int_equal(relay_take(&relay, ends[0]), bytes);

            const char *last_newline = memrchr(text, '\n', sent);
            const size_t whole = last_newline ? (size_t)(last_newline + 1 - text) : 0;
            char kept[sizeof text];
            assert_int_equal(pread(file, kept, sizeof kept, 0), whole);
            assert_memory_equal(kept, text, whole);
        }
        close(ends[1]);
        assert_int_equal(relay_take(&relay, ends[0]), 0);
        assert_int_equal(relay.lines, 5);
        assert_int_equal(close(relay.file), 0);
        close(ends[0]);
        close(file);
        unlink(path);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_left_follows_the_pace_so_far),
        cmocka_unit_test(a_long_first_benchmark_does_not_stand_for_the_rest),
        cmocka_unit_test(no_time_is_guessed_from_the_first_rows_or_left_after_the_last),
        cmocka_unit_test(the_file_ends_in_a_whole_line_however_the_bytes_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
