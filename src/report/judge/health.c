/* memfathom health: what to measure, and the verdict on a node. src/driver/health.sh measures. */
#include "judge.h"

enum { DEVICE, EXPECT_DEVICES, REFERENCE, LIMITS, FORMAT, OUT, TIMEOUT };
enum { EXIT_UNKNOWN = 4, LEAST_PEERS = 3 };
/* A third of it counts as a hang, and a sound card may take seconds to start. */
enum { LEAST_SECONDS = 30, MOST_SECONDS = 86400 };

static const char usage[] =
    "memfathom health [RUN] [OPTION]...\n\n"
    "Is each GPU of this node healthy? Measures them, in a few seconds, or judges a recorded run "
    "or a folder of runs.\n\n"
    "Exit status: 0 pass; 1 fail; 4 unknown; 2 bad usage or input; 3 no usable device.";

static const struct option_kind options[] = {
    {"device", "all|host|INDEX|UUID", "all by default; or a list, such as 0,2"},
    {"expect-devices", "N", "fail if the node has fewer GPUs"},
    {"reference", "RUN", "a sound card's run, or a folder of such, in place of those that ship"},
    {"limits", "FILE", "your own limits: a CSV file with the columns check,limit"},
    {"format", "text|json|prometheus", "text by default", REPEAT_REPLACES},
    {"out", "FOLDER", "keep what was measured there"},
    {"timeout", "SECONDS", "give the verdict by then (45); silence for a third of it is a hang"},
    {0}};

struct question {
    struct arguments arguments;
    struct standard standard;
    double expected_devices; /* NAN if it was not said */
};

/* Set once a `fail` is known. Our own trouble, such as a lack of memory, must not drain a node. */
static bool has_failed;

static void keep_status_of_failure_apart(int status, void *context UNUSED) {
    if (status == EXIT_FAILED && !has_failed) {
        _exit(EXIT_UNKNOWN);
    }
}

/* One GPU with no readable run must not hide the verdicts of the others. */
static struct records records_in(const char *folder, const char *only_model, bool may_be_empty) {
    struct records all = {0};
    records_read(&all, folder, only_model);
    if (!all.records->is_readable && !strcmp(all.records->folder, as_path(folder))) {
        REFUSE_IF(!may_be_empty, "%s", all.records->problem);
        all.count = 0;
    }
    return all;
}

static struct question question_of(int argc, char **argv) {
    on_exit(keep_status_of_failure_apart, NULL);
    catalogue.keeps_models_apart = true;
    catalogue_add_headlines();
    const struct arguments arguments = arguments_parse(argc, argv, usage, options);
    const char *const *const values = arguments.values;
    REFUSE_IF(arguments.operand_count > (values[DEVICE] || values[OUT] ? 0U : 1U),
              "health takes one run folder, or else --device and --out to measure");
    if (values[REFERENCE]) { /* it must open, before anything is measured; no row is kept yet */
        records_in(values[REFERENCE], "no model", false);
    }
    return (struct question){
        arguments,
        {NULL, CARD_MARGIN_PCT, .needs_headlines = true, .site = site_read(values[LIMITS])},
        option_count("expect-devices", values[EXPECT_DEVICES], 1, UINT32_MAX)};
}

static void health_plan(int argc, char **argv) {
    const struct question question = question_of(argc, argv);
    const char *const *const values = question.arguments.values;
    const double seconds = option_count("timeout", values[TIMEOUT], LEAST_SECONDS, MOST_SECONDS);
    if (question.arguments.operand_count == 0) {
        request("job", "health");
        request("device", values[DEVICE] ? values[DEVICE] : "all");
        request("out", values[OUT] ? as_path(values[OUT]) : NULL);
        request("timeout", as_cell(seconds));
    }
}

/* All but the headline checks are listed only where they complain, and one says it for its whole
 * benchmark. The others come first. */
static struct checks listed(struct checks all) {
    struct checks shown = {all.checks};
    foreach (one, all.checks, all.count) {
        const bool is_extra = one->group && !one->group->is_headline;
        bool is_news = !is_extra || one->verdict > PASS;
        foreach (other, shown.checks, is_extra ? shown.count : 0) {
            is_news &= other->verdict < one->verdict ||
                       strncmp(other->name, one->name, strcspn(one->name, ".") + 1) != 0;
        }
        shown.checks[shown.count] = *one;
        shown.count += is_news;
    }
    return shown;
}

static struct checks judged(const struct record *record, const struct question *question) {
    const char *const asked = question->arguments.values[REFERENCE];
    REFUSE_IF(asked && !record->baselines.references && !record->problem,
              "--reference: %s holds no whole, undisturbed run of %s without faults", asked,
              record->model);
    struct standard standard = question->standard;
    standard.peer = record->baselines.references ? NULL : record->baselines.median;
    return listed(judge(record, &standard));
}

