#include "benchmark.h"
#include "step.h"
#include "topology.h"

/* Far enough ahead to cover a miss even when most rows hit, and near enough to stay in L1. */
enum { HOST_LINE_BYTES = 64, LINES_AHEAD = 256 };

/* How many ids ahead of its work a thread asks for a row. */
static uint64_t ids_ahead(const struct gather_job *job) {
    return divide_up(LINES_AHEAD, divide_up(job->row_words * sizeof(float), HOST_LINE_BYTES));
}

static inline float *table_row(const struct gather_job *job, uint64_t position) {
    return job->table + (uint64_t)job->ids[smaller(position, job->id_count - 1)] * job->row_words;
}

static inline void prefetch_row(const struct gather_job *job, uint64_t position) {
    const char *row = (const char *)table_row(job, position);
    for (uint64_t offset = 0; offset < job->row_words * sizeof(float); offset += HOST_LINE_BYTES) {
        __builtin_prefetch(row + offset);
    }
}

static inline void add_row(float *restrict to, const float *restrict from, float sign,
                           uint32_t words) {
    for (uint32_t word = 0; word < words; word++) {
        to[word] += sign * from[word];
    }
}

/* Each row of the batch is a bag's first row, plus its others. In `copy` a bag has only one. */
static void fill_batch(void *context, uint64_t first_row, uint64_t end_row) {
    const struct gather_job job = *(const struct gather_job *)context;
    const uint64_t bag_rows = job.gather == SUM ? BAG_ROWS : 1;
    const uint64_t ahead = ids_ahead(&job), end = smaller(end_row * bag_rows, job.id_count);
    for (uint64_t position = first_row * bag_rows; position < end; position++) {
        float *row = job.batch + batch_row(job.gather, position) * job.row_words;
        prefetch_row(&job, position + ahead);
        if (job.gather == COPY || position % BAG_ROWS == 0) {
            memcpy(row, table_row(&job, position), job.row_words * sizeof *row);
        } else {
            add_row(row, table_row(&job, position), 1, job.row_words);
        }
    }
}

/* A CPU has no atomic add of floats. So each thread owns a part of the table, reads all the ids,
 * and lists those that fall in its part, a few at a time. */
static void add_own_rows(void *context, uint64_t first_row, uint64_t end_row) {
    enum { LISTED = 4096 };
    const struct gather_job job = *(const struct gather_job *)context;
    const uint64_t ahead = ids_ahead(&job);
    for (uint64_t position = 0; position < job.id_count;) {
        uint64_t own[LISTED], count = 0;
        for (; position < job.id_count && count < LISTED; position++) {
            own[count] = position;
            count += job.ids[position] - first_row < end_row - first_row;
        }
        for (uint64_t at = 0; at < count; at++) {
            prefetch_row(&job, own[smaller(at + ahead, count - 1)]);
            add_row(table_row(&job, own[at]),
                    job.batch + batch_row(job.gather, own[at]) * job.row_words, job.sign,
                    job.row_words);
        }
    }
}

double gather_on_host(struct gather_job job) {
    return host_time(writes_table(job.gather) ? add_own_rows : fill_batch, &job,
                     written_rows(&job));
}

/* The rest is not timed. */

static void make_words(void *context, uint64_t first, uint64_t end) {
    const struct recipe recipe = *(const struct recipe *)context;
    for (uint64_t index = first; index < end; index++) {
        make_word(&recipe, index);
    }
}

void make_array(enum target target, struct recipe recipe) {
    if (target == TARGET_GPU) {
        launch_make(recipe);
    } else {
        host_split(make_words, &recipe, recipe.count);
    }
}

static void read_lines(void *buffer, uint64_t first, uint64_t end) {
    for (uint64_t line = first; line < end; line++) {
        (void)((const volatile char *)buffer)[line * HOST_LINE_BYTES];
    }
}

void empty_caches(const struct device *device) {
    /* Twice what the threads' caches hold, and no less than a CPU of unknown caches might have. */
    const uint64_t host_bytes =
        larger(2 * (topology_cache_bytes(3) + host_threads() * topology_cache_bytes(2)), 64 * MIB);
    const uint64_t bytes = device->target == TARGET_GPU ? 4 * device->l2_bytes : host_bytes;
    void *const buffer = keep_random("evictor", device->target, bytes, 0);
    if (device->target == TARGET_GPU) {
        gpu_xor_words(buffer, bytes);
    } else {
        host_split(read_lines, buffer, bytes / HOST_LINE_BYTES);
    }
}

struct tallying {
    struct probe probe;
    enum side side;
    struct tally total;
};

static void tally_share(void *context, uint64_t first, uint64_t end) {
    struct tallying *tallying = context;
    const struct probe probe = tallying->probe;
    struct tally mine = {0};
    for (uint64_t term = first; term < end; term++) {
        tally_add(&probe, tallying->side, term, &mine);
    }
    __atomic_fetch_add(&tallying->total.sum, mine.sum, __ATOMIC_RELAXED);
    __atomic_fetch_add(&tallying->total.terms, mine.terms, __ATOMIC_RELAXED);
    __atomic_fetch_add(&tallying->total.descents, mine.descents, __ATOMIC_RELAXED);
}

struct tally tally_of(enum target target, struct probe probe, enum side side) {
    const uint64_t terms = tally_terms(&probe.job, side);
    struct tallying tallying = {probe, side};
    if (target == TARGET_GPU) {
        struct tally *d_total = keep("tally", 0, gpu_alloc, sizeof *d_total, NULL);
        gpu_set_bytes(d_total, 0, sizeof *d_total);
        launch_tally(probe, side, d_total);
        gpu_copy(&tallying.total, d_total, sizeof *d_total);
    } else {
        host_split(tally_share, &tallying, terms);
    }
    ROW_CHECK(tallying.total.terms == terms, "the check did not reach every row");
    return tallying.total;
}
