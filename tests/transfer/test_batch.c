/* A batch's copies and checks, with plain memory as the GPU and a copy that can be made to fail. */
#include "device.h"
#include "gpu.h"
#include "host.h"
#include "topology.h"
#include "transfer/step.h"
#include "unit.h"

#include <math.h>
#include <string.h>

enum { SEED = 3, COPIES = 5, MOST_BYTES = 65552, NEVER = -1 };
static uint64_t buffer[COPIES * MOST_BYTES / WORD_BYTES], d_buffer[COUNT_OF(buffer)];
static int copies_before_a_lost_one = NEVER;
static uint64_t queued_bytes[GPU_QUEUES];

/* The labels are the names that the linker's --wrap looks for. */
void copy(void *to, const void *from, uint64_t bytes,
          enum gpu_queue queue) __asm__("__wrap_gpu_copy_queued");
void poison(void *memory, uint64_t bytes) __asm__("__wrap_gpu_poison");
void fill(void *memory, uint64_t bytes, uint64_t seed) __asm__("__wrap_gpu_fill_random");
uint64_t fold(const uint64_t *words, uint64_t bytes) __asm__("__wrap_gpu_xor_words");
void *new_mark(void) __asm__("__wrap_gpu_mark_new");
void queue_mark(double *mark, enum gpu_queue queue) __asm__("__wrap_gpu_mark_queued");
double between(const double *earlier, const double *later) __asm__("__wrap_gpu_seconds_between");

void *new_mark(void) {
    static double marks[4];
    static size_t made;
    return &marks[made++ % COUNT_OF(marks)];
}

/* The first queue carries 1 GB/s, and the second 4. */
void queue_mark(double *mark, enum gpu_queue queue) {
    *mark = (double)queued_bytes[queue] / (queue == GPU_QUEUE_FIRST ? 1e9 : 4e9);
}

double between(const double *earlier, const double *later) { return *later - *earlier; }

void copy(void *to, const void *from, uint64_t bytes, enum gpu_queue queue) {
    queued_bytes[queue] += bytes;
    if (copies_before_a_lost_one-- != 0) {
        memcpy(to, from, bytes);
    }
}

void poison(void *memory, uint64_t bytes) { memset(memory, POISON_BYTE, bytes); }

void fill(void *memory, uint64_t bytes, uint64_t seed) { host_fill_random(memory, bytes, seed); }

uint64_t fold(const uint64_t *words, uint64_t bytes) {
    uint64_t folded = 0;
    for (uint64_t index = 0; index < bytes / WORD_BYTES; index++) {
        folded ^= words[index];
    }
    return folded;
}

static bool repeat(struct batch batch, int lost_copy) {
    copies_before_a_lost_one = lost_copy;
    memset(queued_bytes, 0, sizeof queued_bytes);
    batch_poison(batch);
    batch_queue(batch);
    return batch_arrived(batch);
}

TEST(a_batch_moves_its_bytes_and_any_lost_copy_is_found) {
    static const uint64_t sizes[] = {16, 4112, MOST_BYTES};
    for (enum direction direction = TO_DEVICE; direction <= BOTH; direction++) {
        for (const uint64_t *bytes = sizes; bytes < sizes + COUNT_OF(sizes); bytes++) {
            const struct batch batch =
                batch_prepare(direction, *bytes, COPIES, buffer, d_buffer, SEED);
            for (int lost = 0; lost < (direction == BOTH ? 2 : 1) * COPIES; lost++) {
                assert_true(repeat(batch, NEVER));
                assert_int_equal(batch_wrong_words(batch), 0);
                assert_false(repeat(batch, lost));
            }
            const uint64_t out = queued_bytes[GPU_QUEUE_FIRST];
            const uint64_t back = queued_bytes[GPU_QUEUE_SECOND];
            assert_int_equal(out + back, COPIES * *bytes);
            assert_true(direction == BOTH ? out == back : !(direction == TO_HOST ? out : back));
        }
    }
}

TEST(one_wrong_bit_is_found_at_either_end) {
    const struct batch batch = batch_prepare(BOTH, MOST_BYTES, COPIES, buffer, d_buffer, SEED);
    assert_int_equal(batch_wrong_words(batch), batch.back.count);
    assert_true(repeat(batch, NEVER));
    batch.back.to[1] ^= 1; /* between two probes */
    assert_int_equal(batch_wrong_words(batch), 1);
    batch.out.to[1] ^= 1;
    assert_false(batch_arrived(batch));
}

TEST(each_direction_is_timed_around_all_its_own_copies) {
    const struct batch batch = batch_prepare(BOTH, MOST_BYTES, COPIES, buffer, d_buffer, SEED);
    assert_true(repeat(batch, NEVER));
    assert_float_equal(leg_gb_per_s(batch.out), 1, 1e-6);
    assert_float_equal(leg_gb_per_s(batch.back), 4, 1e-6);
}

TEST(links_carry_what_their_generation_allows) {
    assert_float_equal(link_gb_per_s(1, 1), 0.25, 1e-6);
    assert_float_equal(link_gb_per_s(3, 16), 15.754, 1e-3);
    assert_float_equal(link_gb_per_s(4, 8), 15.754, 1e-3);
    assert_float_equal(link_gb_per_s(5, 16), 63.015, 1e-3);
    assert_true(isnan(link_gb_per_s(-1, 16)));
    assert_true(isnan(link_gb_per_s(5, -1)));
    assert_true(isnan(link_gb_per_s(7, 16)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_moves_its_bytes_and_any_lost_copy_is_found),
        cmocka_unit_test(one_wrong_bit_is_found_at_either_end),
        cmocka_unit_test(each_direction_is_timed_around_all_its_own_copies),
        cmocka_unit_test(links_carry_what_their_generation_allows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
