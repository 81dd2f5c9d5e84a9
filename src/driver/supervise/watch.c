#include "supervise.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include "host.h"

enum {
    RUNNING = -1,
    TICK_MS = 1000,
    /* A process stuck in the GPU's driver ignores even SIGKILL, and is then left behind. */
    DYING_SECONDS = 10,
};
static const double REDRAW_SECONDS = 0.1;

struct watcher {
    const char *name;
    pid_t child;
    int signals, output; /* descriptors; `output` is -1 when there is nothing more to read */
    int status;
    bool reaped;
    uint64_t silent_ticks;
    struct rows rows;
    char complaint[512]; /* held back until the progress line is out of the way */
};

/* The parent may have died before the request, so look afterwards. */
static void die_with(pid_t parent, int signal_number) {
    prctl(PR_SET_PDEATHSIG, signal_number);
    if (getppid() != parent) {
        _exit(EXIT_SIGNAL + signal_number);
    }
}

static int take_signals(sigset_t *before) {
    const int numbers[] = {SIGCHLD, SIGINT, SIGTERM, SIGPIPE, SIGXFSZ};
    sigset_t taken;
    sigemptyset(&taken);
    for (size_t index = 0; index < COUNT_OF(numbers); index++) {
        sigaddset(&taken, numbers[index]);
    }
    signal(SIGCHLD, SIG_DFL); /* were it ignored, the child's status would be thrown away */
    sigprocmask(SIG_BLOCK, &taken, before);
    return signalfd(-1, &taken, SFD_CLOEXEC);
}

static _Noreturn void become(const struct job *job, int output) {
    if (job->log_path) {
        const int log = open(job->log_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
        if (log < 0) {
            message("cannot write %s: %s", job->log_path, strerror(errno));
            _exit(EXIT_NOT_STARTED);
        }
        dup2(log, STDERR_FILENO);
    }
    if (output >= 0) {
        dup2(output, STDOUT_FILENO);
    }
    execvp(job->command[0], job->command);
    message("cannot start %s: %s", job->command[0], strerror(errno));
    _exit(EXIT_NOT_STARTED);
}

static void start(const struct job *job, struct watcher *watcher) {
    sigset_t before;
    int ends[2] = {-1, -1};
    const pid_t self = getpid();
    watcher->signals = take_signals(&before);
    die_with(job->parent ? (pid_t)job->parent : getppid(), SIGTERM);
    const bool ready = watcher->signals >= 0 && (!job->rows_path || pipe2(ends, O_CLOEXEC) == 0);
    watcher->child = ready ? fork() : -1;
    if (watcher->child < 0) {
        quit(EXIT_FAILED, "cannot start %s: %s", watcher->name, strerror(errno));
    }
    if (watcher->child == 0) {
        die_with(self, SIGKILL);
        sigprocmask(SIG_SETMASK, &before, NULL);
        become(job, ends[1]);
    }
    watcher->output = ends[0];
    if (ends[1] >= 0) {
        close(ends[1]);
    }
}

static void lose_rows(struct watcher *watcher) {
    watcher->status = EXIT_ROWS_LOST;
    snprintf(watcher->complaint, sizeof watcher->complaint, "cannot write %s: %s",
             watcher->rows.path, strerror(errno));
}

static void take_output(struct watcher *watcher) {
    const enum rows_outcome outcome = rows_relay(&watcher->rows, watcher->output);
    watcher->silent_ticks = 0;
    if (outcome == ROWS_FAILED) {
        lose_rows(watcher);
    } else if (outcome == ROWS_ENDED) {
        close(watcher->output);
        watcher->output = -1;
    }
}

static void take_signal(struct watcher *watcher) {
    struct signalfd_siginfo got = {0};
    int ending = 0;
    if (read(watcher->signals, &got, sizeof got) < 0) {
        return;
    }
    if (got.ssi_signo == SIGINT || got.ssi_signo == SIGTERM) {
        watcher->status = EXIT_SIGNAL + (int)got.ssi_signo;
    } else if (waitpid(watcher->child, &ending, WNOHANG) > 0) {
        watcher->reaped = true;
        watcher->status = WIFEXITED(ending) ? WEXITSTATUS(ending) : EXIT_SIGNAL + WTERMSIG(ending);
        if (WIFSIGNALED(ending)) {
            snprintf(watcher->complaint, sizeof watcher->complaint, "%s died of signal %d (%s)",
                     watcher->name, WTERMSIG(ending), strsignal(WTERMSIG(ending)));
        }
    }
}

static bool is_readable(int descriptor) {
    struct pollfd event = {descriptor, POLLIN, 0};
    return poll(&event, 1, 0) > 0;
}

/* Silence is counted in ticks and not read off the clock, so a suspended job is not taken for a
 * hung one. */
static void take_event(const struct job *job, struct watcher *watcher) {
    struct pollfd events[] = {{watcher->signals, POLLIN, 0}, {watcher->output, POLLIN, 0}};
    const int ready = poll(events, COUNT_OF(events), TICK_MS);
    if (ready == 0 && ++watcher->silent_ticks == job->timeout_seconds) {
        watcher->status = EXIT_HUNG;
        snprintf(watcher->complaint, sizeof watcher->complaint,
                 "%s gave no result for %" PRIu64 " s, and was stopped", watcher->name,
                 job->timeout_seconds);
    } else if (events[0].revents) {
        take_signal(watcher);
    } else if (events[1].revents) {
        take_output(watcher);
    }
}

static void stop_child(const struct watcher *watcher) {
    const struct timespec patience = {.tv_sec = DYING_SECONDS};
    sigset_t death;
    sigemptyset(&death);
    sigaddset(&death, SIGCHLD);
    kill(watcher->child, SIGKILL);
    while (waitpid(watcher->child, NULL, WNOHANG) == 0 &&
           sigtimedwait(&death, NULL, &patience) > 0) {
    }
}

static void finish(struct watcher *watcher) {
    if (!watcher->reaped) {
        stop_child(watcher);
    }
    while (watcher->status != EXIT_ROWS_LOST && is_readable(watcher->output)) {
        take_output(watcher);
    }
    if (!rows_close(&watcher->rows)) {
        lose_rows(watcher);
    }
}

static void show(const struct job *job, const struct watcher *watcher, double seconds) {
    const bool ended = watcher->status != RUNNING;
    const bool terminal = isatty(STDERR_FILENO);
    struct progress progress = job->progress;
    progress.rows = (double)larger(watcher->rows.lines, 1) - 1; /* less the header */
    progress.seconds = seconds;
    if (progress.name && (ended || terminal)) {
        fputs(terminal ? "\r\033[K" : "", stderr);
        progress_print(stderr, progress, ended);
        fputs(ended ? "\n" : "", stderr);
    }
}

int watch(const struct job *job) {
    struct watcher watcher = {
        .name = basename(job->command[0]), .status = RUNNING, .rows.path = job->rows_path};
    const double start_seconds = host_now_seconds();
    start(job, &watcher);
    for (double shown_seconds = -INFINITY; watcher.status == RUNNING; take_event(job, &watcher)) {
        const double seconds = host_now_seconds() - start_seconds;
        if (seconds - shown_seconds >= REDRAW_SECONDS) {
            show(job, &watcher, seconds);
            shown_seconds = seconds;
        }
    }
    finish(&watcher);
    show(job, &watcher, host_now_seconds() - start_seconds);
    if (*watcher.complaint) {
        message("%s", watcher.complaint);
    }
    return watcher.status;
}
