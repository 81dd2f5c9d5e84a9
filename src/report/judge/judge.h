/* The one judge. A run and a standard go in, and a list of checks comes out. `health`, `compare`
 * and "Is it normal?" differ only in the standard and in what they print. docs/health.md has the
 * rules. */
#pragma once

#include "report/section.h"

/* Sound cards of one model differ by up to a tenth, with their memory and the SMs that were left
 * enabled. What passes through the host differs by a third, and by a fifth on one machine. */
enum { CARD_MARGIN_PCT = 15, HOST_MARGIN_PCT = 50 };
/* From here on each size is judged by itself: few points reach so far, and a median hides them. */
#define LARGE_BYTES (4.0 * GIB)

/* level.c: what serves a row. That follows from the sizes that the device states, and from no
 * timing, so a slow level cannot move its own borders. */

enum memory_level {
    IN_ANY, /* the benchmark has no sizes */
    IN_SHARED,
    IN_CONSTANT,
    IN_L1,
    BETWEEN_L1_AND_L2,
    IN_L2,
    IN_UPPER_L2,
    IN_L3,
    BETWEEN_CACHE_AND_DRAM,
    IN_DRAM,
    IN_SMALL_PINNED, /* a small copy is mostly the cost of the call, and hides the link's rate */
    IN_PINNED,
    IN_SMALL_PAGEABLE,
    IN_PAGEABLE,
    MEMORY_LEVELS
};

/* For the column `level`, for a check's name, and to follow a speed. */
extern const struct level_words { const char *name, *key, *phrase; } level_words[MEMORY_LEVELS];

static inline bool is_border(enum memory_level level) {
    return level == BETWEEN_L1_AND_L2 || level == IN_UPPER_L2 || level == BETWEEN_CACHE_AND_DRAM;
}
static inline bool is_on_card(enum memory_level level) { return level <= IN_DRAM; }
static inline double margin_pct_in(enum memory_level level) {
    return is_on_card(level) ? CARD_MARGIN_PCT : HOST_MARGIN_PCT;
}

struct place {
    enum memory_level level;
    double bytes; /* NAN if the row has no size */
    bool is_judged;
};
struct place place_of(const struct run *run, const struct table *table, size_t row);

/* catalogue.c: the points of all the runs that were read, and the groups in which they are judged.
 * It lies outside the pool, as records do, so that each run can be loaded, read and released. */

enum metric { METRIC_GOPS, METRIC_GB, METRIC_NS, METRIC_CYCLES, METRICS };

/* What the headline checks measure. Every profile has these, and `health` always lists them. */
struct quantity {
    const char *benchmark, *filter, *unit;
    enum metric metric;
    double floor_pct; /* the limit where there is no reference */
    const char *floor_of;
    bool on_host;
};
enum { STREAMS, READS, LOADS, COPIES, QUANTITIES };
extern const struct quantity quantities[QUANTITIES];
/* NULL for a benchmark with no headline check. */
const struct quantity *quantity_of(const char *benchmark);

struct matched_point {
    const char *parameters; /* for people: "bytes 1 GiB, item 64" */
    enum metric metric;     /* METRICS until some run has measured it */
    struct place place;
};

/* The points of one variant in one level, or at one large size. */
struct group {
    const char *benchmark, *variant;
    const char *name;                /* of its check: bandwidth.read.dram, bandwidth.read.16GiB */
    size_t variant_index;            /* among those of all benchmarks */
    struct place place;              /* `bytes` is NAN for a level */
    const struct quantity *quantity; /* NULL unless its variant has a headline check there */
    bool is_headline, is_in_quick;
    size_t *points;
    size_t point_count;
};

extern struct catalogue {
    /* Set it first where a run only meets runs of its own model: one size may lie in one card's L2,
     * and in another's DRAM. */
    bool keeps_models_apart;
    struct matched_point *points;
    struct group *groups;
    size_t point_count, variant_count, group_count;
} catalogue;

static inline const char *variant_title(const struct group *group) {
    return joined(group->benchmark, " ", group->variant);
}
/* So that they are there, and first, whatever the runs hold. */
void catalogue_add_headlines(void);
#define NO_POINT SIZE_MAX
/* The point of each row, which is added if it is new; NO_POINT if no other run could have it. */
const size_t *catalogue_match(const struct run *run, const char *model,
                              const struct run_benchmark *benchmark);

