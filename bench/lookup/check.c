/* The CPU's check: the replay of a thread, and whether a function's entries differ at all. */
#include "lookup.h"

enum { BATCH = 16384, SAMPLED_THREADS = 3 };

/* By the code that fills the table, so a table that is wrong fails as a wrong look-up does. */
static const char *entries_at(const struct trial *trial, const uint32_t *indices, uint32_t count) {
    static char entries[BATCH * LOOKUP_MOST_ENTRY_BYTES];
    const struct space *space = trial->space;
    uint32_t *list = keep("list", 0, space->alloc, BATCH * sizeof *list, NULL);
    void *listed = keep("listed", 0, space->alloc, sizeof entries, NULL);
    space->copy(list, indices, count * sizeof *list);
    trial_fill(trial, (struct lookup_filling){listed, trial->job.inputs, list, 0, count});
    space->copy(entries, listed, count * (uint64_t)trial->function->entry_bytes);
    return entries;
}

bool entries_differ(const struct trial *trial, uint32_t entries) {
    static uint32_t indices[BATCH];
    const uint64_t bytes = trial->function->entry_bytes;
    const uint64_t scatter = indices_for(entries).scatter;
    for (uint32_t first = 0, count = 2 * LOOKUP_LANES; first < smaller(entries, MIB);
         count = BATCH) {
        for (uint32_t at = 1; at < count; at++) {
            indices[at] = (uint32_t)(++first * scatter % entries);
        }
        const char *found = entries_at(trial, indices, count);
        if (memcmp(found, found + bytes, (count - 1) * bytes)) {
            return true;
        }
    }
    return false;
}

/* What the entries at these indices add to a thread's sum. */
static uint32_t sum_at(const struct trial *trial, const uint32_t *indices, uint32_t count) {
    const uint32_t bytes = trial->function->entry_bytes;
    uint32_t sum = 0;
    if (trial->point->variant == NONE) {
        foreach (index, indices, count) {
            sum += trial->shape.fields ? 0 : *index;
        }
        return sum;
    }
    /* A CPU would take far longer to compute what it has looked up, so it does that only once. */
    const bool reads_table =
        trial->host_table && (trial->launches > 1 || trial->shape.pattern == LOOKUP_DEPENDENT);
    const char *const entries = reads_table ? trial->host_table : entries_at(trial, indices, count);
    for (uint64_t at = 0; at < count; at++) {
        sum += lookup_sum_of(entries + (reads_table ? indices[at] : at) * bytes, bytes);
    }
    return sum;
}

/* The word of the stream at this place among a lane's own, from a row on. */
static uint32_t stream_word(const struct trial *trial, uint32_t row, uint32_t lane, uint32_t word) {
    const uint64_t vector = lookup_vector(trial->shape, row + word / LOOKUP_VECTOR_WORDS, lane);
    const uint64_t first = trial->first_row * LOOKUP_ROW_WORDS + vector * LOOKUP_VECTOR_WORDS;
    return random_word32(trial->point->seed, first + word % LOOKUP_VECTOR_WORDS);
}

static bool holds(const struct trial *trial, const void *memory, struct lookup_sums expected) {
    struct lookup_sums found;
    trial->space->copy(&found, memory, sizeof found);
    return found.entries == expected.entries && found.stream == expected.stream;
}

/* Its sums, and the last that it wrote. Indices are gathered, unless each needs the last entry. */
static bool thread_is_right(const struct trial *trial, uint32_t thread) {
    static uint32_t indices[BATCH];
    const struct lookup_job *job = &trial->job;
    const struct lookup_shape shape = trial->shape;
    const uint32_t warp = thread / LOOKUP_LANES, lane = thread % LOOKUP_LANES;
    const uint32_t key = lookup_key(shape.pattern, job->seed, thread);
    const uint64_t end = job->run ? smaller((warp + 1ULL) * job->run, job->tiles) : job->tiles;
    uint32_t bits = key, last = 0, count = 0;
    struct lookup_sums sums = {0, job->seed};
    for (uint32_t tile = job->run ? warp * job->run : warp; tile < end;
         tile += job->run ? 1 : job->warps) {
        const uint32_t row = lookup_first_row(tile, job->read_rows);
        const uint32_t rows = lookup_first_row(tile + 1, job->read_rows) - row;
        for (uint32_t word = 0; word < rows * LOOKUP_VECTOR_WORDS; word++) {
            sums.stream += stream_word(trial, row, lane, word);
        }
        for (uint32_t step = 0; step < shape.steps; step++) {
            bits = shape.fields
                       ? lookup_field(shape, stream_word(trial, row, lane, step / shape.fields),
                                      step % shape.fields)
                       : lookup_advance(shape, job, bits, key, tile, step);
            if (count == (shape.pattern == LOOKUP_DEPENDENT ? 1 : BATCH)) {
                sums.entries += sum_at(trial, indices, count);
                count = 0;
            }
            indices[count++] = lookup_index(shape, job->indices, bits, lane, sums.entries);
        }
        last = tile;
    }
    sums.entries += sum_at(trial, indices, count);
    const uint64_t past_written = lookup_first_row(last + 1, job->written_rows);
    const bool has_written = past_written > lookup_first_row(last, job->written_rows);
    const uint64_t word = ((past_written - 1) * LOOKUP_LANES + lane) * LOOKUP_VECTOR_WORDS;
    return holds(trial, &job->sums[thread - job->first_watched], sums) &&
           (!has_written || holds(trial, &job->written[word], sums));
}

bool sums_are_right(const struct trial *trial) {
    const struct lookup_job *job = &trial->job;
    const uint64_t threads = smaller(job->warps, job->tiles) * LOOKUP_LANES;
    const uint64_t watched = smaller(threads - job->first_watched, LOOKUP_WATCHED);
    bool is_right = true;
    for (uint32_t sample = 0; is_right && sample < SAMPLED_THREADS; sample++) {
        const uint32_t place = (uint32_t)sampled_thread(job->seed, sample, watched);
        is_right = thread_is_right(trial, job->first_watched + place);
    }
    return is_right;
}
