/* Every chain is one cycle through all its links, and only its true end passes the check. */
#include <sys/mman.h>

#include "benchmark.h"
#include "chase.h"
#include "unit.h"

enum { SEEDED_CHAINS = 200, ORIGIN = 4096 };

/* Writes the chain into memory of which only the touched pages exist, and follows it for a lap. */
static void assert_is_one_cycle(struct chain chain, uint32_t unit) {
    const uint64_t bytes = chain.links * chain.stride;
    char *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_ptr_not_equal(memory, MAP_FAILED);
    madvise(memory, bytes, MADV_NOHUGEPAGE);
    for (uint64_t position = 0; position < chain.links; position++) {
        chain_write_link(&chain, position, memory, ORIGIN, unit);
    }
    bool *visited = test_calloc(chain.links, sizeof *visited);
    uint64_t offset = chain_offset(&chain, 0);
    for (uint64_t load = 0; load < chain.links; load++) {
        assert_true(offset < bytes && !visited[offset / chain.stride]);
        assert_true(chase_end_is_right(&chain, 0, load, offset));
        visited[offset / chain.stride] = true;
        offset = (*(const uint64_t *)(memory + offset) - ORIGIN) * unit;
    }
    assert_int_equal(offset, chain_offset(&chain, 0));
    test_free(visited);
    munmap(memory, bytes);
}

TEST(every_short_chain_is_one_cycle) {
    for (uint64_t links = 2; links <= 260; links++) {
        assert_is_one_cycle(chain_make(links, sizeof(uint64_t), links), 1);
    }
}

TEST(seeded_chains_of_every_kind_are_one_cycle) {
    for (uint64_t seed = 0; seed < SEEDED_CHAINS; seed++) {
        const uint64_t bits = random_word(seed, 0), links = 2 + random_below(bits, 5000);
        const bool scattered = bits & 1;
        const uint64_t stride = (1 + random_word(seed, 1) % 5) * (scattered ? LINE_BYTES : 8);
        struct chain chain = chain_make(links, stride, seed);
        chain.scattered = scattered;
        chain.linear = bits & 2;
        assert_is_one_cycle(chain, bits & 4 ? 4 : 1);
    }
}

TEST(offsets_do_not_wrap_at_4_gib) {
    struct chain chain = chain_make(1001, 9 * MIB, 1);
    assert_is_one_cycle(chain, 1);
    chain.scattered = true;
    assert_is_one_cycle(chain, 1);
}

TEST(links_do_not_wrap_at_32_bits) {
    const struct chain chain = chain_make(10 * GIB, sizeof(uint64_t), 1);
    uint32_t high_links = 0;
    for (uint64_t position = 0; position < 1000; position++) {
        const uint64_t link = chain_shuffle(&chain, position);
        assert_true(link < chain.links && link != chain_shuffle(&chain, position + 4 * GIB));
        high_links += link >= 5 * GIB;
    }
    assert_in_range(high_links, 430, 570);
}

/* A prefetcher would find any distance between links that came up often. */
TEST(a_random_order_has_no_favourite_distance) {
    enum { LINKS = 4096 };
    for (uint64_t seed = 0; seed < 20; seed++) {
        const struct chain chain = chain_make(LINKS, 1, seed);
        uint32_t times[LINKS] = {0};
        for (uint64_t at = 0; at < LINKS; at++) {
            const uint64_t distance = chain_offset(&chain, at + 1) - chain_offset(&chain, at);
            assert_in_range(++times[distance % LINKS], 1, 24);
        }
    }
}

TEST(a_chase_that_ends_elsewhere_is_refused) {
    const struct chain chain = chain_make(1000, LINE_BYTES, 3);
    const uint64_t start = 990, end = chain_offset(&chain, (start + CHASE_LOADS) % chain.links);
    assert_true(chase_end_is_right(&chain, start, CHASE_LOADS, end));
    assert_false(chase_end_is_right(&chain, start, CHASE_LOADS - 1, end));
    assert_false(chase_end_is_right(&chain, start, CHASE_LOADS, end + 4 * GIB));
    assert_false(chase_end_is_right(&chain, start, CHASE_LOADS, UINT64_MAX / 255 * POISON_BYTE));
}

TEST(a_kernel_that_loads_nothing_is_refused_on_any_short_chain) {
    for (uint64_t links = 2; links < CHASE_LOADS; links++) {
        const struct chain chain = chain_make(links, LINE_BYTES, 1);
        assert_false(chase_end_is_right(&chain, 0, CHASE_LOADS, chain_offset(&chain, 0)));
    }
}

TEST(the_warm_up_fills_the_cache_but_never_laps) {
    const struct chain small = chain_make(100, LINE_BYTES, 1), large = chain_make(GIB, KIB, 1);
    assert_int_equal(chase_warm_links(&small, MIB), 100);
    assert_in_range(chase_warm_links(&large, MIB), 2 * MIB / LINE_BYTES, 8 * MIB / LINE_BYTES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_short_chain_is_one_cycle),
        cmocka_unit_test(seeded_chains_of_every_kind_are_one_cycle),
        cmocka_unit_test(offsets_do_not_wrap_at_4_gib),
        cmocka_unit_test(links_do_not_wrap_at_32_bits),
        cmocka_unit_test(a_random_order_has_no_favourite_distance),
        cmocka_unit_test(a_chase_that_ends_elsewhere_is_refused),
        cmocka_unit_test(a_kernel_that_loads_nothing_is_refused_on_any_short_chain),
        cmocka_unit_test(the_warm_up_fills_the_cache_but_never_laps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
