/* Rows of a table by index, as an embedding layer or a join reads them. The ids are drawn with a
 * skew, or come from the user's file. Each repeat starts with empty caches, and goes once through
 * the ids. A weighted sum over every id and every written row checks it.
 *
 * Read schema.h (what a row holds) and this file, then step.h (the ids, the data and the check),
 * kernels.cu, backward.cu and host.c. ids/ reads the user's file; analysis/model.h predicts the
 * rate. */
#include "benchmark.h"
#include "schema.h"

/* The points of one list follow each other, so one list at a time is kept. */
static const struct ids *ids_of(const struct point *point) {
    static struct ids ids;
    const struct ids_options options = {point->values[COLUMN].text, point->values[HASH].present};
    if (ids.path != point->values[IDS].text || options.column != ids.options.column ||
        options.hash != ids.options.hash) {
        free(ids.ids);
        ids = ids_read(point->values[IDS].text, options);
    }
    return &ids;
}

/* The harness settles all points before it measures one, so a bad file leaves no output. */
static void settle(struct point *point) {
    const uint64_t item = value_of(point, ITEM);
    REFUSE_IF(item % sizeof(float), "--item: %" PRIu64 " is not a multiple of 4", item);
    uint64_t bytes = point->values[BYTES].present ? value_of(point, BYTES) : 0;
    if (point->values[IDS].present) {
        bytes = ids_table_bytes(ids_of(point), bytes, item);
        point->values[SKEW] = (struct value){0};
    } else {
        REFUSE_IF(point->values[COLUMN].present || point->values[HASH].present,
                  "--column and --hash need --ids");
        bytes = larger(round_down(bytes ? bytes : GIB, item), item);
    }
    point->values[BYTES] = (struct value){.present = true, .number = bytes};
}

static uint64_t id_count_of(const struct point *point) {
    if (point->values[IDS].present) {
        return ids_of(point)->count;
    }
    const uint64_t for_a_check = 5 * BAG_ROWS * BAG_ROWS + 37; /* ends in a short bag */
    return point->check_only ? smaller(for_a_check, 4 * MIB / value_of(point, ITEM))
                             : drawn_id_count(point->device, value_of(point, ITEM));
}

static void make_ids(const struct point *point, const struct gather_job *job) {
    const enum target target = point->device->target;
    const double skew = point->values[SKEW].decimal;
    if (point->values[IDS].present) {
        uint32_t *const rows = host_alloc(job->id_count * sizeof *rows);
        ids_place(ids_of(point), job->table_rows, rows);
        space_of(target)->copy(job->ids, rows, job->id_count * sizeof *rows);
    } else {
        const struct id_source source = id_source_make(job->table_rows, skew, point->seed);
        make_array(target, (struct recipe){job->ids, job->id_count, .ids = source});
    }
    if (value_of(point, ORDER) == SORTED) {
        (target == TARGET_GPU ? launch_sort : ids_sort)(job->ids, job->id_count);
    }
}

/* One table serves all points, since to allocate it takes longer than to fill it again. */
static float *table_for(const struct point *point) {
    static uint64_t filled_bytes;
    const enum target target = point->device->target;
    const uint64_t bytes = value_of(point, BYTES);
    bool fresh = false;
    float *const table =
        keep_at_least("table", point->seed, space_of(target)->alloc, bytes, &fresh);
    if (point->variant != BACKWARD && (fresh || filled_bytes < bytes)) {
        make_array(target, (struct recipe){table, bytes / sizeof *table, point->seed, TABLE_BITS});
        filled_bytes = bytes;
    }
    filled_bytes = writes_table((enum gather)point->variant) ? 0 : filled_bytes;
    return table;
}

static uint64_t claim_bytes(const struct gather_job *job) {
    return divide_up(job->table_rows, 32) * sizeof *job->claimed_rows;
}

