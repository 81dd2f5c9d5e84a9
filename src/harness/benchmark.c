/* A benchmark program from start to end: options, points, device, rows. */
#include "benchmark.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base.h"
#include "measure/point.h"
#include "output.h"
#include "sweep/sweep.h"

enum { MOST_REFINED_POINTS = 500 };

struct job {
    const struct benchmark *benchmark;
    struct options options;
    struct plan plan;
};

static bool list_points(const struct job *job, const struct device *device, struct sweep *sweep) {
    const struct options *options = &job->options;
    *sweep = (struct sweep){job->benchmark, device, options->profile, options->sweep.variants};
    struct complaint complaint;
    const bool listed =
        sweep_text_is_valid(sweep, &options->sweep, &complaint) &&
        (options->follows_plan ? plan_add_points(&job->plan, &options->sweep, sweep, &complaint)
                               : sweep_add(sweep, &options->sweep, &complaint));
    if (!listed) {
        message("%s", complaint.text);
        sweep_free(sweep);
    }
    return listed;
}

static enum exit_status print_points(const struct sweep *sweep, const char *request) {
    const struct outcome blank = outcome_blank();
    const bool runs_here = sweep->benchmark->measure_host || strcmp(request, "host");
    bool written = output_header(sweep->benchmark);
    for (size_t index = 0; written && runs_here && index < sweep->count; index++) {
        written = output_row(sweep->benchmark, &sweep->points[index], &blank);
    }
    return written && output_finish() ? EXIT_DONE : EXIT_FAILED;
}

/* A sweep that is being measured. */
struct course {
    const struct sweep *sweep;
    double start_seconds;
    size_t done;
    bool has_failed_row;
    struct finished_point *to_refine; /* has room for all */
    size_t to_refine_count;
};

/* Only for a person who cannot see the rows themselves go by. */
static void show_progress(const struct course *course, bool has_ended) {
    if (!isatty(STDERR_FILENO) || isatty(STDOUT_FILENO)) {
        return;
    }
    const char *const name = course->sweep->benchmark->name;
    const size_t done = course->done, listed = course->sweep->count;
    const double seconds = host_now_seconds() - course->start_seconds;
    fputs("\r\033[K", stderr);
    if (!has_ended && done < listed) {
        fprintf(stderr, "%s: %zu of %zu points, about %.0f s left\r", name, done, listed,
                seconds / (double)done * (double)(listed - done));
    } else if (!has_ended && done > listed) {
        fprintf(stderr, "%s: %zu points, and %zu more to refine them\r", name, listed,
                done - listed);
    }
}

/* False if its rows could not be written. */
static bool measure_point(struct course *course, const struct point *point) {
    const struct benchmark *benchmark = course->sweep->benchmark;
    const struct outcome outcome = outcome_measure(benchmark, point);
    course->done++;
    if (outcome.status == STATUS_FAILED) {
        message("point %zu (%s) failed: %s", course->done, benchmark->variants[point->variant].name,
                outcome.note);
        course->has_failed_row = true;
    }
    if (point->wants_refining || point->is_refined) {
        course->to_refine[course->to_refine_count++] =
            (struct finished_point){*point, outcome.reading, outcome.status == STATUS_NOISY};
    }
    const bool written = output_row(benchmark, point, &outcome) && output_samples(benchmark, point);
    show_progress(course, false);
    return written;
}

static bool next_refined_point(const struct course *course, struct point *next) {
    const struct sweep *sweep = course->sweep;
    const bool found = course->to_refine_count &&
                       course->done < sweep->count + MOST_REFINED_POINTS &&
                       sweep->benchmark->refine(course->to_refine, course->to_refine_count, next);
    next->is_refined = true;
    return found;
}

static enum exit_status measure_points(const struct sweep *sweep, const struct options *options) {
    if (options->samples_path && !output_open_samples(options->samples_path, options->plan_path)) {
        return EXIT_USAGE;
    }
    struct course course = {
        sweep, host_now_seconds(),
        .to_refine = or_quit(calloc(sweep->count + MOST_REFINED_POINTS, sizeof *course.to_refine))};
    bool written = output_header(sweep->benchmark);
    for (size_t index = 0; written && index < sweep->count; index++) {
        written = measure_point(&course, &sweep->points[index]);
    }
    for (struct point next; written && next_refined_point(&course, &next);) {
        written = measure_point(&course, &next);
    }
    show_progress(&course, true);
    free(course.to_refine);
    if (sweep->count == 0) {
        message("the plan has no points for this benchmark, target and profile");
    }
    return written && output_finish() && !course.has_failed_row ? EXIT_DONE : EXIT_FAILED;
}

