#include "step.h"

enum {
    CACHE_PASSES = 3,
    /* Walks that a thread advances in turn: a little more than the misses that a core can have
       pending. */
    CHAINS = 32,
    /* How far ahead the cache's passes prefetch: several hashes outlast a read from DRAM. */
    LINES_AHEAD = 4,
};

/* Baseline x86-64 has neither a 32-bit vector multiply, for the folds, nor an and-not, for Keccak.
 * The loader picks the clone that this CPU can run. */
#if defined(__x86_64__) && !defined(__clang__)
#define CLONED_FOR(feature) __attribute__((target_clones(feature, "default")))
#else
#define CLONED_FOR(feature)
#endif

CLONED_FOR("bmi") static void hash_in_place(union line *line) { *line = line_hash(*line); }

void cpu_make_cache(struct table cache, union digest seed) {
    union line *const lines = cache.lines;
    keccak(lines[0].pairs, KECCAK_512_WORDS, seed.pairs, KECCAK_256_WORDS);
    for (uint32_t row = 1; row < cache.rows; row++) {
        lines[row] = lines[row - 1];
        hash_in_place(&lines[row]);
    }
    union line mix = lines[cache.rows - 1];
    for (uint32_t pass = 0; pass < CACHE_PASSES; pass++) {
        for (uint32_t row = 0; row < cache.rows; row++) {
            const union line *ahead = &lines[table_wrap(cache, row + LINES_AHEAD)];
            __builtin_prefetch(&lines[table_wrap(cache, ahead->words[0])]);
            const union line *other = &lines[table_wrap(cache, lines[row].words[0])];
            for (uint32_t pair = 0; pair < COUNT_OF(mix.pairs); pair++) {
                mix.pairs[pair] ^= other->pairs[pair];
            }
            hash_in_place(&mix);
            lines[row] = mix;
        }
    }
}

/* CHAINS walks, whose mixes lie one after another. A chain's next row is requested as soon as it is
 * known, and has the other chains' turns in which to arrive. */
INLINED_STEP void walk(struct table table, uint32_t row_lines, uint32_t steps,
                       const uint32_t salts[CHAINS], union line *restrict mixes) {
    const union line *rows[CHAINS];
    for (uint32_t step = 0; step <= steps; step++) {
        for (size_t chain = 0; chain < CHAINS; chain++) {
            union line *mix = &mixes[chain * row_lines];
            for (uint32_t line = 0; step > 0 && line < row_lines; line++) {
                line_fold(&mix[line], &rows[chain][line]);
            }
            const uint32_t word = mix[step / LINE_WORDS % row_lines].words[step % LINE_WORDS];
            rows[chain] = table_row(table, walk_row(table, salts[chain], step, word), row_lines);
            for (uint32_t line = 0; step < steps && line < row_lines; line++) {
                __builtin_prefetch(&rows[chain][line]);
            }
        }
    }
}

CLONED_FOR("avx2")
static void walk_cache(struct table cache, const uint32_t items[CHAINS], union line *mixes) {
    walk(cache, 1, ITEM_PARENTS, items, mixes);
}

CLONED_FOR("avx2")
static void walk_dataset(struct table dataset, const uint32_t salts[CHAINS], union line *mixes) {
    walk(dataset, PAGE_LINES, HASH_READS, salts, mixes);
}

CLONED_FOR("bmi")
static void derive_items(struct table cache, const uint32_t items[CHAINS], union line *lines) {
    for (uint32_t chain = 0; chain < CHAINS; chain++) {
        lines[chain] = item_seed(cache, items[chain]);
    }
    walk_cache(cache, items, lines);
    for (uint32_t chain = 0; chain < CHAINS; chain++) {
        hash_in_place(&lines[chain]);
    }
}

void cpu_make_dataset(void *batch, uint64_t first, uint64_t end) {
    const struct batch *tables = batch;
    for (uint64_t start = first; start < end; start += CHAINS) {
        uint32_t items[CHAINS];
        union line lines[CHAINS];
        for (uint32_t chain = 0; chain < CHAINS; chain++) {
            items[chain] = (uint32_t)start + chain;
        }
        derive_items(tables->cache, items, lines);
        for (uint64_t item = start; item < smaller(start + CHAINS, end); item++) {
            tables->dataset.lines[item] = lines[item - start];
        }
    }
}

