/* What an epoch fixes: the sizes of the cache and the dataset, and the cache's seed. */
#pragma once

#include "step.h"

/* After this epoch an item's number no longer fits the 32 bits that the algorithm gives it. */
enum { LAST_EPOCH = 32640 };
#define LARGEST_TABLE_BYTES (256 * GIB - PAGE_BYTES)

uint64_t epoch_cache_bytes(uint32_t epoch);
uint64_t epoch_dataset_bytes(uint32_t epoch);
union digest epoch_seed(uint32_t epoch);

/* The last epoch whose cache, and dataset if that is stored, fit in `bytes`; 0 if none does. */
uint32_t epoch_that_fits(uint64_t bytes, bool with_dataset);
