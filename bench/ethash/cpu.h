/* Ethash on the CPU, as fast as we know how: the host target, and the cache for both targets. */
#pragma once

#include "step.h"

/* Each line is a hash of the one before, so this is one thread's work. */
void cpu_make_cache(struct table cache, union digest seed);

/* Each is a host_work over a struct batch: the first counts items, the others hashes. */
void cpu_make_dataset(void *batch, uint64_t first, uint64_t end);
void cpu_hash_full(void *batch, uint64_t first, uint64_t end);
void cpu_hash_light(void *batch, uint64_t first, uint64_t end);
