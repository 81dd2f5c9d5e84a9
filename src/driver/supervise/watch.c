/* Runs one program to its end: it cannot hang for ever, nor outlive the driver. */
#include "supervise.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

enum { RUNNING = -1, TICK_MS = 1000 };
/* A process stuck in the GPU's driver ignores even SIGKILL, and is then left behind. */
enum { DYING_MS = 10000 };

static int signals; /* a descriptor */
static sigset_t blocked_before;

struct watcher {
    const char *name;
    pid_t child; /* 0 once it has ended */
    int output;  /* a descriptor; -1 when there is nothing more to read */
    int status, stopped_by;
    uint64_t silent_ticks;
    const char *complaint; /* held back until the progress line is out of the way */
    struct relay relay;
};

/* The parent may have died before the request, so look afterwards. */
static void die_with(pid_t parent, int signal_number) {
    prctl(PR_SET_PDEATHSIG, signal_number);
    if (getppid() != parent) {
        _exit(EXIT_SIGNAL + signal_number);
    }
}

void watch_begin(pid_t parent) {
    const int numbers[] = {SIGCHLD, SIGINT, SIGTERM, SIGPIPE, SIGXFSZ};
    sigset_t taken;
    sigemptyset(&taken);
    foreach (number, numbers, COUNT_OF(numbers)) {
        sigaddset(&taken, *number);
    }
    signal(SIGCHLD, SIG_DFL); /* were it ignored, the child's status would be thrown away */
    sigprocmask(SIG_BLOCK, &taken, &blocked_before);
    signals = signalfd(-1, &taken, SFD_CLOEXEC);
    die_with(parent, SIGTERM);
}

static _Noreturn void become(const struct job *job, pid_t parent, int output) {
    die_with(parent, SIGKILL);
    sigprocmask(SIG_SETMASK, &blocked_before, NULL);
    const int log =
        job->log_path ? open(job->log_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, DEFFILEMODE)
                      : STDERR_FILENO;
    if (log < 0) {
        message("cannot write %s: %s", job->log_path, strerror(errno));
    } else {
        dup2(log, STDERR_FILENO);
        dup2(job->rows_path ? output : STDOUT_FILENO, STDOUT_FILENO);
        execvp(job->command[0], (char *const *)job->command);
        message("cannot start %s: %s", job->command[0], strerror(errno));
    }
    _exit(EXIT_NOT_STARTED);
}

static struct watcher start(const struct job *job) {
    const char *const name = basename(job->command[0]);
    int ends[2];
    const pid_t self = getpid(), child = signals >= 0 && pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child < 0) {
        quit(EXIT_FAILED, "cannot start %s: %s", name, strerror(errno));
    } else if (child == 0) {
        become(job, self, ends[1]);
    }
    close(ends[1]);
    return (struct watcher){name, child, ends[0], RUNNING, .relay.path = job->rows_path};
}

static void lose_rows(struct watcher *watcher) {
    watcher->status = EXIT_ROWS_LOST;
    watcher->complaint = pool_printf("cannot write %s: %s", watcher->relay.path, strerror(errno));
}

static void take_output(struct watcher *watcher) {
    const ssize_t got = relay_take(&watcher->relay, watcher->output);
    watcher->silent_ticks = 0;
    if (got < 0) {
        lose_rows(watcher);
    } else if (got == 0) {
        close(watcher->output);
        watcher->output = -1;
    }
}

static void take_signal(struct watcher *watcher) {
    struct signalfd_siginfo got = {0};
    int ending = 0;
    if (read(signals, &got, sizeof got) > 0 &&
        (got.ssi_signo == SIGINT || got.ssi_signo == SIGTERM)) {
        watcher->status = watcher->stopped_by = (int)got.ssi_signo;
    } else if (waitpid(watcher->child, &ending, WNOHANG) > 0) {
        watcher->child = 0;
        watcher->status = WIFEXITED(ending) ? WEXITSTATUS(ending) : EXIT_SIGNAL + WTERMSIG(ending);
        if (WIFSIGNALED(ending)) {
            watcher->complaint = pool_printf("%s died of signal %d (%s)", watcher->name,
                                             WTERMSIG(ending), strsignal(WTERMSIG(ending)));
        }
    }
}

/* Silence is counted in ticks and not read off the clock, so a suspended job is not taken for a
 * hung one. */
static void take_event(const struct job *job, struct watcher *watcher) {
    struct pollfd events[] = {{signals, POLLIN, 0}, {watcher->output, POLLIN, 0}};
    const int ready = poll(events, COUNT_OF(events), TICK_MS);
    if (ready == 0 && ++watcher->silent_ticks == job->timeout_seconds) {
        watcher->status = EXIT_HUNG;
        watcher->complaint = pool_printf("%s gave no result for %" PRIu64 " s, and was stopped",
                                         watcher->name, job->timeout_seconds);
    } else if (events[0].revents) {
        take_signal(watcher);
    } else if (events[1].revents) {
        take_output(watcher);
    }
}

static void finish(struct watcher *watcher) {
    for (int ms = 0; watcher->child && ms < DYING_MS && !waitpid(watcher->child, NULL, WNOHANG);
         ms++) {
        kill(watcher->child, SIGKILL);
        poll(NULL, 0, 1);
    }
    while (watcher->status != EXIT_ROWS_LOST &&
           poll(&(struct pollfd){watcher->output, POLLIN}, 1, 0) > 0) {
        take_output(watcher);
    }
    /* NFS reports an error only now. */
    if (watcher->relay.file > 0 && close(watcher->relay.file) != 0) {
        lose_rows(watcher);
    }
}

static void show(struct progress progress, const struct watcher *watcher, double began) {
    const bool ended = watcher->status != RUNNING, terminal = isatty(STDERR_FILENO);
    progress.rows = (double)larger(watcher->relay.lines, 1) - 1; /* less the header */
    progress.seconds = host_now_seconds() - began;
    if (progress.name && (ended || terminal)) {
        fputs(terminal ? "\r\033[K" : "", stderr);
        progress_print(stderr, progress, ended);
        fputs(ended ? "\n" : "", stderr);
    }
}

int watch(struct job job) {
    const double began = host_now_seconds();
    struct watcher watcher = start(&job);
    while (watcher.status == RUNNING) {
        show(job.progress, &watcher, began);
        take_event(&job, &watcher);
    }
    finish(&watcher);
    show(job.progress, &watcher, began);
    if (watcher.complaint) {
        message("%s", watcher.complaint);
    }
    if (watcher.stopped_by) {
        exit(EXIT_SIGNAL + watcher.stopped_by);
    }
    return watcher.status;
}
