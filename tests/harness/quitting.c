#undef NDEBUG
#include "quitting.h"

#include <assert.h>
#include <dlfcn.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"

static jmp_buf landing;
static bool catches;
static int last_status;

/* Takes the place of the C library's. */
void exit(int status) { /* NOLINT(readability-inconsistent-declaration-parameter-name) */
    if (catches) {
        last_status = status;
        longjmp(landing, 1);
    }
    ((void (*)(int))dlsym(RTLD_NEXT, "exit"))(status);
    abort();
}

int exit_status_of(attempt *work, const void *context) {
    last_status = -1;
    catches = true;
    if (!setjmp(landing)) {
        work(context);
    }
    catches = false;
    quit_blames("");
    return last_status;
}

const char *refusal_by(attempt *work, const void *context) {
    static char said[BUFSIZ * 2];
    FILE *const real_errors = stderr;
    stderr = or_quit(fmemopen(said, sizeof said - 1, "w"));
    const int status = exit_status_of(work, context);
    fclose(stderr);
    stderr = real_errors;
    assert(status == -1 || status == EXIT_USAGE);
    return status == -1 ? NULL : strstr(said, ": ") + strlen(": ");
}
