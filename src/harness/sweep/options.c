#include "options.h"

#include <getopt.h>
#include <string.h>
#include <strings.h>

#include "../row/outcome.h"
#include "range.h"

const char *const profile_names[PROFILES] = {"quick", "default", "full", "check"};

/* A parameter's code is OPTION_PARAMETER plus its index. All lie above any character. */
enum option_code {
    OPTION_PARAMETER = 256,
    OPTION_VARIANT = OPTION_PARAMETER + MAX_PARAMETERS,
    OPTION_SEED,
    OPTION_REPS,
    OPTION_ENERGY,
    OPTION_REFINE,
    OPTION_DEVICE, /* from here on: not for a plan */
    OPTION_PLAN,
    OPTION_PROFILE,
    OPTION_SAMPLES,
    OPTION_CHECK,
    OPTION_DRY_RUN,
    OPTION_HELP,
    OPTION_VERSION,
};

static const struct option common_options[] = {
    {"variant", required_argument, NULL, OPTION_VARIANT},
    {"seed", required_argument, NULL, OPTION_SEED},
    {"reps", required_argument, NULL, OPTION_REPS},
    {"energy", no_argument, NULL, OPTION_ENERGY},
    {"refine", no_argument, NULL, OPTION_REFINE},
    {"device", required_argument, NULL, OPTION_DEVICE},
    {"plan", required_argument, NULL, OPTION_PLAN},
    {"profile", required_argument, NULL, OPTION_PROFILE},
    {"samples", required_argument, NULL, OPTION_SAMPLES},
    {"check", no_argument, NULL, OPTION_CHECK},
    {"dry-run", no_argument, NULL, OPTION_DRY_RUN},
    {"help", no_argument, NULL, OPTION_HELP},
    {"version", no_argument, NULL, OPTION_VERSION},
};

struct option_table {
    struct option_name names[MAX_PARAMETERS];
    struct option entries[MAX_PARAMETERS + COUNT_OF(common_options) + 1];
};

static bool is_offered(const struct benchmark *benchmark, enum words_origin origin, int code) {
    switch (code) {
    case OPTION_ENERGY:
        return own_column_named(benchmark->columns, ENERGY_COLUMN_NAME) < MAX_COLUMNS;
    case OPTION_REFINE:
        return benchmark->refine;
    default:
        return origin == FROM_COMMAND_LINE || code < OPTION_DEVICE;
    }
}

static void fill_table(const struct benchmark *benchmark, enum words_origin origin,
                       struct option_table *table) {
    int count = 0;
    for (; benchmark->parameters[count].name; count++) {
        table->names[count] = option_name(&benchmark->parameters[count]);
        table->entries[count] = (struct option){table->names[count].text, required_argument, NULL,
                                                OPTION_PARAMETER + count};
    }
    for (size_t index = 0; index < COUNT_OF(common_options); index++) {
        if (is_offered(benchmark, origin, common_options[index].val)) {
            table->entries[count++] = common_options[index];
        }
    }
    table->entries[count] = (struct option){0};
}

static bool refuse_word(const struct option_table *table, const char *word,
                        struct complaint *complaint) {
    complain(complaint, "'%.80s' is not an option here; allowed:", word);
    for (const struct option *entry = table->entries; entry->name; entry++) {
        complain_further(complaint, " --%s", entry->name);
    }
    return false;
}

static bool set_profile(const char *name, struct options *options, struct complaint *complaint) {
    for (enum profile profile = 0; profile < PROFILE_CHECK; profile++) {
        if (!strcasecmp(name, profile_names[profile])) {
            /* --check holds, wherever it stands. */
            options->profile = options->profile == PROFILE_CHECK ? PROFILE_CHECK : profile;
            return true;
        }
    }
    return complain(complaint, "--profile: '%.80s' is not one of quick, default, full", name);
}

/* A second list would silently take the place of the first. */
static bool set_list(const char **list, const char *name, struct complaint *complaint) {
    if (*list) {
        return complain(complaint, "--%s is given twice; give one list: a,b", name);
    }
    *list = optarg;
    return true;
}

static bool apply(const struct option *option, struct options *options,
                  struct complaint *complaint) {
    switch (option->val) {
    case OPTION_VARIANT:
        return set_list(&options->sweep.variants, option->name, complaint);
    case OPTION_SEED:
        options->sweep.seed = optarg;
        return true;
    case OPTION_REPS:
        options->sweep.reps = optarg;
        return true;
    case OPTION_ENERGY:
        options->sweep.energy = true;
        return true;
    case OPTION_REFINE:
        options->sweep.refine = true;
        return true;
    case OPTION_SAMPLES:
        options->samples_path = optarg;
        return true;
    case OPTION_DEVICE:
        options->device = optarg;
        return device_request_is_valid(optarg) ||
               complain(complaint, "--device: '%.80s' is not auto, host, an index or a UUID",
                        optarg);
    case OPTION_PLAN:
        options->plan_path = optarg;
        options->follows_plan = true;
        return true;
    case OPTION_PROFILE:
        options->follows_plan = true;
        return set_profile(optarg, options, complaint);
    case OPTION_CHECK:
        options->profile = PROFILE_CHECK;
        return true;
    case OPTION_DRY_RUN:
        options->dry_run = true;
        return true;
    case OPTION_HELP:
        options->help = true;
        return true;
    case OPTION_VERSION:
        options->version = true;
        return true;
    default:
        return set_list(&options->sweep.values[option->val - OPTION_PARAMETER], option->name,
                        complaint);
    }
}

static bool describes_sweep(const struct sweep_text *sweep) {
    bool described = sweep->variants;
    for (size_t index = 0; index < MAX_PARAMETERS; index++) {
        described = described || sweep->values[index];
    }
    return described;
}

bool options_parse(const struct benchmark *benchmark, int count, char **words,
                   enum words_origin origin, struct options *options, struct complaint *complaint) {
    struct option_table table;
    fill_table(benchmark, origin, &table);
    *options = (struct options){.device = "auto", .profile = PROFILE_DEFAULT};
    optind = 0; /* makes getopt forget the last line */
    for (;;) {
        const int word = optind ? optind : 1;
        int entry = 0;
        const int code = getopt_long(count, words, "+:h", table.entries, &entry);
        if (code == -1) {
            break;
        }
        if (code == ':') {
            return complain(complaint, "%.80s needs a value", words[word]);
        }
        if (code == 'h' && origin == FROM_COMMAND_LINE) {
            options->help = true;
        } else if (code < OPTION_PARAMETER) {
            return refuse_word(&table, words[word], complaint);
        } else if (!apply(&table.entries[entry], options, complaint)) {
            return false;
        }
    }
    options->follows_plan = options->follows_plan || !describes_sweep(&options->sweep);
    return optind >= count || refuse_word(&table, words[optind], complaint);
}
