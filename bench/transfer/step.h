/* The copies that are timed together. Small transfers go back to back, each to a place of its own,
 * so that each is checked. */
#pragma once

#include "portable.h"

enum direction { TO_DEVICE, TO_HOST, BOTH };

enum { WORD_BYTES = sizeof(uint64_t) };

/* One direction's share of the buffers. A direction that is not used has no words. */
struct leg {
    uint64_t *from, *to;
    uint64_t count;
    void *began, *ended; /* marks around its copies; NULL unless both directions are used */
};

struct batch {
    struct leg out, back; /* to the device, and to the host */
    uint64_t copies;      /* in each leg */
    uint32_t seed;
    uint64_t xor_of_stream; /* of what a leg carries */
};

/* Fills the sources with random words, and the host's destination with others. Each buffer holds
 * `copies` times `bytes`. */
struct batch batch_prepare(enum direction direction, uint64_t bytes, uint64_t copies, void *buffer,
                           void *d_buffer, uint32_t seed);
/* Of the last repeat, from the leg's first copy to its last. */
double leg_gb_per_s(struct leg leg);
void batch_poison(struct batch batch);
void batch_queue(struct batch batch);
/* After each repeat: every word on the GPU, and the probes on the host. */
bool batch_arrived(struct batch batch);
/* After the last: every word on the host. */
uint64_t batch_wrong_words(struct batch batch);
