#include "figures.h"

#include <sys/mman.h>
#include <sys/wait.h>

const char *const format_names[] = {"svg", "pdf", "png", NULL};

enum stream { SCRIPTS, PRINTED, COMPLAINTS, STREAM_COUNT };
/* A batch keeps a file open for each picture. All of it takes a second or two. */
enum { MOST_IN_BATCH = 128, PATIENCE_SECONDS = 30, NOT_STARTED = 127 };

#define END_OF_FIGURE "\f"

static const char *path_of(int descriptor) { return pool_printf("/proc/self/fd/%d", descriptor); }

static int file_in_memory(void) {
    const int descriptor = memfd_create("gnuplot", 0);
    if (descriptor < 0) {
        quit(EXIT_FAILED, "cannot make a file for gnuplot: %s", strerror(errno));
    }
    return descriptor;
}

static struct picture contents(int descriptor) {
    struct picture read = {0};
    read.bytes = file_read(path_of(descriptor), &read.length);
    close(descriptor);
    return read;
}

/* Returns how it ended, as waitpid does. */
static int start_and_wait(const int streams[STREAM_COUNT]) {
    const pid_t child = fork();
    if (child == 0) {
        for (int at = 0; at < STREAM_COUNT; at++) {
            dup2(streams[at], at);
        }
        alarm(PATIENCE_SECONDS); /* it outlives the exec, and ends a gnuplot that hangs */
        /* Given as a file, the scripts stop at their first error. -d leaves ~/.gnuplot out. */
        execlp("gnuplot", "gnuplot", "-d", path_of(STDIN_FILENO), (char *)NULL);
        _exit(NOT_STARTED);
    }
    int ending = 0;
    if (child < 0 || waitpid(child, &ending, 0) < 0) {
        quit(EXIT_FAILED, "cannot run gnuplot: %s", strerror(errno));
    }
    return ending;
}

static const char *last_complaint(const char *complaints) {
    const char *last = "it stopped without a word";
    for (char *rest = pool_printf("%s", complaints), *line; (line = strtok_r(rest, "\n", &rest));) {
        const char *const cause = strstr(line, " line ") ? strstr(line, ": ") : NULL;
        last = cause ? cause + 2 : line;
    }
    return last;
}

struct batch {
    size_t done; /* jobs, from the first */
    int ending;
    const char *complaint;
};

static struct batch run_batch(struct gnuplot_job *jobs, size_t count) {
    const int streams[STREAM_COUNT] = {file_in_memory(), file_in_memory(), file_in_memory()};
    int pictures[MOST_IN_BATCH];
    for (size_t at = 0; at < count; at++) {
        pictures[at] = file_in_memory();
        if (dprintf(streams[SCRIPTS],
                    "reset session\nformat = '%s'; file = '%s'; in_page = %d; columns = %d\n%s\n"
                    "unset output\nset print '-'\neval frame\nprint \"\\%03o\"\n",
                    jobs[at].format == FORMAT_TEXT ? "text" : format_names[jobs[at].format],
                    path_of(pictures[at]), jobs[at].in_page, terminal_columns(), jobs[at].script,
                    *END_OF_FIGURE) < 0) {
            quit(EXIT_FAILED, "cannot hand the figures to gnuplot: %s", strerror(errno));
        }
    }
    struct batch batch = {.ending = start_and_wait(streams)};
    close(streams[SCRIPTS]);
    batch.complaint = last_complaint(contents(streams[COMPLAINTS]).bytes);
    char *printed = pool_printf("%s", contents(streams[PRINTED]).bytes);
    for (size_t at = 0; at < count; at++) {
        const struct picture picture = contents(pictures[at]);
        if (strchr(printed, *END_OF_FIGURE)) {
            jobs[at].frame = strsep(&printed, END_OF_FIGURE);
            jobs[at].picture = picture;
            batch.done++;
        }
    }
    return batch;
}

bool gnuplot_run(struct gnuplot_job *jobs, size_t count) {
    for (size_t done = 0; done < count;) {
        const size_t asked = smaller(count - done, MOST_IN_BATCH);
        const struct batch batch = run_batch(jobs + done, asked);
        const bool is_absent = WIFEXITED(batch.ending) && WEXITSTATUS(batch.ending) == NOT_STARTED;
        const bool timed_out = WIFSIGNALED(batch.ending) && WTERMSIG(batch.ending) == SIGALRM;
        done += batch.done;
        if (is_absent || (timed_out && batch.done == 0)) {
            const char *const why =
                is_absent ? "gnuplot is not installed"
                          : pool_printf("gnuplot drew nothing in %d s, and was stopped",
                                        PATIENCE_SECONDS);
            if (timed_out) {
                message("%s", why);
            }
            while (done < count) {
                jobs[done++].figure->why_not = why;
            }
            return !is_absent;
        }
        /* A broken script costs only its own figure. */
        if (batch.done < asked && !timed_out) {
            struct figure *const figure = jobs[done++].figure;
            if (!figure->why_not) {
                message("plots/%s.gp: gnuplot failed: %s", figure->name, batch.complaint);
            }
            figure->why_not = pool_printf("gnuplot failed: %s", batch.complaint);
        }
    }
    return true;
}
