/* Store it or compute it? The user's function is compiled at run time, into a kernel that has the
 * traffic of theirs. Every thread sums the bits of its entries: computed, or read from a table that
 * the same function has filled. The CPU replays a sample of the threads.
 *
 * Read schema.h (what a row holds) and this file, then step.h (the indices) and run-time/ (the
 * kernels). lookup.h declares the rest: finding, compiling and running the user's code. */
#include "lookup.h"

/* Rates differ by a factor of thousands, so a repeat has a length, and not a count of look-ups. */
static const double repeat_seconds[] = {[TARGET_GPU] = 0.5e-3, [TARGET_HOST] = 3e-3};

/* `max`: the function's ENTRIES, or a table in DRAM, but no more than the variant can hold. */
uint64_t largest_entries(const struct point *point) {
    struct function *function = function_of(point);
    program_of_filling(function, point->device);
    const uint64_t entry_bytes = larger(function->entry_bytes, 1);
    const uint64_t entries = function->facts.entries > 0 || function->entry_bytes == 0
                                 ? own_entries(function)
                                 : dram_bytes(point->device) / entry_bytes;
    return smaller(entries, table_capacity(point->variant, entry_bytes, point->device));
}

/* What the options leave out, the function's file may say. A user's file is always compiled here,
 * so that a fault in it is reported before a GPU is opened. */
static void settle(struct point *point) {
    struct value *const values = point->values;
    struct function *function = function_of(point);
    if (function->folder || values[FILL_MS].present || !values[ENTRIES].present ||
        !values[PATTERN].present || !values[STREAM].present || !values[WRITTEN].present) {
        program_of_filling(function, point->device);
    }
    const struct value own[] = {
        [ENTRIES] = {true, own_entries(function)},
        [PATTERN] = {true, function->pattern},
        [STREAM] = {true, .decimal = fmax(function->facts.stream, 0)},
        [WRITTEN] = {true, .decimal = fmax(function->facts.written, 0)},
        [LOOKUPS] = {true, (uint64_t)fmax(function->facts.lookups, 0)},
    };
    for (uint32_t at = ENTRIES; at <= LOOKUPS; at++) {
        values[at] = values[at].present ? values[at] : own[at];
    }
    values[FUNCTION].number ^= function->headers_digest; /* the harness digests the file alone */
    values[LOOKUPS].present = value_of(point, LOOKUPS) > 0;
    values[FILL_MS].present &=
        needs_table(point) && value_of(point, ENTRIES) > own_entries(function);
    function->most_entries = larger(function->most_entries, value_of(point, ENTRIES));
    program_expect(point);
}

static bool first_launch_is_right(struct trial *trial) {
    trial_size(trial, FIRST_TILES, FIRST_TILES);
    trial_launch(trial, 1);
    return sums_are_right(trial);
}

/* A compiler drops all the work of a constant function, which would then seem very fast. */
static void require_variety(const struct trial *trial) {
    struct function *function = trial->function;
    const uint32_t entries = (uint32_t)function->most_entries;
    if (function->folder && !function->is_varied && trial->point->variant != NONE && entries > 1) {
        ROW_SKIP_IF(!entries_differ(trial, entries),
                    IS_CONSTANT_NOTE " below %u; does it read a variable that nothing sets?",
                    entries);
        function->is_varied = true;
    }
}

static const char wrong_sum[] =
    "a thread's sum differs from the CPU's replay; the function must give the same "
    "bits, padding included, whenever it is given the same index";

static uint64_t checksum_of(const struct trial *trial) {
    struct lookup_sums sums[LOOKUP_WATCHED];
    trial->space->copy(sums, trial->job.sums, sizeof sums);
    uint64_t checksum = 0;
    for (size_t thread = 0; thread < COUNT_OF(sums); thread++) {
        checksum = checksum_add(checksum, sums[thread].entries);
    }
    return checksum;
}

/* Each of these two returns the launches in a repeat. A long one has as many tiles for each warp as
 * take a repeat's time, and as the buffers allow. */
static uint32_t size_long_launch(struct trial *trial) {
    enum { GROWTH = 8, MOST_ROUNDS = 1 << 16 };
    const double wanted = repeat_seconds[trial->point->device->target];
    const uint64_t most = trial_most_tiles(trial), warps = smaller(trial->resident_warps, most);
    const double most_rounds = fmin(floor((double)most / (double)warps), MOST_ROUNDS);
    if (trial->point->check_only) {
        trial_size(trial, smaller(2 * warps + 1, most), warps);
        return 1;
    }
    double rounds = 1;
    for (bool is_long = false; !is_long;) {
        trial_size(trial, warps * (uint64_t)rounds, warps);
        const double seconds = trial_launch(trial, 1);
        is_long = seconds > wanted / GROWTH || rounds == most_rounds;
        rounds = fmin(ceil(rounds * (is_long ? wanted / seconds : GROWTH)), most_rounds);
    }
    trial_size(trial, warps * (uint64_t)rounds, warps);
    return 1;
}

static uint32_t size_short_launch(struct trial *trial) {
    enum { MOST_LAUNCHES = 64 };
    const uint64_t tiles = divide_up(value_of(trial->point, LOOKUPS), lookups_in_tile(trial));
    trial_size(trial, tiles, trial->resident_warps);
    if (!trial->is_on_gpu) {
        return 1;
    }
    const double launches = 2 * repeat_seconds[TARGET_GPU] / trial_launch(trial, 1);
    return (uint32_t)fmin(fmax(launches, 2), trial->point->check_only ? 2 : MOST_LAUNCHES);
}

/* Blocks that stay copy a table once. But blocks that come and go keep their writes closer
 * together, which DRAM rewards, and leave a shorter tail. A real kernel takes the faster, and so
 * does this. */
