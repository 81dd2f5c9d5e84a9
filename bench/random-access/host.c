#include "step.h"

enum { HOST_LINE_BYTES = 64 };

struct host_chain {
    uint64_t key, item;
    uint32_t sum;
};

/* The item arrives while the thread attends to its other chains. */
static inline void aim(const struct access_job *job, struct host_chain *chain, uint32_t data) {
    chain->item = random_below(walk_hash(chain->key, data), job->items);
    const char *address = (const char *)job->table + chain->item * job->item_bytes;
    __builtin_prefetch(address);
    for (uint32_t offset = HOST_LINE_BYTES; offset < job->item_bytes; offset += HOST_LINE_BYTES) {
        __builtin_prefetch(address + offset);
    }
}

/* A read with arithmetic, or an update. Its accesses are atomic only in name, since threads may
 * race: they are plain loads and stores. */
static void take_longer_step(const struct access_job *job, struct host_chain *chain,
                             uint32_t salt) {
    const uint32_t count = job->item_bytes / sizeof(uint32_t);
    const bool writes = writes_back(job, chain->key);
    uint32_t *words = (uint32_t *)job->table + chain->item * count, data = 0;
    for (uint32_t word = count; word-- > 0;) {
        data = __atomic_load_n(&words[word], __ATOMIC_RELAXED) & used_bits(job->access);
        if (writes) {
            __atomic_store_n(&words[word], updated_word(data, salt, chain->item * count + word),
                             __ATOMIC_RELAXED);
        }
        data = worked(data, word % (LANE_BYTES / sizeof(uint32_t)) ? 0 : job->rounds);
        chain->sum += data;
    }
    chain->key += GOLDEN_STEP;
    aim(job, chain, data);
}

static inline void take_step(const struct access_job *job, struct host_chain *chain,
                             uint32_t salt) {
    const uint32_t count = job->item_bytes / sizeof(uint32_t);
    uint32_t *words = (uint32_t *)job->table + chain->item * count;
    uint32_t sum = job->access == READ ? 0 : (uint32_t)chain->item;
    if (job->access == READ) {
        for (uint32_t word = 0; word < count; word++) {
            sum += words[word];
        }
    } else if (job->access == WRITE) {
        for (uint32_t word = 0; word < count; word++) {
            __atomic_store_n(&words[word], written_word(salt, chain->item * count + word),
                             __ATOMIC_RELAXED);
        }
    } else if (count == 1) {
        __atomic_fetch_xor(words, (uint32_t)xor_operand(chain->key), __ATOMIC_RELAXED);
    } else {
        __atomic_fetch_xor((uint64_t *)words, xor_operand(chain->key), __ATOMIC_RELAXED);
    }
    chain->sum += sum;
    chain->key += GOLDEN_STEP;
    aim(job, chain, job->access == READ ? words[0] : 0);
}

void access_on_host(void *context, uint64_t first_chain, uint64_t end_chain) {
    const struct access_job job = *(const struct access_job *)context;
    const uint32_t salt = write_salt(&job.walk);
    const uint64_t count = end_chain - first_chain;
    struct host_chain chains[HOST_CHAINS_PER_THREAD];
    for (uint64_t index = 0; index < count; index++) {
        chains[index] = (struct host_chain){.key = walk_key(&job.walk, first_chain + index)};
        aim(&job, &chains[index], 0);
    }
    const bool is_plain = job.access != UPDATE && job.rounds == 0;
    for (uint32_t step = 0; step < job.walk.steps; step++) {
        for (uint64_t index = 0; is_plain && index < count; index++) {
            take_step(&job, &chains[index], salt);
        }
        for (uint64_t index = 0; !is_plain && index < count; index++) {
            take_longer_step(&job, &chains[index], salt);
        }
    }
    for (uint64_t index = 0; index < count; index++) {
        job.walk.sums[first_chain + index] = chains[index].sum;
    }
}
