#pragma once

#include "descriptor.h"
#include "epoch.h"

enum { EPOCH, HEADER, NONCE, CACHE, DATASET, STORED_PCT };
enum { MIX_COLUMN };

/* What `--epoch max` leaves free for a batch's output. */
#define OUTPUT_ROOM_BYTES (128 * MIB)

static inline uint64_t largest_epoch(const struct point *point) {
    const uint64_t usable = larger(point->device->usable_bytes, OUTPUT_ROOM_BYTES);
    return epoch_that_fits(usable - OUTPUT_ROOM_BYTES, point->variant != LIGHT);
}

static const struct variant variants[] = {
    [FULL] = {"full", "reads 64 pages of 128 bytes from the stored dataset", true,
              .sized_by = "dataset"},
    [LIGHT] = {"light", "derives those pages from the source table, with 32,768 reads of 64 bytes",
               true},
    [PARTIAL] = {"partial", "reads the pages that are stored, and derives the others", true,
                 .sized_by = "dataset"},
    {0},
};

static const struct parameter parameters[] = {
    [EPOCH] = {"epoch", PARAMETER_COUNT, "0", "sets the source table's seed, and both sizes",
               .most = LAST_EPOCH, .largest = largest_epoch},
    [HEADER] = {"header", PARAMETER_DIGEST,
                "2a8de2adf89af77358250bf908bf04ba94a6e8c3ba87775564a41d269a05e4ce",
                "hash of the block's header"},
    [NONCE] = {"nonce", PARAMETER_HEX64, "4242424242424242",
               "first nonce of the batch; the checksum is its final hash"},
    [CACHE] = {"cache", PARAMETER_SIZE, NULL,
               "size of the source table (Ethash's cache), in place of the epoch's",
               .least = LINE_BYTES, .most = LARGEST_TABLE_BYTES, .is_buffer = true},
    [DATASET] = {"dataset", PARAMETER_SIZE, NULL, "size of the dataset, in place of the epoch's",
                 .least = PAGE_BYTES, .most = LARGEST_TABLE_BYTES, .is_buffer = true},
    [STORED_PCT] = {"stored_pct", PARAMETER_DECIMAL, "50",
                    "share of the dataset that partial stores", .most = 100},
    {0},
};

static const struct column columns[] = {
    [MIX_COLUMN] = {"mix", "mix digest of the first nonce"},
    {0},
};

static const struct schema schema = {"ethash", variants, parameters, columns};
