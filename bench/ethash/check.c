#include "step.h"

#include "base.h"
#include "random.h"

/* From the test suites of chfast/ethash and ethereum/go-ethereum. All use epoch 0's seed. */
static const struct published {
    uint64_t cache_bytes, dataset_bytes, nonce;
    const char *header, *mix, *hash;
} published[] = {
    {16776896, 1073739904, 0x4242424242424242,
     "0x2a8de2adf89af77358250bf908bf04ba94a6e8c3ba87775564a41d269a05e4ce",
     "0x58f759ede17a706c93f13030328bcea40c1d1341fb26f2facd21ceb0dae57017",
     "0xdd47fd2d98db51078356852d7c4014e6a5d6c387c35f40e2875b74a256ed7906"},
    {16776896, 1073739904, 0x307692cf71b12f6d,
     "0x100cbec5e5ef82991290d0d93d758f19082e71f234cf479192a8b94df6da6bfe",
     "0xe55d02c555a7969361cf74a9ec6211d8c14e4517930a00442f171bdb1698d175",
     "0xab9b13423cface72cbec8424221651bc2e384ef0f7a560e038fc68c8d8684829"},
    {1024, 32768, 0, "0xc9149cc0386e689d789a1c2f3d5d169a61a6218ed30e74414dc736e442ef3d1f",
     "0xe4073cffaef931d37117cefd9afd27ea0f1cad6a981dd2605c4a1ac97c519800",
     "0xd3539235ee2e6f8db665c0a72169f55b7f6c605712330b778ec3944f0eb5a557"},
};

static union line reference_item(struct table cache, uint32_t item) {
    union line mix = cache.lines[item % cache.rows];
    mix.words[0] ^= item;
    mix = line_hash(mix);
    for (uint32_t parent = 0; parent < ITEM_PARENTS; parent++) {
        const uint32_t row = fnv(item ^ parent, mix.words[parent % LINE_WORDS]) % cache.rows;
        line_fold(&mix, &cache.lines[row]);
    }
    return line_hash(mix);
}

struct result reference_hash(const struct batch *batch, uint64_t index) {
    const union line seed = hash_seed(batch, index);
    union line mix[PAGE_LINES] = {seed, seed};
    for (uint32_t read = 0; read < HASH_READS; read++) {
        const uint32_t word = mix[read % PAGE_WORDS / LINE_WORDS].words[read % LINE_WORDS];
        const uint32_t page = fnv(read ^ seed.words[0], word) % batch->dataset.rows;
        for (uint32_t line = 0; line < PAGE_LINES; line++) {
            const union line item = reference_item(batch->cache, page * PAGE_LINES + line);
            line_fold(&mix[line], &item);
        }
    }
    return hash_result(seed, mix_digest(mix));
}

bool output_is_right(const struct batch *batch, const struct space *space, uint32_t seed,
                     const struct result expected[SAMPLED_HASHES]) {
    uint8_t first[sizeof *batch->first];
    space->copy(first, batch->first, sizeof first);
    bool is_right = memcmp(first, expected, sizeof first) == 0;
    for (uint32_t sample = 0; sample < SAMPLED_HASHES; sample++) {
        uint64_t head;
        space->copy(&head, &batch->heads[sampled_thread(seed, sample, batch->hashes)], sizeof head);
        is_right &= head == expected[sample].hash.pairs[0];
    }
    return is_right;
}

static bool reads_as(union digest digest, const char *text) {
    return strcmp(digest_text(digest.bytes), text) == 0;
}

bool contradicts_published(const struct batch *batch, uint32_t epoch, const struct result *first) {
    foreach (known, published, COUNT_OF(published)) {
        if (epoch == 0 && batch->cache.rows == known->cache_bytes / LINE_BYTES &&
            batch->dataset.rows == known->dataset_bytes / PAGE_BYTES &&
            batch->first_nonce == known->nonce && reads_as(batch->header, known->header)) {
            return !reads_as(first->mix, known->mix) || !reads_as(first->hash, known->hash);
        }
    }
    return false;
}