CLONED_FOR("bmi") void cpu_hash_full(void *context, uint64_t first, uint64_t end) {
    const struct batch *batch = context;
    for (uint64_t start = first; start < end; start += CHAINS) {
        uint32_t salts[CHAINS];
        union line seeds[CHAINS], mixes[CHAINS * PAGE_LINES];
        for (size_t chain = 0; chain < CHAINS; chain++) {
            seeds[chain] = hash_seed(batch, start + chain);
            mixes[chain * PAGE_LINES] = mixes[chain * PAGE_LINES + 1] = seeds[chain];
            salts[chain] = seeds[chain].words[0];
        }
        walk_dataset(batch->dataset, salts, mixes);
        for (size_t chain = 0; chain < smaller(CHAINS, end - start); chain++) {
            const union digest mix = mix_digest(&mixes[chain * PAGE_LINES]);
            batch_store(batch, start + chain, hash_result(seeds[chain], mix));
        }
    }
}

/* Where pages are derived, hashes run on through any that are stored, each at its own step. Those
 * that want a derived page queue for it, until they are enough for one call of derive_items. */

enum { DERIVED_TOGETHER = CHAINS / PAGE_LINES, HASHES_AT_ONCE = CHAINS + DERIVED_TOGETHER };

struct hash {
    union line seed, mix[PAGE_LINES];
    uint64_t index;
    uint32_t step, page;
};

struct hashes {
    struct hash *at[HASHES_AT_ONCE];
    size_t count;
};

struct worker {
    const struct batch *batch;
    uint64_t next, end; /* the hashes that it has yet to start */
    struct hashes running, waiting;
};

INLINED_STEP void queue_for_page(struct worker *worker, struct hash *hash) {
    const struct table dataset = worker->batch->dataset;
    hash->page = wanted_page(dataset, hash->seed.words[0], hash->step, hash->mix);
    if (hash->page >= worker->batch->stored_pages) {
        worker->waiting.at[worker->waiting.count++] = hash;
        return;
    }
    for (uint32_t line = 0; line < PAGE_LINES; line++) {
        __builtin_prefetch(table_row(dataset, hash->page, PAGE_LINES) + line);
    }
    worker->running.at[worker->running.count++] = hash;
}

CLONED_FOR("bmi") static void start_next(struct worker *worker, struct hash *hash) {
    if (worker->next < worker->end) {
        const union line seed = hash_seed(worker->batch, worker->next);
        *hash = (struct hash){seed, {seed, seed}, .index = worker->next++};
        queue_for_page(worker, hash);
    }
}

CLONED_FOR("bmi") static void finish(const struct batch *batch, const struct hash *hash) {
    batch_store(batch, hash->index, hash_result(hash->seed, mix_digest(hash->mix)));
}

INLINED_STEP void take_page(struct worker *worker, struct hash *hash,
                            const union line *restrict page) {
    for (uint32_t line = 0; line < PAGE_LINES; line++) {
        line_fold(&hash->mix[line], &page[line]);
    }
    if (++hash->step < HASH_READS) {
        queue_for_page(worker, hash);
    } else {
        finish(worker->batch, hash);
        start_next(worker, hash);
    }
}

/* A hash that runs on takes a place in the list that has been read already. */
CLONED_FOR("avx2") static void read_pages(struct worker *worker) {
    const size_t count = worker->running.count;
    worker->running.count = 0;
    for (size_t at = 0; at < count; at++) {
        struct hash *hash = worker->running.at[at];
        take_page(worker, hash, table_row(worker->batch->dataset, hash->page, PAGE_LINES));
    }
}

/* For those that have waited longest. */
static void derive_pages(struct worker *worker) {
    const struct hashes queue = worker->waiting;
    const size_t served = smaller(queue.count, DERIVED_TOGETHER);
    uint32_t items[CHAINS] = {0};
    union line lines[CHAINS];
    for (uint32_t line = 0; line < served * PAGE_LINES; line++) {
        items[line] = queue.at[line / PAGE_LINES]->page * PAGE_LINES + line % PAGE_LINES;
    }
    derive_items(worker->batch->cache, items, lines);
    worker->waiting.count = 0;
    for (size_t at = served; at < queue.count; at++) {
        worker->waiting.at[worker->waiting.count++] = queue.at[at];
    }
    for (size_t at = 0; at < served; at++) {
        take_page(worker, queue.at[at], &lines[at * PAGE_LINES]);
    }
}

void cpu_hash_deriving(void *batch, uint64_t first, uint64_t end) {
    struct hash hashes[HASHES_AT_ONCE];
    struct worker worker = {batch, .next = first, .end = end};
    for (size_t at = 0; at < HASHES_AT_ONCE; at++) {
        start_next(&worker, &hashes[at]);
    }
    while (worker.running.count + worker.waiting.count > 0) {
        if (worker.running.count > 0 && worker.waiting.count < DERIVED_TOGETHER) {
            read_pages(&worker);
        } else {
            derive_pages(&worker);
        }
    }
}