const char *kept(const char *text);
void *kept_grow(void *array, size_t count, size_t item_bytes);
#define KEPT_APPEND(array, count)                                                                  \
    ((array) = kept_grow(array, count, sizeof *(array)), &(array)[(count)++])

/* Checks. A speed is a ratio: of rates, or of latencies the other way up. So below 1 is worse. */

/* Each outranks the one before. */
enum verdict { SKIPPED, PASS, UNKNOWN, FAIL };
extern const char *const verdict_names[];

/* How a group compares, whatever its limit. From SLOWER on, each is worse than the last. */
enum change { NEITHER, UNMATCHED, NOISY, SAME, FASTER, SLOWER, MISSING, FAILED, CHANGES };
extern const char *const change_names[];

struct outcome {
    enum change change;
    double speed, spread_pct; /* the medians over the points in common; NAN for none */
    double dip;               /* the slowest point without a check of its own, beside the median */
    double value, noise_pct;  /* of the run alone: its median, and its spread if most is noisy */
    enum metric metric;
    uint32_t points, ok_points, measured, skipped;
    uint32_t counts[CHANGES]; /* of points; those that are MISSING were due */
};

struct check {
    const char *name, *unit;
    enum verdict verdict;
    double value, limit; /* NAN where there is none */
    bool is_ceiling;     /* the value must not be above the limit; else not below */
    const char *reason;  /* where the limit came from, or why there is no verdict */
    /* The rest is of a speed. */
    const struct group *group;
    struct outcome outcome;
    bool by_reference; /* and not against the peer */
};

struct checks {
    struct check *checks;
    size_t count;
};

static inline struct check bare_check(const char *name, enum verdict verdict, const char *reason) {
    return (struct check){name, "", verdict, NAN, NAN, .reason = reason};
}
/* Below 1, the value is beyond its limit. */
static inline double headroom_of(const struct check *check) {
    return check->is_ceiling ? check->limit / check->value : check->value / check->limit;
}

/* record.c: a run, reduced to one number for each point, so that a thousand fit in memory. */

/* Of rows that repeat a point, the last in this order stands. */
enum state { STATE_ABSENT, STATE_SKIPPED, STATE_NOISY, STATE_OK, STATE_FAILED };
extern const char *const metric_columns[METRICS];

struct result {
    float value, spread_pct;
    enum state state;
};

static inline bool is_measured(struct result result) {
    return result.state == STATE_OK || result.state == STATE_NOISY;
}

struct record {
    const char *folder, *problem; /* why it has no rows; NULL if it has */
    const char *model, *hostname;
    const char *uuid, *pci;        /* texts are "" where the run is silent, and numbers NAN */
    const char *profile, *version; /* with a plan of the user's, the first is its text */
    const char *benchmarks, *crashed, *shortened; /* lists */
    const char *shared;                           /* as in struct condition */
    bool is_readable, is_host, is_renamed, has_own_plan, is_absent;
    double index, memory_bytes, peak_gb_per_s, generation, lanes, most_lanes;
    struct checks states;
    struct result *results; /* by point; those past the count are absent */
    size_t result_count;
    /* Only a baseline that is made of several runs has a typical one, and a margin in place of each
     * point's spread. */
    const struct record *typical;
    /* Each may be NULL. The second is for a headline check that a site's own references lack. */
    struct baselines {
        const struct record *references, *shipped, *median;
    } baselines;
};

extern const struct record empty_record;
struct record record_of(const struct run *run);
/* Where `only_model` is not NULL, a run of another is not read. */
struct record record_read(const char *folder, const char *only_model);
static inline struct result result_of(const struct record *record, size_t point) {
    return record && point < record->result_count ? record->results[point] : (struct result){0};
}
static inline bool profile_has_headline(const struct record *record, const struct group *group) {
    return group->is_headline && (group->is_in_quick || strcasecmp(record->profile, "quick") != 0);
}

/* states.c: the checks that are no timing. */
void states_add(struct record *record, struct check check);
void states_read(struct record *record, const struct run *run);
/* Those of the drivers' answers, which a node has too. */
void errors_read(struct record *record, const struct run *run);
bool state_takes_limit(const char *name);
#define LANES_CHECK "pcie.lanes"

/* baseline.c: finding runs, and making one baseline of several. */

struct records {
    struct record *records;
    size_t count;
};
/* Adds the folder's run, or else every run below it, as --device all and a cluster job leave them.
 * A folder that should hold one is added, whether or not it does. */