/* nvidia-smi counts cards in the order of their PCI addresses, which an older run has. Two runs of
 * one card get two labels. */
static const char *label_of(struct records all, const struct record *own) {
    size_t rank = 0, repeats = 0;
    foreach (other, all.records, all.count) {
        const int order = strcasecmp(other->pci, own->pci);
        rank +=
            !strcmp(other->hostname, own->hostname) && (order < 0 || (order == 0 && other < own));
        repeats += other < own && *own->uuid && !strcmp(other->uuid, own->uuid);
    }
    return isnan(own->index) ? pool_printf("%zu", rank)
                             : pool_printf(repeats ? "%.0f.%zu" : "%.0f", own->index, repeats);
}

static const char *parent_of(const struct record *run) {
    return pool_copy(run->folder, (size_t)(basename(run->folder) - run->folder));
}

/* Of recorded runs, a node's are in one folder, and the node with fewest cards counts. */
static double fewest_devices(struct records all) {
    double fewest = NAN, count = 0;
    const char *uuids = "";
    foreach (run, all.records, all.count) {
        count += *run->model && !(*run->uuid && is_listed(uuids, run->uuid));
        uuids = joined(uuids, " ", run->uuid);
        if (run + 1 == all.records + all.count || strcmp(parent_of(run), parent_of(run + 1)) != 0) {
            fewest = fmin(fewest, count);
            count = 0;
            uuids = "";
        }
    }
    return fewest;
}

/* `survey` is what the driver learnt of the node before it turned to each GPU, if it has `meta`. */
static struct record *judge_node(const struct run *survey, struct records all, double expected) {
    struct record *const node = POOL_NEW(struct record, 1);
    *node = empty_record;
    if (survey->meta) {
        errors_read(node, survey);
    }
    const double found = survey->meta ? run_number(survey, "found") : fewest_devices(all);
    if (!isnan(expected)) {
        const enum verdict verdict = isnan(found) ? UNKNOWN : found < expected ? FAIL : PASS;
        const char *const reason =
            isnan(found) ? "the node's GPUs could not be counted" : "the limit is --expect-devices";
        states_add(node,
                   (struct check){"devices", "GPUs", verdict, found, expected, .reason = reason});
    }
    if (all.count == 0 && worst_verdict(node->states) == PASS) {
        states_add(node, bare_check("run.unfinished", UNKNOWN,
                                    "no GPU was examined; is there room in TMPDIR, or in --out?"));
    }
    return node;
}

/* The reason is that of the first part with the worst verdict. */
static void add_part(struct node *node, const struct record *record, const char *label,
                     struct checks checks) {
    *POOL_APPEND(node->parts, node->count) = (struct node_part){record, label, checks};
    const struct check *const worst = main_complaint(checks);
    if (worst && worst->verdict > node->verdict) {
        node->verdict = worst->verdict;
        node->reason = joined(check_text(worst), ", on ",
                              *record->uuid || isnan(record->index) ? record->uuid
                                                                    : joined("GPU", " ", label));
    }
}

static int health_main(int argc, char **argv) {
    struct question question = question_of(argc, argv);
    const struct arguments *const arguments = &question.arguments;
    const char *error = NULL,
               *folder = arguments->operand_count ? *arguments->operands : command_measured();
    REFUSE_IF(!folder, "name a run folder, or measure with: memfathom health");
    const struct run survey = {
        .meta = *folder ? table_try_read(pool_printf("%s/node.csv", folder), "key", &error) : NULL};
    question.standard.is_host_shared = survey.meta && *run_text(&survey, "host_shared");
    const struct records all = records_in(folder, NULL, survey.meta || command_measured());
    const struct record *const whole = judge_node(&survey, all, question.expected_devices);
    find_baselines(all, arguments->values[REFERENCE], LEAST_PEERS);
    struct node node = {.devices = all.count, PASS, ""};
    bool is_absent = all.count > 0 || whole->is_absent;
    foreach (record, all.records, all.count) {
        is_absent &= record->is_absent;
        add_part(&node, record, label_of(all, record), judged(record, &question));
    }
    add_part(&node, whole, "node", whole->states);
    node.count -= whole->states.count == 0;
    has_failed = node.verdict == FAIL;
    node_print(&node, arguments->values[FORMAT]);
    finish_output();
    if (node.verdict == UNKNOWN && is_absent) {
        quit(EXIT_NO_DEVICE, "%s", node.reason);
    }
    return has_failed ? EXIT_FAILED : node.verdict == PASS ? EXIT_DONE : EXIT_UNKNOWN;
}

COMMAND(health, "is each GPU of this node healthy? pass, fail or unknown", .plan = health_plan,
        .run = health_main)
