#include "unit.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base.h"
#include "ethash/epoch.h"
#include "ethash/step.h"
#include "random.h"

enum { HASHES = 41, SEED = 7 };

static struct result first;
static uint64_t heads[HASHES];

static union digest digest_of(const char *hex) {
    union digest digest;
    for (size_t byte = 0; byte < sizeof digest.bytes; byte++) {
        const char pair[] = {hex[2 * byte], hex[2 * byte + 1], 0};
        digest.bytes[byte] = (uint8_t)strtoul(pair, NULL, 16);
    }
    return digest;
}

static void assert_digest(union digest digest, const char *hex) {
    assert_string_equal(digest_text(digest.bytes) + 2, hex);
}

static struct batch batch_of(uint64_t cache_bytes, uint64_t dataset_bytes) {
    const struct batch batch = {
        .cache = table_of(malloc(cache_bytes), cache_bytes / LINE_BYTES),
        .dataset = table_of(NULL, dataset_bytes / PAGE_BYTES),
        .hashes = HASHES,
        .first = &first,
        .heads = heads,
    };
    cpu_make_cache(batch.cache, epoch_seed(0));
    return batch;
}

static struct batch small_published_batch(void) {
    struct batch batch = batch_of(1024, 32768);
    batch.header = digest_of("c9149cc0386e689d789a1c2f3d5d169a61a6218ed30e74414dc736e442ef3d1f");
    return batch;
}

/* In two uneven shares, as threads would. */
static void assert_matches_reference(struct batch *batch) {
    memset(&first, 0, sizeof first);
    memset(heads, 0, sizeof heads);
    cpu_hash(batch, batch->hashes / 7, batch->hashes);
    cpu_hash(batch, 0, batch->hashes / 7);
    const struct result expected = reference_hash(batch, 0);
    assert_memory_equal(&first, &expected, sizeof first);
    for (uint64_t index = 0; index < HASHES; index++) {
        assert_int_equal(heads[index],
                         index < batch->hashes ? reference_hash(batch, index).hash.pairs[0] : 0);
    }
}

/* The benchmark never hashes more than a block; the cache's published digest needs the sponge. */
static union digest keccak_256_of(struct table table) {
    enum { BLOCK_WORDS = KECCAK_STATE_WORDS - 2 * KECCAK_256_WORDS };
    uint64_t sponge[KECCAK_STATE_WORDS] = {0};
    const uint64_t words = table.rows * (uint64_t)KECCAK_512_WORDS;
    for (uint64_t word = 0; word < words; word++) {
        sponge[word % BLOCK_WORDS] ^=
            table.lines[word / KECCAK_512_WORDS].pairs[word % KECCAK_512_WORDS];
        if (word % BLOCK_WORDS == BLOCK_WORDS - 1) {
            keccak_permute(sponge);
        }
    }
    sponge[words % BLOCK_WORDS] ^= 1;
    sponge[BLOCK_WORDS - 1] ^= UINT64_C(1) << 63;
    keccak_permute(sponge);
    return (union digest){.pairs = {sponge[0], sponge[1], sponge[2], sponge[3]}};
}

TEST(epochs_have_the_published_sizes_and_seeds) {
    assert_int_equal(epoch_cache_bytes(0), 16776896);
    assert_int_equal(epoch_dataset_bytes(0), 1073739904);
    assert_int_equal(epoch_cache_bytes(1), 16907456);
    assert_int_equal(epoch_dataset_bytes(1), 1082130304);
    assert_int_equal(epoch_cache_bytes(2047), 285081536);
    assert_int_equal(epoch_dataset_bytes(2047), 18245220736);
    assert_digest(epoch_seed(1),
                  "290decd9548b62a8d60345a988386fc84ba6bc95484008f6362f93160ef3e563");
    assert_digest(epoch_seed(2),
                  "510e4e770828ddbf7f7b00ab00a9f6adaf81c0dc9cc85f1f8249c256942d61d9");
}

TEST(the_last_epoch_is_the_last_with_32_bit_items) {
    assert_true(epoch_dataset_bytes(LAST_EPOCH) <= LARGEST_TABLE_BYTES);
    assert_true(epoch_dataset_bytes(LAST_EPOCH + 1) > LARGEST_TABLE_BYTES);
}

