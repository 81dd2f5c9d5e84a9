#include "step.h"

uint32_t replayed_sum(const void *context, uint64_t chain) {
    const struct recompute_job *job = context;
    uint64_t key = walk_key(&job->walk, chain);
    uint32_t data = 0, sum = 0;
    for (uint32_t step = 0; step < job->walk.steps; step++, key += GOLDEN_STEP) {
        const uint64_t index = wanted_word(job, key, data);
        struct item state = first_state(index / ITEM_WORDS);
        mix(&job->recipe, &state);
        for (uint32_t read = 0; read < job->recipe.depth; read++) {
            const struct item line =
                random_item(job->walk.seed, chosen_line(&job->recipe, state.columns[0].a));
            absorb(&state, &line);
            mix(&job->recipe, &state);
        }
        data = item_word(&state, index % ITEM_WORDS);
        sum += data;
    }
    return sum;
}
