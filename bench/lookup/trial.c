/* A point's buffers, table and launches, on a GPU or on the CPU's threads. */
#include "lookup.h"

/* With many lanes each has few look-ups, so the check replays one quickly. */
enum { HOST_WARPS_PER_THREAD = 32 };
#define ROW_BYTES (LOOKUP_ROW_WORDS * sizeof(uint32_t))

static uint32_t common_divisor(uint32_t a, uint32_t b) { return b ? common_divisor(b, a % b) : a; }

struct lookup_indices indices_for(uint32_t entries) {
    const double skew = 1.05, golden_fraction = 0.6180339887498949;
    struct lookup_indices how = {
        .entries = entries,
        .mask = entries - 1,
        .groups = (uint32_t)larger(entries / LOOKUP_LANES, 1),
        .lane_mask = (uint32_t)power_of_two_within(smaller(entries, LOOKUP_LANES)) - 1,
        .zipf_step = (float)ldexp(pow(entries + 1.0, 1 - skew) - 1, -32),
        .scatter = (uint32_t)(entries * golden_fraction),
    };
    how.group_step = (uint32_t)((UINT64_C(1) << 32) / how.groups);
    /* Only a factor that shares no divisor with the count reaches every entry. */
    while (common_divisor(how.scatter, entries) != 1) {
        how.scatter++;
    }
    how.scatter_fraction = (uint32_t)(((uint64_t)how.scatter << 32) / larger(entries, 1));
    return how;
}

void trial_fill(const struct trial *trial, struct lookup_filling filling) {
    if (!trial->is_on_gpu) {
        guard_on_host(trial->function, trial->filling->code.work, &filling, filling.count, false);
        return;
    }
    const uint32_t blocks = (uint32_t)divide_up(filling.count, trial->fill_kernel.block_threads);
    guard_begin(trial->function);
    module_launch(trial->fill_kernel, blocks, &filling, NULL);
    gpu_wait();
    guard_end();
}

/* A table is filled in parts, which grow until one takes 20 ms. No launch then nears a watchdog's
 * limit, and the time of a part foretells that of the rest. */
static void fill_table(const struct trial *trial, char *table, uint64_t entry_bytes) {
    enum { FIRST_PART_ENTRIES = 1024, PART_GROWTH = 8, PART_MS = 20 };
    const struct point *point = trial->point;
    const uint64_t entries = value_of(point, ENTRIES);
    for (uint64_t first = 0, part = FIRST_PART_ENTRIES; first < entries;) {
        const uint64_t count = smaller(part, entries - first);
        const double start = host_now_seconds();
        trial_fill(trial, (struct lookup_filling){table + first * entry_bytes, trial->job.inputs,
                                                  NULL, (uint32_t)first, (uint32_t)count});
        const double ms = 1e3 * (host_now_seconds() - start);
        first += count;
        const double left_ms = ms / (double)count * (double)(entries - first);
        if (ms < PART_MS) {
            part *= PART_GROWTH;
        } else if (point->values[FILL_MS].present && left_ms > (double)value_of(point, FILL_MS)) {
            row_skip("needs about %.0f ms more to fill its table, and --fill-ms is %" PRIu64,
                     left_ms, value_of(point, FILL_MS));
        }
    }
}

/* The CPU cannot ask a GPU for dependent entries one by one, so it gets a copy of them all. */
static void provide_table(struct trial *trial) {
    const struct point *point = trial->point;
    const uint64_t entry_bytes = trial->function->entry_bytes;
    const uint64_t bytes = value_of(point, ENTRIES) * entry_bytes;
    const uint64_t key = checksum_add((uintptr_t)trial->filling, point->seed);
    bool fresh = false;
    /* A block copies 16 bytes at a time, so it may read a little past the end. */
    char *table = keep_at_least("table", key, trial->space->alloc, bytes + 16, &fresh);
    if (fresh) {
        fill_table(trial, table, entry_bytes);
    }
    trial->job.table = table;
    trial->host_table = trial->is_on_gpu ? NULL : table;
    if (trial->is_on_gpu && value_of(point, PATTERN) == LOOKUP_DEPENDENT) {
        char *copy = keep_at_least("copy", key, host_alloc, bytes, &fresh);
        gpu_copy(copy, table, fresh ? bytes : 0);
        trial->host_table = copy;
    }
    if (point->variant == CONSTANT) {
        gpu_copy(module_variable(trial->program->module, "constant_table"), table, bytes);
    } else if (point->variant == TEXTURE) {
        trial->job.texture =
            gpu_texture_of(table, bytes, (uint32_t)LOOKUP_PIECE_BYTES(entry_bytes));
    }
}

