/* The user's function runs inside this process. A crash on the CPU fails its row. Neither a thread
 * nor a kernel can be stopped from outside, so a function that never returns ends the process. */
#include "lookup.h"

#include <stdatomic.h>

/* A launch is meant to take milliseconds. */
enum { PATIENCE_SECONDS = 10, SIGNAL_STACK_BYTES = 1 << 16 };

static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};

static char last_words[512];

static void give_up(int signal_number UNUSED) {
    const ssize_t written UNUSED = write(STDERR_FILENO, last_words, strlen(last_words));
    _exit(EXIT_FAILED);
}

void guard_begin(const struct function *function) {
    snprintf(last_words, sizeof last_words,
             "%s: timeout: %.300s gave no result in %d s; it may never return\n",
             program_invocation_short_name, function->name, PATIENCE_SECONDS);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up}, NULL);
    alarm(PATIENCE_SECONDS);
}

void guard_end(void) { alarm(0); }

static void restore_output(void *unused UNUSED, uint64_t results) {
    guard_end(); /* the point may have failed inside one */
    fflush(stdout);
    dup2((int)results, STDOUT_FILENO);
    close((int)results);
}

void guard_output(void) {
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    lifetime_own(NULL, (uint64_t)fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), restore_output);
    dup2(nowhere, STDOUT_FILENO);
    close(nowhere);
}

struct guarded {
    host_work *work;
    void *context;
    atomic_int crash;
};

static _Thread_local sigjmp_buf *escape;

static void escape_crash(int signal_number) {
    if (escape) {
        siglongjmp(*escape, signal_number);
    }
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

/* The handler has a stack of its own, since the crash may be that the thread's is used up. */
static void work_guarded(void *context, uint64_t first, uint64_t end) {
    static _Thread_local char signal_stack[SIGNAL_STACK_BYTES];
    struct guarded *guarded = context;
    stack_t usual_stack;
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, &usual_stack);
    sigjmp_buf place;
    const int crash = sigsetjmp(place, true);
    if (crash) {
        guarded->crash = crash;
    } else {
        escape = &place;
        guarded->work(guarded->context, first, end);
    }
    escape = NULL;
    sigaltstack(&usual_stack, NULL);
}

double guard_on_host(const struct function *function, host_work *work, void *context,
                     uint64_t items, bool is_timed) {
    const struct sigaction catching = {.sa_handler = escape_crash, .sa_flags = SA_ONSTACK};
    for (size_t at = 0; at < COUNT_OF(crashes); at++) {
        sigaction(crashes[at], &catching, NULL);
    }
    struct guarded guarded = {work, context};
    double seconds = 0;
    guard_begin(function);
    if (is_timed) {
        seconds = host_time(work_guarded, &guarded, items);
    } else {
        host_split(work_guarded, &guarded, items);
    }
    guard_end();
    ROW_CHECK(!guarded.crash, "the function crashed: %s", strsignal(guarded.crash));
    return seconds;
}
