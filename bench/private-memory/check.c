/* The workload once more, apart from step.h and with no pointer: a and b are the two halves of
 * `words`, p and q those of `links`, and what would be a pointer is an index. */
#include "step.h"

struct replay {
    uint32_t words[2 * MOST_ELEMENTS];
    uint32_t links[2 * MOST_ELEMENTS]; /* into words */
    uint32_t r[MOST_ELEMENTS];         /* into links */
};

static void replay_values(struct replay *replay, uint32_t n, struct constants c) {
    uint32_t *a = replay->words, *b = a + n;
    for (uint32_t k = 0; k < n; k++) {
        a[k] = k % 2 ? c.high : (k + n - c.a_offset) % n;
        b[k] = c.low << (k + n - c.b_offset) % n % 32;
    }
    for (uint32_t j = 1; j < n; j++) {
        if ((int32_t)(a[j] + j) > (int32_t)c.high) {
            a[j] = (uint32_t)((int32_t)(j * (a[j] + a[j - 1])) / (int32_t)c.scale) - c.low;
        }
        if ((int32_t)(b[j] + j) < (int32_t)c.low) {
            b[j] = (uint32_t)((int32_t)(c.scale * (b[j] - b[j - 1])) / (int32_t)j) + c.high;
        }
    }
}

static void replay_pointers(struct replay *replay, uint32_t n, struct constants c) {
    uint32_t *words = replay->words, *p = replay->links, *q = p + n;
    for (uint32_t j = 0; j < n; j++) {
        p[j] = (j % 6 ? n : 0) + (j + c.p_offset) % n;
        q[j] = (j % 2 ? 0 : n) + (j + c.q_offset) % n;
    }
    for (uint32_t j = 1; j < n; j += 2) {
        if ((int32_t)words[p[j - 1]] > (int32_t)words[p[j]]) {
            words[p[j - 1]] = words[p[j]] - words[p[j - 1]];
        }
    }
    for (uint32_t j = 2; j < n; j += 2) {
        const uint32_t left = q[j - 1], right = q[j];
        if ((int32_t)words[left] <= (int32_t)words[right]) {
            q[j - 1] = right;
            q[j] = left;
        }
    }
}

static void replay_double_pointers(struct replay *replay, uint32_t n, struct constants c) {
    uint32_t *words = replay->words, *r = replay->r;
    const uint32_t *links = replay->links;
    for (uint32_t j = 0; j < n; j++) {
        r[j] = (j + c.r_offset) % n;
    }
    for (uint32_t j = 0; j + 1 < n; j++) {
        if ((int32_t)words[links[r[j]]] < (int32_t)words[links[r[j + 1]]]) {
            r[j] = n + j;
        }
        words[links[r[j]]] += j % 18 == 0;
    }
}

struct answer expected_answer(enum stage stage, struct job job) {
    const uint32_t n = job.elements;
    struct replay replay = {0};
    replay_values(&replay, n, job.constants);
    if (stage != VALUES) {
        replay_pointers(&replay, n, job.constants);
    }
    if (stage == DOUBLE_POINTERS) {
        replay_double_pointers(&replay, n, job.constants);
    }

    const uint32_t *words = replay.words, *links = replay.links;
    struct answer answer = {0};
    for (uint32_t j = 0; j < n; j++) {
        answer.out[j % OUT_WORDS] += stage == VALUES     ? words[j] - words[n + j]
                                     : stage == POINTERS ? words[links[j]] - words[links[n + j]]
                                                         : words[links[replay.r[j]]];
    }
    for (uint32_t pass = 0; pass < job.passes; pass++) {
        answer.trail = trail_add(answer.trail, answer.out);
    }
    return answer;
}