/* A larger buffer is kept, or the next point would wait for the driver to scrub it. */
static uint32_t *random_words(const struct trial *trial, const char *name, uint64_t bytes) {
    bool fresh = false;
    bytes = divide_up(bytes, sizeof(uint64_t)) * sizeof(uint64_t);
    void *words = keep_at_least(name, trial->point->seed, trial->space->alloc, bytes, &fresh);
    if (fresh) {
        trial->space->fill_random(words, bytes, trial->point->seed);
    }
    return words;
}

static uint64_t rows_in(const struct trial *trial, uint64_t tiles) {
    return tiles * larger(trial->job.read_rows, trial->job.written_rows) >> LOOKUP_FRACTION_BITS;
}

uint64_t trial_most_tiles(const struct trial *trial) {
    const uint64_t rows = larger(trial->job.read_rows, trial->job.written_rows);
    return smaller(rows ? (trial->rows << LOOKUP_FRACTION_BITS) / rows : UINT64_MAX, INT32_MAX);
}

/* A check needs no more than a few tiles for each warp. */
static void provide_traffic(struct trial *trial) {
    const struct point *point = trial->point;
    const uint64_t tiles = divide_up(value_of(point, LOOKUPS), lookups_in_tile(trial));
    const uint64_t usual = dram_bytes(point->device) / ROW_BYTES;
    trial->rows =
        point->check_only ? smaller(rows_in(trial, 3ULL * trial->resident_warps), usual) : usual;
    trial->rows = larger(trial->rows, rows_in(trial, larger(tiles, FIRST_TILES)) + 1);
    const uint64_t bytes = trial->rows * ROW_BYTES;
    if (trial->job.read_rows) {
        trial->stream = random_words(trial, "stream", bytes + LOOKUP_LINE_VECTORS * ROW_BYTES);
    }
    if (trial->job.written_rows) {
        trial->written = random_words(trial, "written", bytes);
    }
    row_set_footprint(bytes);
}

static struct module_kernel kernel_of(struct program *program, const char *name, uint64_t shared) {
    program->module = program->module ? program->module : module_load(program->code.image);
    return module_kernel(program->module, name, block_threads_of(program->recipe.variant),
                         (uint32_t)shared);
}

struct trial trial_of(const struct point *point) {
    const struct device *device = point->device;
    const uint32_t entries = (uint32_t)value_of(point, ENTRIES);
    struct function *function = function_of(point);
    struct trial trial = {point, function, space_of(device->target), device->target == TARGET_GPU};
    trial.program = program_for(point);
    trial.shape = trial.program->recipe.shape;
    trial.filling = program_of_filling(function, device);
    trial.resident_warps = device->processors * HOST_WARPS_PER_THREAD;
    if (trial.is_on_gpu) {
        const uint64_t shared = shared_bytes_for(point->variant, entries, function->entry_bytes);
        trial.fill_kernel = kernel_of(trial.filling, "__lookup_fill", 0);
        trial.kernel = kernel_of(trial.program, "__lookup_warps", shared);
        trial.resident_warps = device->processors * trial.kernel.blocks_per_processor *
                               trial.kernel.block_threads / LOOKUP_LANES;
    }
    trial.job = (struct lookup_job){
        .indices = indices_for(entries),
        .read_rows = tile_rows(point, STREAM, trial.shape),
        .written_rows = tile_rows(point, WRITTEN, trial.shape),
        .sums = keep("sums", 0, trial.space->alloc,
                     (LOOKUP_WATCHED + 1) * sizeof(struct lookup_sums), NULL),
    };
    if (function->facts.input_words > 0) {
        const uint64_t bytes = (uint64_t)function->facts.input_words * sizeof(uint32_t);
        trial.job.inputs = random_words(&trial, "inputs", bytes);
    }
    if (lookup_has_traffic(trial.shape)) {
        provide_traffic(&trial);
    }
    if (needs_table(point)) {
        provide_table(&trial);
    }
    trial.job.table = point->variant == COMPUTE ? trial.job.inputs : trial.job.table;
    return trial;
}

