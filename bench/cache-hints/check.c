#include "step.h"

enum { REPLAYED_SLOTS = 3, TILE_WORDS = TILE_BYTES / sizeof(uint32_t) };

static uint32_t warps_of_slot(const struct hinted_job *job, uint32_t slot) {
    const uint32_t blocks = job->blocks / SLOTS + (slot < job->blocks % SLOTS);
    return blocks * (BLOCK_THREADS / WARP_LANES);
}

static uint64_t replay_slot(const struct hinted_job *job, uint32_t slot) {
    uint32_t sum = 0;
    for (uint32_t block = slot; block < job->blocks; block += SLOTS) {
        for (uint32_t at = 0; job->hint != FETCH && at < TILE_WORDS; at++) {
            sum += random_word32(stream_seed(job->seed), (uint64_t)block * TILE_WORDS + at);
        }
        for (uint32_t read = 0; read < job->reads_per_block; read++) {
            sum += random_word32(table_seed(job->seed), table_index(job, block, read));
        }
    }
    return slot_entry(sum, warps_of_slot(job, slot));
}

bool slots_are_right(const struct hinted_job *job, const uint64_t *slots) {
    bool right = true;
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        right &= (uint32_t)slots[slot] == warps_of_slot(job, slot);
    }
    for (uint32_t sample = 0; sample < REPLAYED_SLOTS; sample++) {
        const uint32_t slot =
            (uint32_t)sampled_thread(job->first_read, sample, job->blocks) % SLOTS;
        right &= slots[slot] == replay_slot(job, slot);
    }
    return right;
}
