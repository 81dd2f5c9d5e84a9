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

/* A chain's next line is requested as soon as it is known, and has the other chains' turns in which
 * to arrive. */
CLONED_FOR("avx2")
static void walk_cache(struct table cache, const uint32_t items[CHAINS],
                       union line *restrict mixes) {
    const union line *parents[CHAINS];
    for (uint32_t step = 0; step <= ITEM_PARENTS; step++) {
        for (size_t chain = 0; chain < CHAINS; chain++) {
            if (step > 0) {
                line_fold(&mixes[chain], parents[chain]);
            }
            const uint32_t word = mixes[chain].words[step % LINE_WORDS];
            parents[chain] = table_row(cache, walk_row(cache, items[chain], step, word), 1);
            __builtin_prefetch(parents[chain]);
        }
    }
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
        memcpy(&tables->dataset.lines[start], lines, smaller(CHAINS, end - start) * sizeof *lines);
    }
}

/* Hashes run on through the pages that are stored, each at its own step. Those that want a derived
 * page queue for it, until they are enough for one call of derive_items. */

enum { DERIVED_TOGETHER = CHAINS / PAGE_LINES, HASHES_AT_ONCE = CHAINS + DERIVED_TOGETHER };

struct hash {
    union line seed, mix[PAGE_LINES];
    uint64_t index;
    uint32_t step, page;
};

enum { PLACES = 64 }; /* for all the hashes; a power of two makes the remainder free */
/* A ring: `first` and `end` only ever grow. */
struct queue {
    struct hash *at[PLACES];
    size_t first, end;
};

static size_t length(const struct queue *queue) { return queue->end - queue->first; }
static struct hash *pop(struct queue *from) { return from->at[from->first++ % PLACES]; }
static void push(struct queue *to, struct hash *hash) { to->at[to->end++ % PLACES] = hash; }

struct worker {
    const struct batch *batch;
    uint64_t next, end; /* the hashes that it has yet to start */
    struct queue running, waiting;
};

INLINED_STEP void queue_for_page(struct worker *worker, struct hash *hash) {
    const struct table dataset = worker->batch->dataset;
    hash->page = wanted_page(dataset, hash->seed.words[0], hash->step, hash->mix);
    if (hash->page >= worker->batch->stored_pages) {
        push(&worker->waiting, hash);
        return;
    }
    for (uint32_t line = 0; line < PAGE_LINES; line++) {
        __builtin_prefetch(table_row(dataset, hash->page, PAGE_LINES) + line);
    }
    push(&worker->running, hash);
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

/* For those that have waited longest. */
static void derive_pages(struct worker *worker) {
    const size_t served = smaller(length(&worker->waiting), DERIVED_TOGETHER);
    struct hash *hashes[DERIVED_TOGETHER];
    uint32_t items[CHAINS] = {0};
    union line lines[CHAINS];
    for (size_t at = 0; at < served; at++) {
        hashes[at] = pop(&worker->waiting);
        items[at * PAGE_LINES] = hashes[at]->page * PAGE_LINES;
        items[at * PAGE_LINES + 1] = hashes[at]->page * PAGE_LINES + 1;
    }
    derive_items(worker->batch->cache, items, lines);
    for (size_t at = 0; at < served; at++) {
        take_page(worker, hashes[at], &lines[at * PAGE_LINES]);
    }
}

CLONED_FOR("avx2") void cpu_hash(void *batch, uint64_t first, uint64_t end) {
    struct hash hashes[HASHES_AT_ONCE];
    struct worker worker = {batch, .next = first, .end = end};
    for (size_t at = 0; at < HASHES_AT_ONCE; at++) {
        start_next(&worker, &hashes[at]);
    }
    while (length(&worker.running) + length(&worker.waiting) > 0) {
        if (length(&worker.running) > 0 && length(&worker.waiting) < DERIVED_TOGETHER) {
            struct hash *hash = pop(&worker.running);
            take_page(&worker, hash, table_row(worker.batch->dataset, hash->page, PAGE_LINES));
        } else {
            derive_pages(&worker);
        }
    }
}
