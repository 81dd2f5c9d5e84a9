/* A benchmark program from start to end: options, points, device, rows. */
#include "sweep/sweep.h"

enum { MOST_REFINED_POINTS = 500 };

static struct sweep list_points(const struct benchmark *benchmark, const struct options *options,
                                struct plan plan, const struct device *device) {
    struct sweep sweep = {benchmark, device, options->profile, options->given[OPTION_VARIANT]};
    sweep_add(&sweep, options, !options->follows_plan);
    if (options->follows_plan) {
        plan_add_points(plan, options, &sweep);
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

/* Only for a person who cannot see the rows themselves go by. */
static void show_progress(const char *line) {
    if (isatty(STDERR_FILENO) && !isatty(STDOUT_FILENO)) {
        fprintf(stderr, "\r\033[K%s\r", line);
    }
}

static const char *progress_of(const struct sweep *sweep, size_t done, double seconds) {
    const char *const name = sweep->benchmark->name;
    const size_t listed = sweep->count;
    return done > listed ? pool_printf("%s: %zu points, and %zu more to refine them", name, listed,
                                       done - listed)
                         : pool_printf("%s: %zu of %zu points, about %.0f s left", name, done,
                                       listed, seconds / (double)done * (double)(listed - done));
}

/* The listed points, and then those that the benchmark adds to refine them. */
static enum exit_status measure_points(const struct sweep *sweep) {
    const struct benchmark *const benchmark = sweep->benchmark;
    const double start_seconds = host_now_seconds();
    enum exit_status status = EXIT_DONE;
    struct finished_point *finished = NULL;
    size_t finished_count = 0;
    for (size_t at = 0; at < sweep->count + MOST_REFINED_POINTS; at++) {
        struct point point = at < sweep->count ? *sweep->points[at] : (struct point){0};
        if (at >= sweep->count &&
            !(finished && benchmark->refine(finished, finished_count, &point))) {
            break;
        }
        point.is_refined = at >= sweep->count;
        const struct outcome outcome = outcome_measure(benchmark, &point);
        if (outcome.status == STATUS_FAILED) {
            message("point %zu (%s) failed: %s", at + 1, benchmark->variants[point.variant].name,
                    outcome.note);
            status = EXIT_FAILED;
        }
        if (point.wants_refining || point.is_refined) {
            *POOL_APPEND(finished, finished_count) =
                (struct finished_point){point, outcome.reading, outcome.status == STATUS_NOISY};
        }
        output_row(benchmark, &point, &outcome);
        show_progress(progress_of(sweep, at + 1, host_now_seconds() - start_seconds));
    }
    show_progress("");
    return status;
}

static enum exit_status measure_on_device(const struct benchmark *benchmark,
                                          const struct options *options, struct plan plan,
                                          enum target target) {
    const char *const request = options->given[OPTION_DEVICE];
    const bool fell_to_host = target == TARGET_HOST && !strcmp(request, "auto");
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
    struct device device;
    if (!device_open(request, &device)) {
        return EXIT_NO_DEVICE;
    }
    struct sweep sweep = list_points(benchmark, options, plan, &device);
    output_start(benchmark, options->given[OPTION_SAMPLES], options->given[OPTION_PLAN]);
    const enum exit_status status = measure_points(&sweep);
    if (sweep.count == 0) {
        message("the plan has no points for this benchmark, target and profile");
    }
    sweep_free(&sweep);
    lifetime_end_program();
    device_close(&device);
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
    REFUSE_IF(variants > MAX_VARIANTS || parameters > MAX_PARAMETERS || columns > MAX_COLUMNS,
              "this benchmark has %zu variants, %zu parameters and %zu columns of its own; the "
              "limits are %d, %d and %d",
              variants, parameters, columns, MAX_VARIANTS, MAX_PARAMETERS, MAX_COLUMNS);
}

int benchmark_main(const struct benchmark *benchmark, int argc, char **argv) {
    refuse_long_tables(benchmark);
    /* A closed pipe or a limit on file size should give a message, not a silent death. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    const struct options options = options_parse(benchmark, argc, argv, FROM_COMMAND_LINE);
    const char *const *const given = options.given;
    struct plan plan = {"built-in plan", built_in_plan, strlen(built_in_plan)};
    if (given[OPTION_PLAN]) {
        plan.name = given[OPTION_PLAN];
        plan.text = file_read_within(plan.name, MAX_PLAN_BYTES, &plan.bytes);
    }
    /* The points are listed before any device is opened, so that bad usage is reported first. */
    const enum target target = device_target(given[OPTION_DEVICE]);
    struct device assumed;
    device_assume(benchmark->measure_host ? target : TARGET_GPU, &assumed);
    struct sweep sweep = list_points(benchmark, &options, plan, &assumed);
    if (given[OPTION_DRY_RUN]) {
        print_points(&sweep, given[OPTION_DEVICE]);
    }
    sweep_free(&sweep);
    return given[OPTION_DRY_RUN] ? EXIT_DONE
                                 : (int)measure_on_device(benchmark, &options, plan, target);
}
