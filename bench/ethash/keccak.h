/* Keccak for messages of whole 64-bit words that fit one block, which is all that Ethash hashes.
 * The padding is the original one, not SHA-3's. */
#pragma once

#include "portable.h"

enum { KECCAK_STATE_WORDS = 25, KECCAK_ROUNDS = 24, KECCAK_256_WORDS = 4, KECCAK_512_WORDS = 8 };

/* In constant memory, a round's constant does not queue behind the reads of the dataset. */
#if defined(__CUDA_ARCH__)
#define KECCAK_TABLE static __constant__ const
#else
#define KECCAK_TABLE static const
#endif

/* The state stays in registers only where all of this is inlined, with constant lengths. */
#if defined(__CUDACC__)
#define INLINED_STEP STEP_FUNCTION
#else
#define INLINED_STEP STEP_FUNCTION __attribute__((always_inline))
#endif

KECCAK_TABLE uint64_t keccak_round_constants[KECCAK_ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

INLINED_STEP uint64_t keccak_rotate(uint64_t word, uint32_t bits) {
    return word << bits | word >> (64 - bits);
}

INLINED_STEP uint64_t keccak_parity(const uint64_t *column) {
    return column[0] ^ column[5] ^ column[10] ^ column[15] ^ column[20];
}

INLINED_STEP void keccak_chi(uint64_t *row, uint64_t a, uint64_t b, uint64_t c, uint64_t d,
                             uint64_t e) {
    row[0] = a ^ (~b & c);
    row[1] = b ^ (~c & d);
    row[2] = c ^ (~d & e);
    row[3] = d ^ (~e & a);
    row[4] = e ^ (~a & b);
}

/* Theta gives d0..d4. Each row of the result then gathers its five words (pi), rotates them (rho)
 * and combines them (chi), so that few values are live at once. */
INLINED_STEP void keccak_round(uint64_t *out, const uint64_t *in, uint64_t constant) {
    const uint64_t d0 = keccak_parity(in + 4) ^ keccak_rotate(keccak_parity(in + 1), 1);
    const uint64_t d1 = keccak_parity(in + 0) ^ keccak_rotate(keccak_parity(in + 2), 1);
    const uint64_t d2 = keccak_parity(in + 1) ^ keccak_rotate(keccak_parity(in + 3), 1);
    const uint64_t d3 = keccak_parity(in + 2) ^ keccak_rotate(keccak_parity(in + 4), 1);
    const uint64_t d4 = keccak_parity(in + 3) ^ keccak_rotate(keccak_parity(in + 0), 1);
    keccak_chi(out + 0, in[0] ^ d0, keccak_rotate(in[6] ^ d1, 44), keccak_rotate(in[12] ^ d2, 43),
               keccak_rotate(in[18] ^ d3, 21), keccak_rotate(in[24] ^ d4, 14));
    out[0] ^= constant;
    keccak_chi(out + 5, keccak_rotate(in[3] ^ d3, 28), keccak_rotate(in[9] ^ d4, 20),
               keccak_rotate(in[10] ^ d0, 3), keccak_rotate(in[16] ^ d1, 45),
               keccak_rotate(in[22] ^ d2, 61));
    keccak_chi(out + 10, keccak_rotate(in[1] ^ d1, 1), keccak_rotate(in[7] ^ d2, 6),
               keccak_rotate(in[13] ^ d3, 25), keccak_rotate(in[19] ^ d4, 8),
               keccak_rotate(in[20] ^ d0, 18));
    keccak_chi(out + 15, keccak_rotate(in[4] ^ d4, 27), keccak_rotate(in[5] ^ d0, 36),
               keccak_rotate(in[11] ^ d1, 10), keccak_rotate(in[17] ^ d2, 15),
               keccak_rotate(in[23] ^ d3, 56));
    keccak_chi(out + 20, keccak_rotate(in[2] ^ d2, 62), keccak_rotate(in[8] ^ d3, 55),
               keccak_rotate(in[14] ^ d4, 39), keccak_rotate(in[15] ^ d0, 41),
               keccak_rotate(in[21] ^ d1, 2));
}

INLINED_STEP void keccak_permute(uint64_t state[KECCAK_STATE_WORDS]) {
    uint64_t between[KECCAK_STATE_WORDS];
    for (uint32_t round = 0; round < KECCAK_ROUNDS; round += 2) {
        keccak_round(between, state, keccak_round_constants[round]);
        keccak_round(state, between, keccak_round_constants[round + 1]);
    }
}

/* `digest_words` picks Keccak-256 or Keccak-512. The digest may overwrite the message. */
INLINED_STEP void keccak(uint64_t *digest, uint32_t digest_words, const uint64_t *message,
                         uint32_t message_words) {
    const uint32_t block_words = KECCAK_STATE_WORDS - 2 * digest_words;
    uint64_t state[KECCAK_STATE_WORDS] = {0};
    UNROLL
    for (uint32_t word = 0; word < message_words; word++) {
        state[word] = message[word];
    }
    state[message_words] = 1;
    state[block_words - 1] |= UINT64_C(1) << 63;
    keccak_permute(state);
    UNROLL
    for (uint32_t word = 0; word < digest_words; word++) {
        digest[word] = state[word];
    }
}
