#include "model.h"

#include "zipf.h"

/* So many samples give a share to about 0.3 points. Their table is small, and mostly empty. */
enum { MOST_SAMPLES = 1 << 15, SLOT_BITS = 18, BISECTIONS = 24 };

/* From one use of a block to its next. The list is taken as a ring, so that there always is one. */
struct gap {
    uint32_t ids;
    bool wraps; /* round the end: that next use is really the block's first, and misses */
};

/* Neighbouring ranks, which are about equally likely. */
struct band {
    double ranks, log_of_absence; /* log(1 - the chance that an id is one given rank of these) */
};

struct reuse {
    struct id_list list;
    double rows_per_block;
    struct gap *gaps; /* of a user's list */
    size_t gap_count;
    double single_share, decay; /* of its ids that come once, and how fast that falls with length */
    struct band *bands;         /* of a drawn one */
    size_t band_count;
};

#define NOT_WAITING UINT32_MAX

struct slot {
    uint32_t block;
    uint32_t sampled_at; /* one more than the position; or NOT_WAITING; or 0 in an empty slot */
};

static struct slot *slot_for(struct slot *slots, uint32_t block) {
    uint64_t at = block * GOLDEN_STEP >> (64 - SLOT_BITS);
    while (slots[at].sampled_at && slots[at].block != block) {
        at = (at + 1) % (1 << SLOT_BITS);
    }
    return &slots[at];
}

/* One position at random from each stretch of the list: a fixed step could match the list's own. */
static uint64_t sample_position(uint64_t count, uint64_t samples, uint64_t sample) {
    const uint64_t first = count * sample / samples, end = count * (sample + 1) / samples;
    return first + random_below(random_word(0, sample), end - first);
}

/* Goes round the ring twice. A sampled position waits in the table until its block comes again. */
static void sample_gaps(struct reuse *reuse, uint64_t row_bytes, uint64_t block_bytes) {
    const uint64_t count = reuse->list.count, samples = smaller(count, MOST_SAMPLES);
    const int block_bits = __builtin_ctzll(block_bytes);
    reuse->gaps = POOL_NEW(struct gap, samples);
    const size_t mark = pool_mark();
    struct slot *slots = POOL_NEW(struct slot, 1 << SLOT_BITS);
    uint64_t taken = 0, next_sample = sample_position(count, samples, 0);
    for (uint64_t at = 0; reuse->gap_count < samples; at++) {
        const uint64_t id = reuse->list.ids[at < count ? at : at - count];
        const uint32_t block = (uint32_t)(id * smaller(row_bytes, block_bytes) >> block_bits);
        struct slot *slot = slot_for(slots, block);
        if (slot->sampled_at && slot->sampled_at != NOT_WAITING) {
            reuse->gaps[reuse->gap_count++] =
                (struct gap){(uint32_t)(at + 1 - slot->sampled_at), at >= count};
            slot->sampled_at = NOT_WAITING;
        }
        if (at == next_sample && taken < samples) {
            *slot = (struct slot){block, (uint32_t)at + 1};
            next_sample = sample_position(count, samples, ++taken);
        }
    }
    pool_release(mark);
}

static double missed_by_gaps(const struct reuse *reuse, double window) {
    size_t missed = 0;
    foreach (gap, reuse->gaps, reuse->gap_count) {
        missed += (gap->wraps && !reuse->list.is_warm) || gap->ids > window;
    }
    return (double)missed / (double)reuse->gap_count;
}

/* Where a list would go on, the next id is new as often as its own ids come only once (Good and
 * Turing). That share falls as a power of the length (Heaps' law), which half of the list shows. */
static void fit_decay(struct reuse *reuse) {
    const double count = (double)reuse->list.count;
    reuse->single_share = missed_by_gaps(reuse, count - 1);
    reuse->decay = reuse->single_share > 0
                       ? log2(missed_by_gaps(reuse, (count - 1) / 2) / reuse->single_share)
                       : 0;
}

/* Each band is a quarter as wide as all those before it. */
static void band_ranks(struct reuse *reuse) {
    const struct zipf zipf = zipf_make(reuse->list.table_rows, reuse->list.skew);
    for (uint64_t first = 0, end = 0; first < zipf.ranks; first = end) {
        end = smaller(first + 1 + first / 4, zipf.ranks);
        const double ranks = (double)(end - first);
        const double share =
            zipf_share_below(&zipf, (double)end) - zipf_share_below(&zipf, (double)first);
        *POOL_APPEND(reuse->bands, reuse->band_count) =
            (struct band){ranks, log1p(-fmin(share / ranks, 1))};
    }
}

const struct reuse *reuse_of(struct id_list list, uint64_t row_bytes, uint64_t block_bytes) {
    struct reuse *reuse = POOL_NEW(struct reuse, 1);
    *reuse = (struct reuse){list, fmax((double)block_bytes / (double)row_bytes, 1)};
    if (list.ids) {
        sample_gaps(reuse, row_bytes, block_bytes);
        fit_decay(reuse);
    } else {
        band_ranks(reuse);
    }
    return reuse;
}

/* A use is its block's last one in as many windows as its gap is long. */
static double blocks_by_gaps(const struct reuse *reuse, double window) {
    double sum = 0;
    foreach (gap, reuse->gaps, reuse->gap_count) {
        sum += gap->ids < window ? gap->ids : window;
    }
    const double count = (double)reuse->list.count;
    const double beyond = zipf_area_below(1 - reuse->decay, fmax(window / count - 1, 0));
    return sum / (double)reuse->gap_count + reuse->single_share * count * beyond;
}

/* The ranks lie at random in the table, so a block is untouched if each of its rows is. */
static double blocks_by_bands(const struct reuse *reuse, double window) {
    double rows = 0;
    foreach (band, reuse->bands, reuse->band_count) {
        rows -= band->ranks * expm1(window * band->log_of_absence);
    }
    const double table_rows = (double)reuse->list.table_rows, sharing = reuse->rows_per_block;
    return -table_rows / sharing * expm1(sharing * log1p(-fmin(rows / table_rows, 1)));
}

/* The mean number of distinct blocks among `window` ids in a row. */
static double blocks_in(const struct reuse *reuse, double window) {
    return reuse->list.ids ? blocks_by_gaps(reuse, window) : blocks_by_bands(reuse, window);
}

double reuse_window(const struct reuse *reuse, double blocks) {
    double least = 1, most = reuse->list.is_warm ? (double)LARGEST_SIZE : (double)reuse->list.count;
    /* Sorted ids never come back to a block that they have left. */
    if (reuse->list.is_sorted || blocks_in(reuse, most) <= blocks) {
        return most;
    }
    for (uint32_t step = 0; step < BISECTIONS; step++) {
        const double middle = sqrt(least * most);
        if (blocks_in(reuse, middle) <= blocks) {
            least = middle;
        } else {
            most = middle;
        }
    }
    return least;
}

double reuse_missed(const struct reuse *reuse, double window) {
    const double count = (double)reuse->list.count, filled = blocks_in(reuse, window);
    if (reuse->list.is_warm && window >= count) {
        /* No ids miss more often than uniform ones. */
        const double table_blocks = (double)reuse->list.table_rows / reuse->rows_per_block;
        return fmin(reuse->single_share * pow(window / count, -reuse->decay),
                    fmax(1 - filled / table_blocks, 0));
    }
    if (reuse->list.ids) {
        return missed_by_gaps(reuse, window);
    }
    /* The first window fills the cache. After it, an id misses if it would add a block. */
    return (filled + (count - window) * (blocks_in(reuse, window + 1) - filled)) / count;
}