static enum exit_status measure_on_device(const struct job *job, enum target target) {
    const bool fell_to_host = target == TARGET_HOST && !strcmp(job->options.device, "auto");
    if (target == TARGET_HOST && !job->benchmark->measure_host) {
        message("this benchmark needs an NVIDIA GPU, and %s",
                fell_to_host ? "this machine has none" : "--device is host");
        return EXIT_NO_DEVICE;
    }
    if (fell_to_host) {
        message("no NVIDIA GPU or driver here: measuring the CPU's memory (device host)");
    }
    /* CUDA prepares for eight streams unless it is told otherwise, which takes 50 ms longer than
     * for our two queues. */
    setenv("CUDA_DEVICE_MAX_CONNECTIONS", "2", 0);
    struct device device;
    if (!device_open(job->options.device, &device)) {
        return EXIT_NO_DEVICE;
    }
    struct sweep sweep;
    const enum exit_status status =
        list_points(job, &device, &sweep) ? measure_points(&sweep, &job->options) : EXIT_USAGE;
    sweep_free(&sweep);
    lifetime_end_program();
    device_close(&device);
    if (fell_to_host) {
        message("these are the CPU's figures; share/memfathom/reference/h100/ has a GPU's");
    }
    return status;
}

/* Lists the points before any device is opened, so that bad usage is the first thing reported. */
static enum exit_status run(const struct job *job) {
    const enum target target = device_target(job->options.device);
    struct device assumed;
    device_assume(job->benchmark->measure_host ? target : TARGET_GPU, &assumed);
    struct sweep sweep;
    if (!list_points(job, &assumed, &sweep)) {
        return EXIT_USAGE;
    }
    const enum exit_status status = job->options.dry_run ? print_points(&sweep, job->options.device)
                                                         : measure_on_device(job, target);
    sweep_free(&sweep);
    return status;
}

static enum exit_status print_about(const struct job *job) {
    if (job->options.help) {
        options_print_help(job->benchmark);
    } else {
        printf("memfathom-%s %s (%s)\n", job->benchmark->name, build_version, build_commit);
    }
    if (fflush(stdout) || ferror(stdout)) {
        quit(EXIT_FAILED, "cannot write: %s", strerror(errno));
    }
    return EXIT_DONE;
}

/* The harness keeps each in an array of a fixed size. */
static void refuse_long_tables(const struct benchmark *benchmark) {
    size_t variants = 0, parameters = 0, columns = 0;
    while (benchmark->variants[variants].name) {
        variants++;
    }
    while (benchmark->parameters[parameters].name) {
        parameters++;
    }
    while (benchmark->columns && benchmark->columns[columns].name) {
        columns++;
    }
    if (variants > MAX_VARIANTS || parameters > MAX_PARAMETERS || columns > MAX_COLUMNS) {
        quit(EXIT_USAGE,
             "this benchmark has %zu variants, %zu parameters and %zu columns of its own; the "
             "limits are %d, %d and %d",
             variants, parameters, columns, MAX_VARIANTS, MAX_PARAMETERS, MAX_COLUMNS);
    }
}

static struct benchmark with_tables(struct benchmark benchmark) {
    if (benchmark.schema) {
        benchmark.name = benchmark.schema->name;
        benchmark.variants = benchmark.schema->variants;
        benchmark.parameters = benchmark.schema->parameters;
        benchmark.columns = benchmark.schema->columns;
    }
    return benchmark;
}

int benchmark_main(const struct benchmark *described, int argc, char **argv) {
    const struct benchmark whole = with_tables(*described), *const benchmark = &whole;
    refuse_long_tables(benchmark);
    /* A closed pipe or a limit on file size should give a message, not a silent death. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    struct job job = {benchmark, .plan = {"built-in plan", built_in_plan, strlen(built_in_plan)}};
    struct complaint complaint;
    if (!options_parse(benchmark, argc, argv, FROM_COMMAND_LINE, &job.options, &complaint)) {
        quit(EXIT_USAGE, "%s", complaint.text);
    }
    if (job.options.help || job.options.version) {
        return (int)print_about(&job);
    }
    char *plan_text = NULL;
    if (job.options.plan_path &&
        !(plan_text = plan_read(job.options.plan_path, &job.plan, &complaint))) {
        quit(EXIT_USAGE, "%s", complaint.text);
    }
    const enum exit_status status = run(&job);
    free(plan_text);
    return (int)status;
}
