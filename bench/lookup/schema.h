/* What a row of lookup holds, for the program and the report alike. */
#pragma once

#include "descriptor.h"
#include "energy.h"
#include "step.h"

/* Each is a file in share/. */
#define SHIPPED_FUNCTIONS(each)                                                                    \
    each(nf4) each(crc32) each(gelu) each(rope) each(dropout) each(philox) each(twiddle) each(chain)
#define AFTER_A_SPACE(name) " " #name
#define SHIPPED_NAMES SHIPPED_FUNCTIONS(AFTER_A_SPACE)

enum { NONE, COMPUTE, SHUFFLE, CONSTANT, SHARED, GLOBAL, TEXTURE, REPLICATED, PAIRED, PERMUTE };
enum { FUNCTION, ENTRIES, PATTERN, STREAM, WRITTEN, LOOKUPS, FILL_MS };
enum { ENTRY_BYTES, OWN_ENTRIES, INPUT_BYTES, LEVEL, HIDES_TABLE, REGISTERS, ENERGY_NJ, INDICES };

/* The size of a table whose function does not define one. */
enum { USUAL_ENTRIES = 65536 };
enum { MOST_TRAFFIC_BYTES = 4096, BANKS_BYTES = 128 };
#define MOST_LOOKUPS (UINT64_C(1) << 36)
/* The scattering of zipf's ranks needs a bit to spare. */
#define MOST_ENTRIES (UINT64_C(1) << 31)

static const struct variant variants[] = {
    [NONE] = {"none", "only moves the traffic and makes the indices: the floor", .on_host = true},
    [COMPUTE] = {"compute", "calls the function", .on_host = true},
    [SHUFFLE] = {"shuffle", "a table in a warp's registers, one entry in each lane"},
    [CONSTANT] = {"constant", "a table in constant memory"},
    [SHARED] = {"shared", "a copy of the table in each block's shared memory"},
    [GLOBAL] = {"global", "a table in global memory, or in the CPU's", .on_host = true},
    [TEXTURE] = {"texture", "a table in global memory, read as a texture"},
    [REPLICATED] = {"replicated", "a table in shared memory, with a copy for each bank"},
    [PAIRED] = {"paired", "a replicated table of all pairs, so that one load serves two indices"},
    [PERMUTE] = {"permute", "a table in each thread's registers, read with prmt"},
    {0},
};
enum { VARIANTS = COUNT_OF(variants) - 1 };

static const char *const pattern_names[LOOKUP_PATTERNS + 1] = {
    [LOOKUP_RANDOM] = "random", [LOOKUP_SAME] = "same",           [LOOKUP_LINEAR] = "linear",
    [LOOKUP_ZIPF] = "zipf",     [LOOKUP_DEPENDENT] = "dependent",
};

/* In main.c. The report has no compiler to work out `max` with, and never asks. */
__attribute__((weak)) uint64_t largest_entries(const struct point *point);

static const struct parameter parameters[] = {
    [FUNCTION] = {"function", PARAMETER_TEXT, "crc32",
                  "a C file, which is run as code, or one of" SHIPPED_NAMES},
    [ENTRIES] = {"entries", PARAMETER_COUNT, NULL,
                 "size of the table; left out, the function's ENTRIES, or 65536", .least = 1,
                 .most = MOST_ENTRIES, .largest = largest_entries},
    [PATTERN] = {"pattern", PARAMETER_CHOICE, NULL,
                 "how lanes choose their indices; left out, its PATTERN, or random",
                 .choices = pattern_names},
    [STREAM] = {"stream", PARAMETER_DECIMAL, NULL,
                "bytes read from DRAM for each look-up; left out, its STREAM, or 0",
                .most = MOST_TRAFFIC_BYTES},
    [WRITTEN] = {"written", PARAMETER_DECIMAL, NULL,
                 "bytes written to DRAM for each look-up; left out, its WRITTEN, or 0",
                 .most = MOST_TRAFFIC_BYTES, .if_absent = "0"},
    [LOOKUPS] = {"lookups", PARAMETER_COUNT, NULL,
                 "look-ups in one launch; left out, its LOOKUPS; 0 for a long launch",
                 .most = MOST_LOOKUPS},
    [FILL_MS] = {"fill_ms", PARAMETER_COUNT, NULL,
                 "beyond the function's own size, skip a table that takes longer to fill",
                 .least = 1, .most = 1000000},
    {0},
};

static const struct column columns[] = {
    [ENTRY_BYTES] = {"entry_bytes", "size of the function's entry", .names_work = true},
    [OWN_ENTRIES] = {"own_entries", "the function's ENTRIES"},
    [INPUT_BYTES] = {"input_bytes", "size of the inputs that the function may read"},
    [LEVEL] = {"level", "where a GPU's table fits: shared, L1, L2, DRAM or mixed"},
    [HIDES_TABLE] = {"hides_table", "yes, if the compiled function reads a table of its own"},
    [REGISTERS] = {"registers", "of each GPU thread"},
    [ENERGY_NJ] = ENERGY_COLUMN,
    [INDICES] = {"indices",
                 "fields or messages, if the stream holds them; in step, if they follow it",
                 .names_work = true},
    {0},
};

static const struct schema schema = {"lookup", variants, parameters, columns};

/* What a block needs for its copy of the table; 0 if the variant makes none. */
static inline uint64_t shared_bytes_for(uint32_t variant, uint64_t entries, uint64_t entry_bytes) {
    const uint64_t pieces = entry_bytes / LOOKUP_PIECE_BYTES(entry_bytes);
    return variant == SHARED       ? divide_up(entries * entry_bytes, 16) * 16
           : variant == REPLICATED ? BANKS_BYTES * entries * pieces
           : variant == PAIRED     ? BANKS_BYTES * entries * entries
                                   : 0;
}

/* Large blocks fill an SM with few copies of a table. */
static inline uint32_t block_threads_of(uint32_t variant) {
    return shared_bytes_for(variant, 1, 1) ? 1024 : 256;
}

/* As CUDA names the widest load that tiles an entry. */
static inline const char *piece_type(uint64_t entry_bytes) {
    static const char *const types[] = {"uint8_t", "uint16_t", "uint32_t", "uint2", "uint4"};
    return types[__builtin_ctzll(LOOKUP_PIECE_BYTES(entry_bytes))];
}

/* How the note of a skipped row starts, if the function deserves no verdict. */
#define IS_CONSTANT_NOTE "the function gives the same entry for every index"
