/* One thread's pass over its private arrays. Each stage leans harder on the stack: values, then
 * pointers to them, then pointers to those. README.md defines the steps. */
#pragma once

#include "launch.h"

enum stage { VALUES, POINTERS, DOUBLE_POINTERS };

enum { OUT_WORDS = 8, MOST_ELEMENTS = 1600 };

/* These reach a kernel as arguments, so that the compiler cannot work the answer out. */
struct constants {
    uint32_t a_offset, b_offset, p_offset, q_offset, r_offset;
    uint32_t high, low, scale;
};

struct job {
    uint32_t elements;
    uint32_t passes;
    struct constants constants; /* the offsets are below `elements` */
};

/* Words are unsigned so that they wrap, and are read as signed to compare and divide. */
struct arrays {
    uint32_t *a, *b;
    uint32_t **p, **q; /* from POINTERS on */
    uint32_t ***r;     /* DOUBLE_POINTERS only */
};

static inline struct job job_of(uint32_t elements, uint32_t passes) {
    const struct constants constants = {
        111 % elements, 55 % elements, 499 % elements, 223 % elements, 99 % elements, 500, 100, 4};
    return (struct job){elements, passes, constants};
}

STEP_FUNCTION uint64_t bytes_per_element(enum stage stage) {
    const uint64_t pointers = stage == VALUES ? 0 : stage == POINTERS ? 2 : 3;
    return 2 * sizeof(uint32_t) + pointers * sizeof(uint32_t *);
}

STEP_FUNCTION bool is_less(uint32_t a, uint32_t b) { return (int32_t)a < (int32_t)b; }

STEP_FUNCTION uint32_t quotient(uint32_t a, uint32_t b) {
    return (uint32_t)((int32_t)a / (int32_t)b);
}

/* (j + offset) mod n, without the division that would cost more than the access it leads to. */
STEP_FUNCTION uint32_t rotated(uint32_t j, uint32_t offset, uint32_t n) {
    return j + offset < n ? j + offset : j + offset - n;
}

STEP_FUNCTION void work_on_values(uint32_t *a, uint32_t *b, uint32_t n, struct constants c) {
    for (uint32_t j = 0; j < n; j++) {
        const uint32_t k = rotated(j, c.a_offset, n);
        a[k] = k % 2 == 0 ? j : c.high;
    }
    for (uint32_t j = 0; j < n; j++) {
        b[rotated(j, c.b_offset, n)] = c.low << j % 32;
    }
    for (uint32_t j = 1; j < n; j++) {
        if (is_less(c.high, a[j] + j)) {
            a[j] = quotient(j * (a[j] + a[j - 1]), c.scale) - c.low;
        }
    }
    for (uint32_t j = 1; j < n; j++) {
        if (is_less(b[j] + j, c.low)) {
            b[j] = quotient(c.scale * (b[j] - b[j - 1]), j) + c.high;
        }
    }
}

STEP_FUNCTION void work_on_pointers(struct arrays own, uint32_t n, struct constants c) {
    uint32_t **p = own.p, **q = own.q;
    for (uint32_t j = 0; j < n; j++) {
        p[j] = (j % 6 == 0 ? own.a : own.b) + rotated(j, c.p_offset, n);
    }
    for (uint32_t j = 0; j < n; j++) {
        q[j] = (j % 2 == 0 ? own.b : own.a) + rotated(j, c.q_offset, n);
    }
    for (uint32_t j = 0; j + 1 < n; j += 2) {
        if (is_less(*p[j + 1], *p[j])) {
            *p[j] = *p[j + 1] - *p[j];
        }
    }
    for (uint32_t j = 1; j + 1 < n; j += 2) {
        if (!is_less(*q[j + 1], *q[j])) {
            uint32_t *const first = q[j];
            q[j] = q[j + 1];
            q[j + 1] = first;
        }
    }
}

STEP_FUNCTION void work_on_double_pointers(struct arrays own, uint32_t n, struct constants c) {
    uint32_t ***r = own.r;
    for (uint32_t j = 0; j < n; j++) {
        r[j] = &own.p[rotated(j, c.r_offset, n)];
    }
    for (uint32_t j = 0; j + 1 < n; j++) {
        if (is_less(**r[j], **r[j + 1])) {
            r[j] = &own.q[j];
        }
        if (j % 18 == 0) {
            **r[j] += 1;
        }
    }
}

STEP_FUNCTION uint32_t element_result(enum stage stage, struct arrays own, uint32_t j) {
    return stage == VALUES     ? own.a[j] - own.b[j]
           : stage == POINTERS ? *own.p[j] - *own.q[j]
                               : **own.r[j];
}

STEP_FUNCTION void run_pass(enum stage stage, struct arrays own, struct job job,
                            uint32_t out[OUT_WORDS]) {
    work_on_values(own.a, own.b, job.elements, job.constants);
    if (stage != VALUES) {
        work_on_pointers(own, job.elements, job.constants);
    }
    if (stage == DOUBLE_POINTERS) {
        work_on_double_pointers(own, job.elements, job.constants);
    }
    memset(out, 0, OUT_WORDS * sizeof *out);
    /* Eight at a time: out[j % 8] would be a run-time index, and put `out` on the stack too. */
    for (uint32_t first = 0; first < job.elements; first += OUT_WORDS) {
        UNROLL
        for (uint32_t word = 0; word < OUT_WORDS; word++) {
            if (first + word < job.elements) {
                out[word] += element_result(stage, own, first + word);
            }
        }
    }
}

/* One word that depends on every word of every pass, so that none of them can be left out. */
STEP_FUNCTION uint32_t trail_add(uint32_t trail, const uint32_t out[OUT_WORDS]) {
    UNROLL
    for (uint32_t word = 0; word < OUT_WORDS; word++) {
        trail = trail * 33 + out[word] + 1;
    }
    return trail;
}

/* Leaves the last pass's words in `out`, and returns the trail of all. */
STEP_FUNCTION uint32_t run_job(enum stage stage, struct arrays own, struct job job,
                               uint32_t out[OUT_WORDS]) {
    uint32_t trail = 0, pass = 0;
    do {
        run_pass(stage, own, job, out);
        trail = trail_add(trail, out);
    } while (++pass < job.passes);
    return trail;
}

/* kernels.cu */

/* With the largest L1 an SM keeps room for only eight blocks, and eight of these fill it. */
enum { MOST_BLOCK_THREADS = 256 };

/* That with the smallest frame that holds `elements`. Its results are thread 0's OUT_WORDS words,
 * then each thread's trail. */
GPU_FUNCTION const void *private_kernel(enum stage stage, uint32_t elements);

/* check.c: what every thread must have computed. */

struct answer {
    uint32_t out[OUT_WORDS];
    uint32_t trail;
};

struct answer expected_answer(enum stage stage, struct job job);