void trial_size(struct trial *trial, uint64_t tiles, uint64_t warps) {
    enum { LEAST_BLOCK_THREADS = 64 };
    struct lookup_job *job = &trial->job;
    job->tiles = (uint32_t)tiles;
    warps = smaller(warps, tiles);
    if (!trial->is_on_gpu) {
        job->run = (uint32_t)divide_up(tiles, warps);
        job->warps = (uint32_t)divide_up(tiles, job->run);
        return;
    }
    /* Small blocks spread a short launch over the SMs, but would be slow to copy a table. */
    uint32_t threads = block_threads_of(trial->point->variant);
    while (!trial->kernel.shared_bytes && threads > LEAST_BLOCK_THREADS &&
           warps * LOOKUP_LANES < (uint64_t)threads * trial->point->device->processors) {
        threads /= 2;
    }
    trial->kernel.block_threads = threads;
    job->warps = (uint32_t)divide_up(warps * LOOKUP_LANES, threads) * (threads / LOOKUP_LANES);
}

/* New indices and the next part of the buffers, so that no launch replays what the last one cached.
 * The parts go on from point to point, but each first launch does the same work. It watches the
 * first threads, the second launch the last, and the others any. */
static void advance(struct trial *trial) {
    static uint64_t next_row;
    struct lookup_job *job = &trial->job;
    const uint64_t rows = rows_in(trial, job->tiles);
    trial->first_row = trial->launches == 0 || next_row + rows > trial->rows ? 0 : next_row;
    next_row = trial->launches ? trial->first_row + rows : next_row;
    job->stream = trial->stream ? trial->stream + trial->first_row * LOOKUP_ROW_WORDS : NULL;
    job->written = trial->written ? trial->written + trial->first_row * LOOKUP_ROW_WORDS : NULL;
    job->seed = (uint32_t)random_word(trial->point->seed, trial->launches);
    const uint64_t windows =
        divide_up(smaller(job->warps, job->tiles) * LOOKUP_LANES, LOOKUP_WATCHED);
    job->first_watched =
        (uint32_t)sampled_thread(job->seed, trial->launches++, windows) * LOOKUP_WATCHED;
}

static void queue_in(struct trial *trial, void *stream) {
    advance(trial);
    module_launch(trial->kernel, trial->job.warps / (trial->kernel.block_threads / LOOKUP_LANES),
                  &trial->job, stream);
}

void trial_queue(void *trial) { queue_in(trial, NULL); }

double trial_launch(struct trial *trial, uint32_t launches) {
    trial->space->poison(trial->job.sums, LOOKUP_WATCHED * sizeof *trial->job.sums);
    if (!trial->is_on_gpu) {
        advance(trial);
        return guard_on_host(trial->function, trial->program->code.work, &trial->job,
                             trial->job.warps, true);
    }
    void *graph = NULL;
    if (launches > 1) {
        graph_begin();
        for (uint32_t launch = 0; launch < launches; launch++) {
            queue_in(trial, gpu_stream());
        }
        graph = graph_end();
    }
    guard_begin(trial->function);
    const double seconds = GPU_SECONDS_OF(graph ? graph_launch(graph) : trial_queue(trial));
    guard_end();
    return seconds / launches;
}