TEST(the_epoch_that_fits_does_and_is_the_last) {
    for (uint64_t trial = 0; trial < 50; trial++) {
        const uint64_t bytes = 2 * GIB + random_below(random_word(SEED, trial), 200 * GIB);
        const uint32_t epoch = epoch_that_fits(bytes, true);
        assert_true(epoch_cache_bytes(epoch) + epoch_dataset_bytes(epoch) <= bytes);
        assert_true(epoch_cache_bytes(epoch + 2) + epoch_dataset_bytes(epoch + 2) > bytes);
    }
    assert_int_equal(epoch_that_fits(MIB, true), 0);
    assert_int_equal(epoch_that_fits(32 * MIB, false), 128);
    assert_int_equal(epoch_that_fits(80 * GIB, false), LAST_EPOCH);
}

TEST(wrapping_is_the_remainder) {
    for (uint64_t trial = 0; trial < 100000; trial++) {
        const uint32_t rows = (uint32_t)larger(random_word32(SEED, trial) >> trial % 32, 1);
        const uint32_t values[] = {random_word32(SEED + 1, trial), 0, rows - 1, rows, UINT32_MAX};
        for (size_t index = 0; index < COUNT_OF(values); index++) {
            assert_int_equal(table_wrap(table_of(NULL, rows), values[index]), values[index] % rows);
        }
    }
}