static void choose_grid(struct trial *trial, uint32_t launches) {
    const uint32_t tiles = trial->job.tiles;
    if (!trial->is_on_gpu || tiles <= trial->resident_warps ||
        (!trial->job.written_rows && launches == 1)) {
        return;
    }
    const double staying = trial_launch(trial, launches);
    trial_size(trial, tiles, smaller(tiles, UINT32_MAX / 2 / LOOKUP_LANES));
    if (trial_launch(trial, launches) > staying) {
        trial_size(trial, tiles, trial->resident_warps);
    }
}

/* By the stated sizes of the caches. Not all of either serves a table: each side of a split L2, for
 * one, holds its own copy. */
static const char *level_of(double bytes, const struct device *device) {
    const double l1 = (double)device->shared_bytes_per_processor, l2 = (double)device->l2_bytes;
    if (bytes >= 4 * l2) {
        return "DRAM";
    }
    if (bytes >= 4 * l1 && bytes <= l2 / 2) {
        return "L2";
    }
    return bytes <= l1 * 3 / 4 ? "L1" : "mixed";
}

static void describe(const struct trial *trial) {
    const struct point *point = trial->point;
    const struct lookup_facts facts = trial->function->facts;
    const struct lookup_shape shape = trial->shape;
    row_set(ENTRY_BYTES, facts.entry_bytes);
    row_set(OWN_ENTRIES, facts.entries > 0 ? facts.entries : NAN);
    row_set(INPUT_BYTES, facts.input_words > 0 ? facts.input_words * sizeof(uint32_t) : NAN);
    row_set(REGISTERS, trial->is_on_gpu ? (double)trial->kernel.registers : NAN);
    if (shape.fields || (shape.pattern == LOOKUP_LINEAR && lookup_has_traffic(shape))) {
        const char *const fields = shape.pattern == LOOKUP_DEPENDENT ? "messages" : "fields";
        row_set_text(INDICES, shape.fields ? fields : "in step");
    }
    if (point->variant == COMPUTE && trial->filling->code.hides_table) {
        row_set_text(HIDES_TABLE, "yes");
        row_note("the compiled function reads a table of its own");
    }
    if (point->variant == COMPUTE && trial->function->must_not_fuse) {
        row_note("compiled without fused multiply-adds, which gave two results for one index");
    }
    if (trial->kernel.shared_bytes) {
        row_set_text(LEVEL, "shared");
    } else if (trial->is_on_gpu && (point->variant == GLOBAL || point->variant == TEXTURE)) {
        row_set_text(LEVEL,
                     level_of((double)value_of(point, ENTRIES) * facts.entry_bytes, point->device));
    }
}

static void measure(const struct point *point) {
    guard_output();
    struct trial trial = trial_of(point);
    require_variety(&trial);
    bool is_right = first_launch_is_right(&trial);
    /* A compiler may fuse a multiply and an add in one copy of a function, and not in another. */
    if (!is_right && point->variant == COMPUTE && trial.is_on_gpu) {
        trial.function->must_not_fuse = true;
        trial = trial_of(point);
        is_right = first_launch_is_right(&trial);
    }
    ROW_CHECK(is_right, "%s", wrong_sum);
    const uint64_t checksum = checksum_of(&trial);
    const bool is_short = point->values[LOOKUPS].present;
    const uint32_t launches = is_short ? size_short_launch(&trial) : size_long_launch(&trial);
    choose_grid(&trial, launches);
    const double lookups =
        (double)(is_short ? value_of(point, LOOKUPS) : trial.job.tiles * lookups_in_tile(&trial));
    const double bytes = lookups * (point->values[STREAM].decimal + point->values[WRITTEN].decimal);
    while (row_wants_repeat()) {
        const double seconds = trial_launch(&trial, launches);
        ROW_CHECK(sums_are_right(&trial), "%s", wrong_sum);
        row_record((struct sample){seconds, lookups, bytes, is_short ? 1e9 * seconds : 0,
                                   .checksum = checksum});
    }
    describe(&trial);
    energy_measure(ENERGY_NJ, trial_queue, &trial, lookups);
}

/* memfathom-lookup --facts FUNCTION DEVICE: what `decide` plans with. It opens no device. */
static int tell_facts(const char *name, const char *request) {
    REFUSE_IF(!device_request_is_valid(request),
              "--device: '%.80s' is not auto, host, an index or a UUID", request);
    struct device device;
    device_assume(device_target(request), &device);
    struct function *function = function_named(name);
    const struct compiled code = program_of_filling(function, &device)->code;
    if (code.result == NO_COMPILER) {
        quit(EXIT_NO_DEVICE, "nothing can be measured: %s", code.log);
    }
    const struct lookup_facts facts = function->facts;
    printf("%" PRIu64 " %" PRIu64 " %.15g %.15g %.15g %s\n",
           checksum_add_bytes(code.digest, function->text, strlen(function->text)),
           own_entries(function), facts.stream, facts.written, facts.lookups,
           *facts.pattern ? pattern_names[function->pattern] : "");
    return EXIT_DONE;
}

int main(int argc, char **argv) {
    if (argc == 4 && !strcmp(argv[1], "--facts")) {
        return tell_facts(argv[2], argv[3]);
    }
    const struct benchmark lookup = {
        .name = schema.name,
        .question = "Is it faster to compute a function, or to look it up in a table, and where?",
        .variants = variants,
        .parameters = parameters,
        .columns = columns,
        .settle = settle,
        .measure_gpu = measure,
        .measure_host = measure,
    };
    return benchmark_main(&lookup, argc, argv);
}
