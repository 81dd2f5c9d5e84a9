/* Each is a host_work over a recompute_job. */
#pragma once

#include "step.h"

void store_items_on_host(void *context, uint64_t first_item, uint64_t end_item);

void consume_stored_on_host(void *context, uint64_t first_chain, uint64_t end_chain);
/* Mixes one chain's state while the others' lines are on their way. */
void consume_recomputed_on_host(void *context, uint64_t first_chain, uint64_t end_chain);
/* One item after another, waiting for every line. */
void consume_naive_on_host(void *context, uint64_t first_chain, uint64_t end_chain);