void records_read(struct records *all, const char *folder, const char *only_model);
/* Sets each record's, from the runs of its own model: the sound ones in `folder`, or those that
 * ship for NULL; and the undisturbed ones of `all`, unless they are fewer than `least_peers`. */
void find_baselines(struct records all, const char *folder, size_t least_peers);

/* limits.c: a site's own limits. Each is a check with only a name, a limit, and as its reason the
 * file and the line. */

/* A fault ends the program. NULL gives no limits. */
struct checks site_read(const char *path);
/* NULL if there is none. */
struct check *check_named(struct checks checks, const char *name);
/* The check with the site's limit in place of the usual one. Its verdict is left as it is. */
struct check with_site_limit(struct check check, const struct check *site);

/* judge.c */

struct standard {
    const struct record *peer; /* the first run, or the median; may be NULL */
    double tolerance_pct;      /* behind the peer; NAN allows what the runs' spread does */
    bool is_peer_alone;        /* neither the references' speeds nor floors count */
    bool needs_headlines;
    bool is_host_shared; /* some card of the node is at work, and may use the same buses */
    struct checks site;
};

/* Those of speeds, by group, and then those of the state. Fixed floors stand in where the record's
 * references are silent. */
struct checks judge(const struct record *record, const struct standard *standard);
enum verdict worst_verdict(struct checks checks);
/* The check that says best why the verdict is no pass; NULL if it is one. */
const struct check *main_complaint(struct checks checks);

/* outcome.c: one run beside one baseline. */

struct difference {
    struct result baseline, own;
    double speed, spread_pct;
    enum change change;
};
/* With a `group`, another of its points may stand in for the baseline's. */
struct difference difference_at(const struct record *record, const struct record *baseline,
                                size_t point, const struct group *group);
struct outcome outcome_of(const struct record *record, const struct record *baseline,
                          const struct group *group);
/* Two runs of one card differ by up to this much, however steady each one's repeats are. */
enum { LEAST_CHANGE_PCT = 2 };

/* One check for each variant of the catalogue: its worst, with the points of all its levels. One
 * that neither side has is NEITHER. They have no reason, and so outlive the checks. */
void worst_by_variant(struct checks checks, struct check *by_variant);
/* The same, worst first. */
struct checks worst_variants(struct checks checks);
/* Greater is worse. */
double badness_of(const struct check *check);
/* "20.0% slower in DRAM" */
const char *outcome_text(const struct check *check);
/* "bandwidth/read 20.0% slower in DRAM"; for a state, as the next. */
const char *complaint_text(const struct check *check);
/* "pcie.lanes is 4 lanes, below 16", or "slowdown: ..." */
const char *check_text(const struct check *check);

/* `memfathom health`: health.c judges a node, and formats.c prints it. */

struct node_part {
    const struct record *record;
    const char *label; /* nvidia-smi's index */
    struct checks checks;
};

/* After the devices comes the node itself, which counts as a part only if it has checks. */
struct node {
    struct node_part *parts;
    size_t count, devices;
    enum verdict verdict;
    const char *reason;
};
void node_print(const struct node *node, const char *format);

/* `memfathom compare`: compare.c judges the runs, and compare_*.c show them. */

struct standing {
    const struct record *record, *peer;
    const char *label; /* its folder, less what all the folders share */
    size_t position;   /* among the runs, from 1 */
    enum verdict verdict;
    bool has_bad_state;
    struct check *by_variant; /* NULL for the first run as baseline, or no result */
    double badness;
    const char *complaints;
};

/* More runs than this do not fit side by side, in a table or a figure. */
enum { MOST_SHOWN = 5 };

struct comparison {
    struct standing *standings;
    size_t count;
    double tolerance_pct; /* NAN for none */
    bool against_median;
    bool is_fleet;             /* too many runs for a column each, or set against their median */
    bool is_unlike;            /* side by side, and not all of one model */
    struct standing *outliers; /* all that do not pass, worst first */
    size_t outlier_count;
    struct standing shown[MOST_SHOWN]; /* of a fleet: a sound one, then the worst */
    size_t shown_count;
};

/* Prints the summary, and writes the page with its figures and tables. */
void comparison_show(const struct comparison *comparison, const char *folder);
/* The folder for --out, or a new one for NULL. It refuses one in which anything would be lost. */
const char *comparison_folder(const char *asked);
void comparison_write_tables(const struct comparison *comparison, const char *folder);
