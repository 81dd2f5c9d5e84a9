#include "step.h"

enum { BATCH = HOST_CHAINS_PER_THREAD };

void store_items_on_host(void *context, uint64_t first_item, uint64_t end_item) {
    const struct recompute_job job = *(const struct recompute_job *)context;
    for (uint64_t first = first_item; first < end_item; first += BATCH) {
        const uint64_t count = smaller(BATCH, end_item - first);
        for (uint64_t index = first; index < first + count; index++) {
            job.dataset[index] = first_state(index);
        }
        derive_side_by_side(&job.recipe, &job.dataset[first], count);
    }
}

/* Where only some words are stored the chains fall out of step, so each counts its own. */
struct chain {
    uint64_t key, index;
    uint32_t steps_left, sum;
};

static inline void want_next(const struct consumer_job *job, struct chain *chain, uint32_t data) {
    chain->index = wanted_word(&job->whole, chain->key, data);
    if (chain->index < job->stored_words) {
        __builtin_prefetch((const uint32_t *)job->whole.dataset + chain->index);
    }
}

static inline void take(const struct consumer_job *job, struct chain *chain, uint32_t data) {
    chain->sum += data;
    chain->steps_left--;
    chain->key += GOLDEN_STEP;
    want_next(job, chain, data);
}

/* Gives a word to each chain that wants a stored one. False if none did. */
static bool load_for_chains(const struct consumer_job *job, struct chain *chains, uint64_t count) {
    bool loaded = false;
    for (struct chain *chain = chains; chain < chains + count; chain++) {
        if (chain->steps_left > 0 && chain->index < job->stored_words) {
            take(job, chain, ((const uint32_t *)job->whole.dataset)[chain->index]);
            loaded = true;
        }
    }
    return loaded;
}

/* The same for those that want a derived one. `naive` derives one item after another, waiting for
 * every line; so does a lone chain, which has no other to share a vector with. */
static bool derive_for_chains(const struct consumer_job *job, struct chain *chains,
                              uint64_t count) {
    const bool in_turn = job->variant == NAIVE || count == 1;
    struct chain *waiting[BATCH];
    struct item items[BATCH];
    uint64_t waiting_count = 0;
    for (struct chain *chain = chains; chain < chains + count; chain++) {
        if (chain->steps_left > 0 && chain->index >= job->stored_words) {
            const uint64_t item = chain->index / ITEM_WORDS;
            items[waiting_count] =
                in_turn ? derive_item(&job->whole.recipe, item) : first_state(item);
            waiting[waiting_count++] = chain;
        }
    }
    if (!in_turn) {
        derive_side_by_side(&job->whole.recipe, items, waiting_count);
    }
    for (uint64_t at = 0; at < waiting_count; at++) {
        take(job, waiting[at], ((const uint32_t *)&items[at])[waiting[at]->index % ITEM_WORDS]);
    }
    return waiting_count > 0;
}

void consume_on_host(void *context, uint64_t first_chain, uint64_t end_chain) {
    const struct consumer_job job = *(const struct consumer_job *)context;
    const struct walk *walk = &job.whole.walk;
    const uint64_t count = end_chain - first_chain;
    struct chain chains[BATCH];
    for (uint64_t at = 0; at < count; at++) {
        chains[at] = (struct chain){walk_key(walk, first_chain + at), .steps_left = walk->steps};
        want_next(&job, &chains[at], 0);
    }
    for (bool is_busy = true; is_busy;) {
        uint32_t run = 0;
        while (run < job.longest_run && load_for_chains(&job, chains, count)) {
            run++;
        }
        is_busy = derive_for_chains(&job, chains, count) || run > 0;
    }
    for (uint64_t at = 0; at < count; at++) {
        walk->sums[first_chain + at] = chains[at].sum;
    }
}
