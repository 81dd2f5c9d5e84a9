/* A benchmark whose tables outgrow the harness's arrays is refused before anything reads them. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base.h"
#include "program.h"
#include "toy.h"
#include "unit.h"

/* In a child, since a refusal ends the process. */
static int status_of_help(size_t parameter_count, size_t column_count) {
    struct parameter parameters[MAX_PARAMETERS + 2] = {0};
    struct column columns[MAX_COLUMNS + 2] = {0};
    for (size_t at = 0; at < parameter_count; at++) {
        parameters[at] = toy.parameters[0];
    }
    for (size_t at = 0; at < column_count; at++) {
        columns[at] = (struct column){"own", "a column"};
    }
    struct benchmark wide = toy;
    wide.parameters = parameters;
    wide.columns = columns;
    fflush(NULL);
    if (fork() == 0) {
        _exit(run_program(&wide, "--help"));
    }
    int status = 0;
    assert_true(wait(&status) > 0 && WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void one_parameter_or_column_too_many_is_refused(void **state UNUSED) {
    assert_int_equal(status_of_help(MAX_PARAMETERS, MAX_COLUMNS), EXIT_DONE);
    assert_int_equal(status_of_help(MAX_PARAMETERS + 1, MAX_COLUMNS), EXIT_USAGE);
    assert_int_equal(status_of_help(MAX_PARAMETERS, MAX_COLUMNS + 1), EXIT_USAGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_parameter_or_column_too_many_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
