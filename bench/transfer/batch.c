#include "benchmark.h"
#include "step.h"

/* Work for host_split: whether word i of host memory is random_word(seed, i), for every word. */
struct scan {
    const uint64_t *words;
    uint64_t seed;
    _Atomic uint64_t wrong_words;
    _Atomic uint64_t xor_of_stream; /* of what the words should be */
};

static void scan_words(void *scan, uint64_t first, uint64_t end) {
    struct scan *total = scan;
    const uint64_t *words = total->words;
    const uint64_t seed = total->seed;
    uint64_t wrong_words = 0, xor_of_stream = 0;
    for (uint64_t index = first; index < end; index++) {
        wrong_words += words[index] != random_word(seed, index);
        xor_of_stream ^= random_word(seed, index);
    }
    total->wrong_words += wrong_words;
    total->xor_of_stream ^= xor_of_stream;
}

/* The probes are a few thousand evenly spread words, the first and the last among them. Touching
 * every word between repeats would take longer than the transfer, and would leave the data in the
 * CPU's cache, where the transfer would find it. */
enum { PROBES = 2048 };

static uint64_t probe_index(uint64_t probe, uint64_t count) {
    return (count - 1) * probe / (PROBES - 1);
}

struct batch batch_prepare(enum direction direction, uint64_t bytes, uint64_t copies, void *buffer,
                           void *d_buffer, uint32_t seed) {
    uint64_t *words = buffer, *d_words = d_buffer;
    const uint64_t count = copies * bytes / WORD_BYTES;
    const uint64_t sent = direction == BOTH ? count / 2 : direction == TO_DEVICE ? count : 0;
    struct batch batch = {
        .out = {words, d_words, sent},
        .back = {d_words + sent, words + sent, count - sent},
        .copies = copies,
        .seed = seed,
    };
    if (direction == BOTH) {
        batch.out.began = gpu_mark_new();
        batch.out.ended = gpu_mark_new();
        batch.back.began = gpu_mark_new();
        batch.back.ended = gpu_mark_new();
    }
    if (batch.back.count) {
        gpu_fill_random(batch.back.from, batch.back.count * WORD_BYTES, seed);
        host_fill_random(batch.back.to, batch.back.count * WORD_BYTES, ~seed);
    }
    host_fill_random(words, sent * WORD_BYTES, seed);
    struct scan scan = {.words = words, .seed = seed};
    host_split(scan_words, &scan, sent ? sent : count);
    batch.xor_of_stream = scan.xor_of_stream;
    return batch;
}

void batch_poison(struct batch batch) {
    if (batch.out.count) {
        gpu_poison(batch.out.to, batch.out.count * WORD_BYTES);
    }
    for (uint64_t probe = 0; batch.back.count && probe < PROBES; probe++) {
        const uint64_t index = probe_index(probe, batch.back.count);
        batch.back.to[index] = ~random_word(batch.seed, index);
    }
}

double leg_gb_per_s(struct leg leg) {
    return (double)(leg.count * WORD_BYTES) / gpu_seconds_between(leg.began, leg.ended) / 1e9;
}

static void queue_copy(struct leg leg, enum gpu_queue queue, uint64_t first, uint64_t count) {
    if (leg.count == 0) {
        return;
    }
    if (leg.began && first == 0) {
        gpu_mark_queued(leg.began, queue);
    }
    gpu_copy_queued(leg.to + first, leg.from + first, count * WORD_BYTES, queue);
    if (leg.ended && first + count == leg.count) {
        gpu_mark_queued(leg.ended, queue);
    }
}

void batch_queue(struct batch batch) {
    const uint64_t count = larger(batch.out.count, batch.back.count) / batch.copies;
    for (uint64_t first = 0; first < batch.copies * count; first += count) {
        queue_copy(batch.out, GPU_QUEUE_FIRST, first, count);
        queue_copy(batch.back, GPU_QUEUE_SECOND, first, count);
    }
}

bool batch_arrived(struct batch batch) {
    const struct leg out = batch.out, back = batch.back;
    bool arrived =
        !out.count || gpu_xor_words(out.to, out.count * WORD_BYTES) == batch.xor_of_stream;
    for (uint64_t probe = 0; back.count && probe < PROBES; probe++) {
        const uint64_t index = probe_index(probe, back.count);
        arrived &= back.to[index] == random_word(batch.seed, index);
    }
    return arrived;
}

uint64_t batch_wrong_words(struct batch batch) {
    struct scan scan = {.words = batch.back.to, .seed = batch.seed};
    host_split(scan_words, &scan, batch.back.count);
    return scan.wrong_words;
}
