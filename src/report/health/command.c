/* memfathom health: what to measure, and the verdict on it. */
#include "limits_file.h"
#include "print.h"
#include "report/common/common.h"
#include "size.h"
#include "speed.h"
#include "state.h"

enum { DEVICE, EXPECT_DEVICES, REFERENCE, LIMITS, FORMAT, OUT };
enum { EXIT_UNKNOWN = 4 };

static const struct option_kind options[] = {{"device", "VALUE"},
                                             {"expect-devices", "VALUE"},
                                             {"reference", "VALUE"},
                                             {"limits", "VALUE"},
                                             {"format", "VALUE"},
                                             {"out", "VALUE"},
                                             {0}};

static const struct format {
    const char *name;
    void (*print)(const struct node *node);
} formats[] = {{"text", print_text}, {"json", print_json}, {"prometheus", print_prometheus}};

struct question {
    struct arguments arguments;
    const struct format *format;
    struct limits site;
    double expected_devices; /* NAN if it was not said */
};

static bool is_run(const char *folder) { return file_exists(pool_printf("%s/meta.csv", folder)); }

/* Each subfolder, where there is a run in any. */
static struct names runs_in(const char *folder) {
    struct names found = {0};
    const struct names children = is_run(folder) ? found : folder_list(folder, "");
    bool has_run = false;
    for (size_t at = 0; at < children.count; at++) {
        const char *const child = pool_printf("%s/%s", folder, children.names[at]);
        has_run |= is_run(child);
        if (file_exists(pool_printf("%s/.", child)) &&
            !file_exists(pool_printf("%s/comparison.csv", child))) {
            *POOL_APPEND(found.names, found.count) = child;
        }
    }
    if (!has_run) {
        run_load(folder); /* it is one run, or this says why not */
        found.count = 0;
        *POOL_APPEND(found.names, found.count) = folder;
    }
    return found;
}

static struct question question_of(int argc, char **argv) {
    struct question question = {arguments_parse(argc, argv, NULL, options), formats,
                                .expected_devices = NAN};
    const char *const *const values = question.arguments.values;
    if (question.arguments.operand_count > 1 ||
        (question.arguments.operand_count == 1 && (values[DEVICE] || values[OUT]))) {
        quit(EXIT_USAGE, "health takes one run folder, or else --device and --out to measure");
    }
    while (values[FORMAT] && strcasecmp(values[FORMAT], question.format->name) != 0) {
        if (++question.format == formats + COUNT_OF(formats)) {
            quit(EXIT_USAGE, "--format: '%.80s' is not one of text, json, prometheus",
                 values[FORMAT]);
        }
    }
    uint64_t count = 0;
    if (values[EXPECT_DEVICES] && (count_parse(values[EXPECT_DEVICES], &count) || count == 0)) {
        quit(EXIT_USAGE, "--expect-devices: '%.80s' is not a whole number from 1",
             values[EXPECT_DEVICES]);
    }
    question.expected_devices = count > 0 ? (double)count : NAN;
    if (values[REFERENCE]) {
        runs_in(values[REFERENCE]);
    }
    question.site = limits_read(values[LIMITS]);
    return question;
}

/* A reference that was asked for must not be passed over in silence. */
static struct references references_of(const struct run *run, const char *asked) {
    const struct references found = references_for(run, asked);
    if (asked && found.count == 0) {
        quit(EXIT_USAGE,
             "--reference: %s holds no whole, undisturbed run of %s without failed rows", asked,
             device_kind(run));
    }
    return found;
}

/* One GPU with no readable run must not hide the verdicts of the others. */
static struct judged_device unopened(const char *folder, const char *error) {
    if (!is_run(folder)) {
        char *const log = file_try_read(pool_printf("%s.log", folder), NULL, &error);
        error = log && *log ? pool_copy(log, strcspn(log, "\n")) : "it left no run";
    }
    struct judged_device device = {"", basename(folder), ""};
    *POOL_APPEND(device.checks.checks, device.checks.count) =
        (struct check){"device.opened", "", HEALTH_UNKNOWN, NAN, NAN, .reason = error};
    return device;
}

static struct judged_device judged(const char *folder, const struct question *question) {
    const char *error = NULL;
    const struct run *const run = run_try_load(folder, &error);
    if (!run) {
        return unopened(folder, error);
    }
    const struct patient patient = {run, condition_of(run),
                                    references_of(run, question->arguments.values[REFERENCE]),
                                    references_for(run, NULL), &question->site};
    struct judged_device device = {device_kind(run), run_text(run, "uuid"),
                                   run_text(run, "hostname")};
    check_speeds(&patient, &device.checks);
    check_states(&patient, &device.checks);
    return device;
}

/* Two runs of one GPU are one GPU. */
static double distinct_devices(const struct node *node) {
    size_t count = 0;
    for (size_t at = 0; at < node->device_count; at++) {
        const struct judged_device *const device = &node->devices[at];
        bool is_new = *device->name;
        for (size_t before = 0; before < at && *device->uuid; before++) {
            is_new &= strcmp(node->devices[before].uuid, device->uuid) != 0;
        }
        count += is_new;
    }
    return (double)count;
}

/* `found_devices` is NAN for recorded runs, which are counted. */
static int answer(const struct question *question, struct names folders, double found_devices) {
    struct node node = {0};
    for (size_t at = 0; at < folders.count; at++) {
        *POOL_APPEND(node.devices, node.device_count) = judged(folders.names[at], question);
    }
    if (!isnan(question->expected_devices)) {
        *POOL_APPEND(node.checks.checks, node.checks.count) = check_judged(
            (struct check){"devices", "GPUs",
                           .value = isnan(found_devices) ? distinct_devices(&node) : found_devices,
                           .limit = question->expected_devices,
                           .reason = "the limit is --expect-devices"},
            &question->site);
    }
    question->format->print(&node);
    finish_output();
    const enum health verdict = node_verdict(&node);
    return verdict == HEALTH_FAIL      ? EXIT_FAILED
           : verdict == HEALTH_UNKNOWN ? EXIT_UNKNOWN
                                       : EXIT_DONE;
}

static void health_plan(int argc, char **argv) {
    const struct question question = question_of(argc, argv);
    const char *const *const values = question.arguments.values;
    if (question.arguments.operand_count == 0) {
        request("job", "health");
        request("device", values[DEVICE] ? values[DEVICE] : "all");
        request("expecting", values[EXPECT_DEVICES] ? "expected" : "any");
        request("out", values[OUT] ? as_path(values[OUT]) : NULL);
    }
}

/* The job leaves a subfolder and a log for each GPU that it tried, and the count of all. */
static int health_main(int argc, char **argv) {
    const struct question question = question_of(argc, argv);
    const char *const measured = command_measured();
    if (question.arguments.operand_count > 0) {
        return answer(&question, runs_in(question.arguments.operands[0]), NAN);
    }
    if (!measured) {
        quit(EXIT_USAGE, "name a run folder, or measure with: memfathom health");
    }
    struct names folders = folder_list(measured, ".log");
    for (size_t at = 0; at < folders.count; at++) {
        folders.names[at] = pool_printf("%s/%s", measured, folders.names[at]);
    }
    return answer(&question, folders,
                  strtod(file_read(pool_printf("%s/found", measured), NULL), NULL));
}

COMMAND(health, "is each GPU of this node healthy? pass, fail or unknown", .plan = health_plan,
        .run = health_main)