static struct gather_job prepare(const struct point *point) {
    const enum target target = point->device->target;
    allocator *const allocate = space_of(target)->alloc;
    const uint64_t item = value_of(point, ITEM);
    struct gather_job job = {.gather = (enum gather)point->variant,
                             .table_rows = value_of(point, BYTES) / item,
                             .id_count = id_count_of(point),
                             .row_words = (uint32_t)(item / sizeof(float)),
                             .seed = point->seed,
                             .shared_bytes = point->device->shared_bytes_per_block};
    ROW_SKIP_IF(job.table_rows - 1 > UINT32_MAX,
                "an id has 32 bits, and the table has %" PRIu64 " rows", job.table_rows);
    job.table = table_for(point);
    job.batch = keep_at_least("batch", 0, allocate, batch_rows(&job) * item, NULL);
    job.ids = keep_at_least("ids", 0, allocate, (job.id_count + BAG_ROWS) * sizeof *job.ids, NULL);
    if (job.gather == BACKWARD && target == TARGET_GPU && item >= LEAST_STORED_BYTES) {
        job.claimed_rows = keep_at_least("claims", 0, allocate, claim_bytes(&job), NULL);
        job.is_stored = keep_at_least("stored", 0, allocate, job.id_count, NULL);
    }
    if (writes_table(job.gather)) {
        make_array(target, (struct recipe){job.batch, batch_rows(&job) * job.row_words, job.seed,
                                           ADDEND_BITS});
    }
    make_ids(point, &job);
    return job;
}

static double run_once(const struct point *point, struct gather_job job) {
    const uint64_t written_words = written_rows(&job) * job.row_words;
    if (job.gather == BACKWARD) {
        make_array(point->device->target, (struct recipe){job.table, written_words});
    } else if (job.gather != SCATTER_ADD) {
        space_of(point->device->target)->poison(job.batch, written_words * sizeof(float));
    }
    if (!point->check_only) {
        empty_caches(point->device);
    }
    if (point->device->target == TARGET_HOST) {
        return gather_on_host(job);
    }
    gpu_timer_start();
    if (job.claimed_rows) {
        gpu_set_bytes(job.claimed_rows, 0, claim_bytes(&job));
    }
    launch_gather(job);
    return gpu_timer_stop();
}

static void describe_list(const struct point *point, const struct gather_job *job) {
    row_set(ID_COUNT, (double)job->id_count);
    if (!point->values[IDS].present) {
        return;
    }
    if (ids_of(point)->padding) {
        row_note("%" PRIu64 " ids of -1 were left out as padding", ids_of(point)->padding);
    }
    /* `sum` then has fewer threads than a GPU holds, or a CPU thread under 1 MiB of rows. */
    const uint64_t enough = drawn_id_count(point->device, value_of(point, ITEM)) / 32;
    if (job->id_count < enough) {
        row_note("the list is too short to fill the device, which takes %" PRIu64 " ids", enough);
    }
}

static void measure(const struct point *point) {
    const enum target target = point->device->target;
    struct gather_job job = prepare(point);
    const uint64_t item = value_of(point, ITEM);
    const bool scatters = job.gather == SCATTER_ADD;
    if (!point->values[IDS].present && point->values[SKEW].decimal == 0 &&
        value_of(point, ORDER) == GIVEN && job.gather != BACKWARD) {
        /* Any other ids may rightly hit the caches more often, and `backward` merges its ids. */
        row_set_footprint(value_of(point, BYTES));
    }
    const struct probe probe = {job, ~job.seed, point->check_only ? job.row_words : 1};
    const struct tally sent = tally_of(target, probe, SENT);
    ROW_CHECK(value_of(point, ORDER) != SORTED || !sent.descents, "the ids are not sorted");
    const uint64_t before = scatters ? tally_of(target, probe, HELD).sum : 0;
    for (uint32_t repeat = 0; row_wants_repeat(); repeat++) {
        job.sign = scatters && repeat % 2 ? -1.0F : 1.0F;
        const double seconds = run_once(point, job);
        const uint64_t expected = job.sign < 0 ? before : before + sent.sum;
        ROW_CHECK(tally_of(target, probe, HELD).sum == expected,
                  "the written rows differ from those that the ids name");
        const uint64_t moved_rows = (scatters ? 2 : 1) * job.id_count + batch_rows(&job);
        row_record((struct sample){.seconds = seconds,
                                   .operations = (double)job.id_count,
                                   .bytes = (double)(moved_rows * item),
                                   .checksum = sent.sum});
    }
    describe_list(point, &job);
}

BENCHMARK("How fast are the rows of a table read by index, when some are hotter than others?",
          .settle = settle, .measure_gpu = measure, .measure_host = measure)
