/* A benchmark's command line, and the same words on a line of a plan. */
#pragma once

#include "base.h"
#include "benchmark.h"

enum profile { PROFILE_QUICK, PROFILE_DEFAULT, PROFILE_FULL, PROFILE_CHECK, PROFILES };
extern const char *const profile_names[PROFILES];

/* One sweep, as it was typed. NULL where an option was not given. */
struct sweep_text {
    const char *variants, *seed, *reps;
    const char *values[MAX_PARAMETERS];
    bool energy, refine;
};

struct options {
    struct sweep_text sweep;
    const char *device, *plan_path, *samples_path;
    enum profile profile;
    bool follows_plan; /* one was asked for, or no sweep was */
    bool dry_run, help, version;
};

/* words[0] is the program's name. A plan's line may only describe a sweep. */
enum words_origin { FROM_COMMAND_LINE, FROM_PLAN };
bool options_parse(const struct benchmark *benchmark, int count, char **words,
                   enum words_origin origin, struct options *options, struct complaint *complaint);

void options_print_help(const struct benchmark *benchmark);
