#include "step.h"

enum { STORES_READ_BACK = 4 }; /* for each chain that is replayed */

/* A word of an item as a chain uses it. Each lane does its arithmetic on its first. */
static uint32_t used_word(const struct access_job *job, uint64_t item, uint32_t word) {
    const uint64_t index = item * (job->item_bytes / sizeof(uint32_t)) + word;
    return worked(random_word32(job->walk.seed, index) & used_bits(job->access),
                  word % (LANE_BYTES / sizeof(uint32_t)) ? 0 : job->rounds);
}

static bool holds_its_store(const struct access_job *job, uint64_t item) {
    const uint32_t salt = write_salt(&job->walk), words = job->item_bytes / sizeof(uint32_t);
    const struct space *space = space_of(job->device->target);
    uint32_t found[LARGEST_ITEM_BYTES / sizeof(uint32_t)];
    space->copy(found, (const uint32_t *)job->table + item * words, job->item_bytes);
    for (uint64_t index = item * words; index < (item + 1) * words; index++) {
        const uint32_t updated = updated_word(random_word32(job->walk.seed, index), salt, index);
        if (found[index % words] != (job->access == WRITE ? written_word(salt, index) : updated)) {
            return false;
        }
    }
    return true;
}

/* A chain that loads sums every word of its items. One that only stores sums the items' numbers.
 * A few stores are read back on the way, and one that is lost spoils the sum. */
uint32_t replayed_sum(const void *context, uint64_t chain) {
    const struct access_job *job = context;
    const struct slice slice = slice_of(job, chain);
    uint64_t key = walk_key(&job->walk, chain);
    const uint32_t gap = job->walk.steps / STORES_READ_BACK + 1;
    uint32_t data = 0, sum = 0, due = (job->walk.steps - 1) % gap;
    for (uint32_t step = 0; step < job->walk.steps; step++, key += GOLDEN_STEP) {
        const uint64_t item = slice.first + random_below(walk_hash(key, data), slice.items);
        if (step >= due && (job->access == WRITE || writes_back(job, key))) {
            sum += !holds_its_store(job, item);
            due += gap;
        }
        if (!loads(job->access)) {
            sum += (uint32_t)item;
            continue;
        }
        data = used_word(job, item, 0);
        sum += data;
        for (uint32_t word = 1; word < job->item_bytes / sizeof(uint32_t); word++) {
            sum += used_word(job, item, word);
        }
    }
    return sum;
}

bool atomics_arrived(const struct access_job *job, uint64_t change) {
    uint64_t expected = 0;
    for (uint64_t chain = 0; chain < job->walk.chains; chain++) {
        const uint64_t key = walk_key(&job->walk, chain);
        expected ^= store_hash(key) ^ store_hash(key + job->walk.steps * GOLDEN_STEP);
    }
    return job->item_bytes == sizeof(uint64_t)
               ? change == expected
               : (uint32_t)(change ^ (change >> 32)) == (uint32_t)expected;
}
