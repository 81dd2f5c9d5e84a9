/* What one launch moves, how its ids and its data are made, and how its result is checked. */
#pragma once

#include "chain.h"
#include "device.h"
#include "zipf.h"

enum gather { SUM, COPY, SCATTER_ADD, BACKWARD };

enum { BAG_ROWS = 64, LARGEST_ROW_BYTES = 64 << 10, MOST_SKEW = 4 };
/* A row that is smaller than a sector has to be read even to store it. */
enum { LEAST_STORED_BYTES = 32 };
enum { SUM_BLOCK_THREADS = 128 };

/* Rows move between the table, where an id places them, and the batch, where they lie in order. */
struct gather_job {
    enum gather gather;
    float *table, *batch;
    uint32_t *ids; /* with room for a whole last bag */
    uint64_t table_rows, id_count;
    uint32_t row_words;
    uint64_t seed;
    /* `scatter-add` adds and subtracts in turn, so that no number of repeats outgrows a float. */
    float sign;
    /* For `backward` on a GPU: a bit for each row, and a byte for each id; or NULL. */
    uint32_t *claimed_rows;
    uint8_t *is_stored;
    uint64_t shared_bytes; /* that a block can have */
};

STEP_FUNCTION bool writes_table(enum gather gather) {
    return gather == SCATTER_ADD || gather == BACKWARD;
}

/* The batch's row for the id at `position`. The last bag may be short. */
STEP_FUNCTION uint64_t batch_row(enum gather gather, uint64_t position) {
    return gather == SUM || gather == BACKWARD ? position / BAG_ROWS : position;
}

STEP_FUNCTION uint64_t batch_rows(const struct gather_job *job) {
    return batch_row(job->gather, job->id_count - 1) + 1;
}

/* How many rows the array has that a launch writes to. */
STEP_FUNCTION uint64_t written_rows(const struct gather_job *job) {
    return writes_table(job->gather) ? job->table_rows : batch_rows(job);
}

/* The ids */

/* A GPU's launch moves 2 GiB of rows, and each CPU thread 32 MiB. A row takes at least as long as
 * one of 32 bytes. */
static inline uint64_t drawn_id_count(const struct device *device, uint64_t row_bytes) {
    const uint64_t most_bytes = 2 * GIB, host_bytes = 32 * MIB * device->processors;
    return (device->target == TARGET_GPU ? most_bytes : smaller(host_bytes, most_bytes)) /
           larger(row_bytes, 32);
}

struct id_source {
    struct zipf zipf;
    struct chain scatter; /* so that the hot rows are not neighbours */
};

static inline struct id_source id_source_make(uint64_t rows, double skew, uint64_t seed) {
    return (struct id_source){zipf_make(rows, skew), chain_make(rows, 1, seed)};
}

STEP_FUNCTION uint32_t drawn_id(const struct id_source *source, uint64_t position) {
    const uint64_t rank = zipf_rank(&source->zipf, random_word(source->scatter.key, position));
    return (uint32_t)chain_shuffle(&source->scatter, rank);
}

/* The data: whole numbers, so that floats add them exactly, in any order. A bag's sum stays below
 * 2^24. One row may take millions of addends, so those are small, and cancel on average. */

enum { TABLE_BITS = 17, ADDEND_BITS = 3 };

/* Odd, and so never 0: any word that is lost changes a sum. */
STEP_FUNCTION int32_t data_word(uint64_t seed, uint32_t bits, uint64_t index) {
    return (int32_t)(2 * (random_word(seed, index) >> (64 - bits)) + 1) - (1 << bits);
}

/* An array to be made, word by word: zeros, data of so many bits, or ids. */
struct recipe {
    void *words;
    uint64_t count, seed;
    uint32_t bits;
    struct id_source ids;
};

STEP_FUNCTION void make_word(const struct recipe *recipe, uint64_t index) {
    if (recipe->ids.zipf.ranks) {
        ((uint32_t *)recipe->words)[index] = drawn_id(&recipe->ids, index);
    } else {
        ((float *)recipe->words)[index] =
            recipe->bits ? (float)data_word(recipe->seed, recipe->bits, index) : 0;
    }
}

/* The check. Each row that a launch writes gets a random weight and a random column. The weighted
 * sum of what the rows hold there must be that of what the ids say was sent there. */

struct probe {
    struct gather_job job;
    uint64_t salt;
    uint32_t columns; /* of each row: one, or all of them under --check */
};

struct tally {
    uint64_t sum;
    uint64_t terms;    /* so that a tally which never ran cannot pass */
    uint64_t descents; /* ids that are below the one before them */
};

enum side { SENT, HELD };

STEP_FUNCTION uint64_t tally_terms(const struct gather_job *job, enum side side) {
    return side == SENT ? job->id_count : written_rows(job);
}

/* A term is an id's position on the side that was SENT, and a written row on the other. */
STEP_FUNCTION void tally_add(const struct probe *probe, enum side side, uint64_t term,
                             struct tally *tally) {
    const struct gather_job *job = &probe->job;
    const bool scatters = writes_table(job->gather);
    uint64_t from = 0, to = term;
    if (side == SENT) {
        const uint64_t id = job->ids[term], in_batch = batch_row(job->gather, term);
        from = scatters ? in_batch : id;
        to = scatters ? id : in_batch;
        tally->descents += term > 0 && id < job->ids[term - 1];
    }
    const float *const held = (scatters ? job->table : job->batch) + to * job->row_words;
    const uint64_t weight = random_word(probe->salt, to);
    for (uint32_t nth = 0; nth < probe->columns; nth++) {
        const uint64_t column = probe->columns > 1 ? nth : random_below(weight, job->row_words);
        const int64_t word = side == HELD
                                 ? (int64_t)held[column]
                                 : data_word(job->seed, scatters ? ADDEND_BITS : TABLE_BITS,
                                             from * job->row_words + column);
        tally->sum += (weight + nth * GOLDEN_STEP) * (uint64_t)word;
    }
    tally->terms++;
}

/* kernels.cu and backward.cu: the timed kernels */

#if defined(__CUDACC__)
/* A piece is what one thread moves in one instruction: the most that divides a row, up to 16 bytes.
 */
template <class Piece> constexpr uint32_t WORDS = sizeof(Piece) / sizeof(float);
#endif

GPU_FUNCTION void launch_gather(struct gather_job job);
GPU_FUNCTION void launch_backward(struct gather_job job);

/* prepare.cu: the others */

GPU_FUNCTION void launch_make(struct recipe recipe);
GPU_FUNCTION void launch_sort(uint32_t *d_ids, uint64_t count);
GPU_FUNCTION void launch_tally(struct probe probe, enum side side, struct tally *d_tally);

/* host.c: the same on the CPU */

/* Returns the seconds that it took. */
double gather_on_host(struct gather_job job);

/* The rest of host.c works on either target. */

/* Reads a buffer that is larger than the caches, or a repeat would find the last one's rows. */
void empty_caches(const struct device *device);
void make_array(enum target target, struct recipe recipe);
struct tally tally_of(enum target target, struct probe probe, enum side side);
