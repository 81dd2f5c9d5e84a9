/* Runs a compiled program, on a GPU or on the CPU's threads, and gives it its table. */
#include "lookup.h"

#include <inttypes.h>

#include "space.h"

/* With many lanes each has few look-ups, so the check replays one quickly. */
enum { HOST_WARPS_PER_THREAD = 32 };

uint32_t most_threads(const struct device *device) {
    return device->target == TARGET_GPU ? (uint32_t)device_resident_threads(device)
                                        : device->processors * HOST_WARPS_PER_THREAD * LOOKUP_LANES;
}

static struct runner runner_of(struct function *function, struct program *program,
                               const char *kernel, uint32_t shared_bytes,
                               const struct device *device) {
    struct runner runner = {function, device, program, .threads = most_threads(device)};
    if (device->target == TARGET_GPU) {
        const uint32_t block = shared_bytes ? LOOKUP_SHARED_BLOCK_THREADS : LOOKUP_BLOCK_THREADS;
        program->module = program->module ? program->module : module_load(program->code.image);
        runner.kernel = module_kernel(program->module, kernel, block, shared_bytes);
        runner.threads = device->processors * runner.kernel.blocks_per_processor * block;
    }
    return runner;
}

struct runner runner_of_lookups(struct function *function, uint32_t variant, uint32_t indexing,
                                uint32_t shared_bytes, const struct device *device) {
    return runner_of(function, program_for(function, variant, indexing, device), "lookup_warps",
                     shared_bytes, device);
}

struct runner runner_of_filling(struct function *function, uint32_t indexing,
                                const struct device *device) {
    return runner_of(function, program_for(function, COMPUTE, indexing, device), "lookup_fill", 0,
                     device);
}

void queue_lookups(const struct runner *runner, const struct lookup_job *job) {
    module_launch(runner->kernel, runner->threads / runner->kernel.block_threads, job);
}

double run_lookups(const struct runner *runner, struct lookup_job job) {
    if (runner->device->target == TARGET_HOST) {
        return guard_on_host(runner->function, runner->program->code.warps, &job,
                             runner->threads / LOOKUP_LANES, true);
    }
    guard_begin(runner->function);
    gpu_timer_start();
    queue_lookups(runner, &job);
    const double seconds = gpu_timer_stop();
    guard_end();
    return seconds;
}

void run_filling(const struct runner *runner, struct lookup_filling filling) {
    if (runner->device->target == TARGET_HOST) {
        guard_on_host(runner->function, runner->program->code.fill, &filling, filling.count, false);
        return;
    }
    guard_begin(runner->function);
    module_launch(runner->kernel, (uint32_t)divide_up(filling.count, runner->kernel.block_threads),
                  &filling);
    gpu_wait();
    guard_end();
}

/* A table is filled in parts, which grow until one takes this long. No launch then nears a
 * watchdog's limit, and the time of a part foretells that of the rest. */
static const double part_seconds = 0.02;
enum { FIRST_PART_ENTRIES = 1024, PART_GROWTH = 8 };

uint64_t table_capacity(uint32_t variant, uint64_t entry_bytes, const struct device *device) {
    switch (variant) {
    case SHUFFLE:
        return LOOKUP_LANES;
    case CONSTANT:
        return LOOKUP_CONSTANT_BYTES / entry_bytes;
    case SHARED:
        return device->shared_bytes_per_block / entry_bytes;
    case TEXTURE:
        return device->texture_words * LOOKUP_PIECE_BYTES(entry_bytes) / entry_bytes;
    default:
        return MOST_ENTRIES;
    }
}

void table_must_fit(const struct point *point, uint64_t entry_bytes) {
    const uint64_t entries = value_of(point, ENTRIES);
    const uint64_t capacity = table_capacity(point->variant, entry_bytes, point->device);
    if (entries > capacity) {
        row_skip("needs %s for %" PRIu64 " entries, and %s holds %s (%" PRIu64 ")",
                 size_text(entries * entry_bytes).text, entries, variants[point->variant].name,
                 size_text(capacity * entry_bytes).text, capacity);
    }
}

static void fill(const struct point *point, const struct runner *filler, char *table,
                 const uint32_t *inputs) {
    const uint64_t entries = value_of(point, ENTRIES);
    const uint64_t entry_bytes = (uint64_t)filler->function->facts.entry_bytes;
    for (uint64_t first = 0, part = FIRST_PART_ENTRIES; first < entries;) {
        const uint64_t count = smaller(part, entries - first);
        const double start = host_now_seconds();
        run_filling(filler, (struct lookup_filling){table + first * entry_bytes, inputs, NULL,
                                                    (uint32_t)first, (uint32_t)count});
        const double seconds = host_now_seconds() - start;
        first += count;
        const double left_ms = 1e3 * seconds / (double)count * (double)(entries - first);
        if (seconds < part_seconds) {
            part *= PART_GROWTH;
        } else if (point->values[FILL_MS].present && left_ms > (double)value_of(point, FILL_MS)) {
            row_skip("needs about %.0f ms more to fill its table, and --fill-ms is %" PRIu64,
                     left_ms, value_of(point, FILL_MS));
        }
    }
}

void table_provide(const struct point *point, const struct runner *filler,
                   const struct runner *runner, struct lookup_job *job) {
    const uint64_t entry_bytes = (uint64_t)filler->function->facts.entry_bytes;
    const uint64_t bytes = value_of(point, ENTRIES) * entry_bytes;
    bool fresh = false;
    void *table = keep_at_least("table", checksum_add((uintptr_t)filler->function, point->seed),
                                space_of(point->device->target)->alloc, bytes, &fresh);
    if (fresh) {
        fill(point, filler, table, job->inputs);
    }
    job->table = table;
    if (point->variant == CONSTANT) {
        gpu_copy(module_variable(runner->program->module, "constant_table"), table, bytes);
    } else if (point->variant == TEXTURE) {
        job->texture = gpu_texture_of(table, bytes, (uint32_t)LOOKUP_PIECE_BYTES(entry_bytes));
    }
}
