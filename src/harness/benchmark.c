/* A benchmark program from start to end: options, points, device, rows. */
#include "output.h"
#include "sweep/sweep.h"

enum { MOST_REFINED_POINTS = 500 };

static struct sweep list_points(const struct benchmark *benchmark, const struct options *options,
                                struct plan plan, const struct device *device) {
    struct sweep sweep = {benchmark, device, options->profile, options->sweep.variants};
    sweep_check(&sweep, &options->sweep);
    if (options->follows_plan) {
        plan_add_points(plan, &options->sweep, &sweep);
    } else {
        sweep_add(&sweep, &options->sweep);
    }
    return sweep;
}

static void print_points(const struct sweep *sweep, const char *request) {
    const struct outcome blank = outcome_blank();
    const bool runs_here = sweep->benchmark->measure_host || strcmp(request, "host");
    output_start(sweep->benchmark, NULL, NULL);
    for (size_t index = 0; runs_here && index < sweep->count; index++) {
        output_row(sweep->benchmark, sweep->points[index], &blank);
    }
    output_finish();
}

/* A sweep that is being measured. */
struct course {
    const struct sweep *sweep;
    double start_seconds;
    size_t done;
    bool has_failed_row;
    struct finished_point *to_refine;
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

static void measure_point(struct course *course, const struct point *point) {
    const struct benchmark *benchmark = course->sweep->benchmark;
    const struct outcome outcome = outcome_measure(benchmark, point);
    course->done++;
    if (outcome.status == STATUS_FAILED) {
        message("point %zu (%s) failed: %s", course->done, benchmark->variants[point->variant].name,
                outcome.note);
        course->has_failed_row = true;
    }
    if (point->wants_refining || point->is_refined) {
        *POOL_APPEND(course->to_refine, course->to_refine_count) =
            (struct finished_point){*point, outcome.reading, outcome.status == STATUS_NOISY};
    }
    output_row(benchmark, point, &outcome);
    show_progress(course, false);
}

static enum exit_status measure_points(const struct sweep *sweep, const struct options *options) {
    output_start(sweep->benchmark, options->samples_path, options->plan_path);
    struct course course = {sweep, host_now_seconds()};
    for (size_t index = 0; index < sweep->count; index++) {
        measure_point(&course, sweep->points[index]);
    }
    struct point next;
    while (course.to_refine_count && course.done < sweep->count + MOST_REFINED_POINTS &&
           sweep->benchmark->refine(course.to_refine, course.to_refine_count, &next)) {
        next.is_refined = true;
        measure_point(&course, &next);
    }
    show_progress(&course, true);
    if (sweep->count == 0) {
        message("the plan has no points for this benchmark, target and profile");
    }
    return course.has_failed_row ? EXIT_FAILED : EXIT_DONE;
}

static struct device opened; /* it has no name unless it is open */

/* Also when the program quits, so that the monitor's thread stops before the driver unloads. */
static void close_device(void) {
    if (*opened.name) {
        lifetime_end_program();
        device_close(&opened);
        *opened.name = '\0';
    }
}

static enum exit_status measure_on_device(const struct benchmark *benchmark,
                                          const struct options *options, struct plan plan,
                                          enum target target) {
    const bool fell_to_host = target == TARGET_HOST && !strcmp(options->device, "auto");
    if (target == TARGET_HOST && !benchmark->measure_host) {
        quit(EXIT_NO_DEVICE, "this benchmark needs an NVIDIA GPU, and %s",
             fell_to_host ? "this machine has none" : "--device is host");
    }
    if (fell_to_host) {
        message("no NVIDIA GPU or driver here: measuring the CPU's memory (device host). "
                "share/memfathom/reference/h100/ has a GPU's figures");
    }
    /* CUDA prepares for eight streams unless it is told otherwise, which takes 50 ms longer than
     * for our two queues. */
    setenv("CUDA_DEVICE_MAX_CONNECTIONS", "2", 0);
    if (!device_open(options->device, &opened)) {
        *opened.name = '\0';
        return EXIT_NO_DEVICE;
    }
    atexit(close_device);
    struct sweep sweep = list_points(benchmark, options, plan, &opened);
    const enum exit_status status = measure_points(&sweep, options);
    sweep_free(&sweep);
    close_device();
    output_finish();
    return status;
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
    const struct options options = options_parse(benchmark, argc, argv, FROM_COMMAND_LINE);
    if (options.help || options.version) {
        if (options.help) {
            options_print_help(benchmark);
        } else {
            printf("memfathom-%s %s (%s)\n", benchmark->name, build_version, build_commit);
        }
        finish_output();
        return EXIT_DONE;
    }
    const struct plan plan =
        options.plan_path ? plan_read(options.plan_path)
                          : (struct plan){"built-in plan", built_in_plan, strlen(built_in_plan)};
    /* The points are listed before any device is opened, so that bad usage is reported first. */
    const enum target target = device_target(options.device);
    struct device assumed;
    device_assume(benchmark->measure_host ? target : TARGET_GPU, &assumed);
    struct sweep sweep = list_points(benchmark, &options, plan, &assumed);
    if (options.dry_run) {
        print_points(&sweep, options.device);
    }
    sweep_free(&sweep);
    return options.dry_run ? EXIT_DONE : (int)measure_on_device(benchmark, &options, plan, target);
}