TEST(epoch_0_gives_the_published_cache_and_hashes) {
    struct batch batch = batch_of(epoch_cache_bytes(0), epoch_dataset_bytes(0));
    assert_digest(keccak_256_of(batch.cache),
                  "35ded12eecf2ce2e8da2e15c06d463aae9b84cb2530a00b932e4bbc484cde353");
    batch.hashes = 2;

    static const struct {
        uint64_t nonce;
        const char *header, *mix, *hash;
    } cases[] = {
        {0x4242424242424242, "2a8de2adf89af77358250bf908bf04ba94a6e8c3ba87775564a41d269a05e4ce",
         "58f759ede17a706c93f13030328bcea40c1d1341fb26f2facd21ceb0dae57017",
         "dd47fd2d98db51078356852d7c4014e6a5d6c387c35f40e2875b74a256ed7906"},
        {0x307692cf71b12f6d, "100cbec5e5ef82991290d0d93d758f19082e71f234cf479192a8b94df6da6bfe",
         "e55d02c555a7969361cf74a9ec6211d8c14e4517930a00442f171bdb1698d175",
         "ab9b13423cface72cbec8424221651bc2e384ef0f7a560e038fc68c8d8684829"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        batch.header = digest_of(cases[index].header);
        batch.first_nonce = cases[index].nonce;
        assert_matches_reference(&batch);
        assert_digest(first.mix, cases[index].mix);
        assert_digest(first.hash, cases[index].hash);
        assert_false(contradicts_published(&batch, 0, &first));
        assert_true(contradicts_published(&batch, 0, &(struct result){0}));
    }
    free(batch.cache.lines);
}

TEST(full_and_light_give_the_small_published_hash) {
    struct batch batch = small_published_batch();
    assert_matches_reference(&batch);
    batch.dataset.lines = malloc(32768);
    batch.stored_pages = batch.dataset.rows;
    cpu_make_dataset(&batch, 37, 32768 / LINE_BYTES);
    cpu_make_dataset(&batch, 0, 37);
    assert_matches_reference(&batch);
    assert_digest(first.mix, "e4073cffaef931d37117cefd9afd27ea0f1cad6a981dd2605c4a1ac97c519800");
    assert_digest(first.hash, "d3539235ee2e6f8db665c0a72169f55b7f6c605712330b778ec3944f0eb5a557");

    batch.first_nonce = UINT64_MAX - 3;
    assert_matches_reference(&batch);
    free(batch.dataset.lines);
    free(batch.cache.lines);
}

/* Exactly the stored pages are allocated, and every hash is compared. */
TEST(partial_gives_the_reference_hashes_at_any_share) {
    enum { MANY = 150, PAGES = 32768 / PAGE_BYTES };
    uint64_t wanted[MANY], found[MANY];
    struct batch partial = small_published_batch();
    for (uint64_t index = 0; index < MANY; index++) {
        wanted[index] = reference_hash(&partial, index).hash.pairs[0];
    }
    partial.heads = found;
    static const uint32_t shares[] = {0, 1, PAGES / 2, PAGES - 1, PAGES};
    for (size_t at = 0; at < COUNT_OF(shares); at++) {
        partial.stored_pages = shares[at];
        partial.dataset.lines = malloc(larger((uint64_t)shares[at] * PAGE_BYTES, 1));
        cpu_make_dataset(&partial, 0, (uint64_t)shares[at] * PAGE_LINES);
        memset(found, 0, sizeof found);
        cpu_hash(&partial, 0, 3);
        cpu_hash(&partial, 3, MANY);
        assert_memory_equal(found, wanted, sizeof found);

        /* It does read what is stored. */
        memset(partial.dataset.lines, 0, (uint64_t)shares[at] * PAGE_BYTES);
        cpu_hash(&partial, 0, 30);
        assert_int_equal(memcmp(found, wanted, sizeof found) != 0, shares[at] > 0);
        free(partial.dataset.lines);
    }
    free(partial.cache.lines);
}

/* Of a 6 GiB dataset, only the pages that one hash reads are made, or take any memory. */
TEST(a_dataset_reaches_past_4_gib) {
    const uint64_t bytes = epoch_dataset_bytes(640);
    struct batch batch = batch_of(LINE_BYTES * UINT64_C(1001), bytes);
    batch.hashes = 1;
    batch.stored_pages = batch.dataset.rows;
    batch.dataset.lines = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_ptr_not_equal(batch.dataset.lines, MAP_FAILED);
    const union line seed = hash_seed(&batch, 0);
    union line mix[PAGE_LINES] = {seed, seed};
    uint64_t last_item = 0;
    for (uint32_t step = 0; step < HASH_READS; step++) {
        const uint64_t item =
            (uint64_t)wanted_page(batch.dataset, seed.words[0], step, mix) * PAGE_LINES;
        cpu_make_dataset(&batch, item, item + PAGE_LINES);
        line_fold(&mix[0], &batch.dataset.lines[item]);
        line_fold(&mix[1], &batch.dataset.lines[item + 1]);
        last_item = larger(last_item, item);
    }
    assert_true(last_item * LINE_BYTES > 4 * GIB);
    assert_matches_reference(&batch);
    munmap(batch.dataset.lines, bytes);

    batch.dataset = table_of(NULL, epoch_dataset_bytes(LAST_EPOCH) / PAGE_BYTES);
    batch.stored_pages = 0;
    assert_matches_reference(&batch);
    free(batch.cache.lines);
}

TEST(any_wrong_byte_of_an_outcome_is_caught) {
    struct batch batch = small_published_batch();
    const struct space *space = space_of(TARGET_HOST);
    struct result expected[SAMPLED_HASHES];
    for (uint32_t sample = 0; sample < SAMPLED_HASHES; sample++) {
        expected[sample] = reference_hash(&batch, sampled_thread(SEED, sample, HASHES));
    }
    cpu_hash(&batch, 0, HASHES);
    assert_true(output_is_right(&batch, space, SEED, expected));
    assert_false(contradicts_published(&batch, 0, &first));
    for (size_t byte = 0; byte < sizeof first; byte++) {
        ((uint8_t *)&first)[byte] ^= 1;
        assert_false(output_is_right(&batch, space, SEED, expected));
        assert_true(contradicts_published(&batch, 0, &first));
        assert_false(contradicts_published(&batch, 1, &first));
        ((uint8_t *)&first)[byte] ^= 1;
    }
    for (uint32_t byte = 0; byte < SAMPLED_HASHES * sizeof *heads; byte++) {
        uint8_t *head = (uint8_t *)&heads[sampled_thread(SEED, byte / sizeof *heads, HASHES)];
        head[byte % sizeof *heads] ^= 1;
        assert_false(output_is_right(&batch, space, SEED, expected));
        head[byte % sizeof *heads] ^= 1;
    }
    free(batch.cache.lines);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(epochs_have_the_published_sizes_and_seeds),
        cmocka_unit_test(the_last_epoch_is_the_last_with_32_bit_items),
        cmocka_unit_test(the_epoch_that_fits_does_and_is_the_last),
        cmocka_unit_test(wrapping_is_the_remainder),
        cmocka_unit_test(epoch_0_gives_the_published_cache_and_hashes),
        cmocka_unit_test(full_and_light_give_the_small_published_hash),
        cmocka_unit_test(partial_gives_the_reference_hashes_at_any_share),
        cmocka_unit_test(a_dataset_reaches_past_4_gib),
        cmocka_unit_test(any_wrong_byte_of_an_outcome_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
