/* The tables that say what a benchmark's rows hold. The harness makes its options and its CSV from
 * them, and the report reads the rows by them. */
#pragma once

#include "device.h"
#include "row.h"

enum { MAX_PARAMETERS = 12 };

/* What every benchmark writes. */
#define COLUMNS_BEFORE_PARAMETERS "bench,device,variant"
#define READING_COLUMNS "latency_ns,latency_cycles,gops_per_s,gb_per_s,spread_pct"
#define COLUMNS_AFTER_PARAMETERS "status," READING_COLUMNS ",reps,clock_mhz,seed,checksum,note"

struct point;

/* Each of the three tables below ends with {0}. */
struct variant {
    const char *name;
    const char *help;
    bool on_host; /* every variant runs on a GPU; some run on the CPU too */
    /* The data comes from the host, whose machines differ far more than cards do. */
    bool crosses_bus;
    /* `compare` judges each level of memory by itself. A row's level is in its own column `level`,
     * or is this one, or else the one that holds its size: that in the column `sized_by`, or in the
     * first parameter that is a buffer's size. */
    const char *level, *sized_by;
    /* The level in which sound machines differ too much, or "all": shown there, and not judged. */
    const char *unjudged_in;
};

enum parameter_type {
    PARAMETER_SIZE,   /* bytes: 256M, 1.5G */
    PARAMETER_COUNT,  /* a whole number */
    PARAMETER_CHOICE, /* one of `choices`; the value is its index */
    PARAMETER_HEX32,
    PARAMETER_HEX64,
    PARAMETER_DIGEST,  /* 64 hex digits, in the value's `digest` */
    PARAMETER_DECIMAL, /* 0.8, 1.05 or a range of whole numbers, in the value's `decimal` */
    /* A name or a path: one literal value, in `text`. Where it names a file, `number` is a digest
     * of that, which the row shows as <name>_digest and which `compare` matches points by. */
    PARAMETER_TEXT,
};

struct parameter {
    const char *name; /* the column; the option has hyphens for its underscores */
    enum parameter_type type;
    const char *preset; /* as it would be typed; NULL leaves the value absent */
    const char *help;
    const char *host_preset;    /* where the CPU needs another one */
    const char *const *choices; /* ends with NULL */
    /* Outside these bounds a number is bad usage. A size is not 0 unless it `may_be_zero`, and
     * `most` may be left out for a size. */
    uint64_t least, most;
    bool power_of_two;
    /* What `max` means, given the variant and the parameters before this one. Left out, it is the
     * device's usable memory for a size, and `most` for a count. */
    uint64_t (*largest)(const struct point *point);
    bool may_be_zero;
    /* The size of a whole buffer, which the report reads and writes as "16 MiB". A name that ends
     * in `bytes` says as much. */
    bool is_buffer;
    /* A NUMA node, say: each machine has its own usual value, and `compare` matches those. */
    bool is_local;
    bool is_flag; /* a choice of one: the option takes no value, and sets it */
    bool is_name; /* a text that never names a file, and so has no digest */
    /* For a parameter that is newer than its benchmark: the value, as a row shows it, that the
     * rows without it had. `compare` matches the two. */
    const char *if_absent;
};

/* A result column of the benchmark's own, filled with row_set, or else by one of its two functions.
 * The report calls those too, where a file lacks the cell. */
struct column {
    const char *name;
    const char *help;
    double (*number)(const struct point *point, struct reading reading);
    const char *(*text)(const struct point *point);
    bool restates_rate; /* so the report always works it out again, and never contradicts an edit */
    bool names_work; /* rows that differ in it did other work, and `compare` never matches them */
};

/* For a benchmark that refines its sweeps. The harness fills it. */
#define REFINED_COLUMN_NAME "refined"
#define REFINED_COLUMN                                                                             \
    { REFINED_COLUMN_NAME, "yes in a row that --refine added; compare leaves it out" }

struct value {
    bool present; /* an absent value is an empty cell */
    uint64_t number;
    uint8_t digest[DIGEST_BYTES];
    double decimal;
    const char *text;
};

/* One row's question: a variant, and a value for each parameter, both by their table's index. */
struct point {
    const struct device *device;
    uint32_t variant;
    struct value values[MAX_PARAMETERS];
    uint32_t seed;
    uint32_t reps;
    bool check_only;     /* --check: one pass, whose timing is thrown away */
    bool wants_energy;   /* --energy */
    bool wants_refining; /* --refine */
    bool is_refined;     /* the benchmark added it, for that option */
};

/* What a benchmark's schema.h defines, under the name `schema`. The build links it into the report,
 * so its functions must call nothing outside their headers and the harness's base/. */
struct schema {
    const char *name;
    const struct variant *variants;
    const struct parameter *parameters;
    const struct column *columns; /* optional */
    /* Its points are places on the chip. Those differ between runs, so only their mean compares. */
    bool is_map;
};

/* In the report; the build calls it for each schema.h. */
void schema_register(const struct schema *schema);

static inline bool may_name_file(const struct parameter *parameter) {
    return parameter->type == PARAMETER_TEXT && !parameter->is_name;
}

static inline uint64_t value_of(const struct point *point, uint32_t parameter) {
    return point->values[parameter].number;
}
