/* The CPU's side: memory and bound threads, for the host target and for checking a GPU's results.
 */
#pragma once

#include "portable.h"

/* Zeroed, aligned to a page (a huge one if it is that large), and released when the point ends.
 * Skips the row if the memory is not there. */
void *host_alloc(uint64_t bytes);
/* Word i becomes random_word(seed, i). All threads write, so pages land on their NUMA nodes. */
void host_fill_random(void *memory, uint64_t bytes, uint64_t seed);

/* What this process may still take: the least of the machine's and its control groups' limits. */
uint64_t host_available_bytes(void);
uint32_t host_threads(void);
double host_now_seconds(void);

/* For the harness: what the machine, and the control groups that this process is in, allow it. */
/* The memory that can be had without swapping, and without being killed. */
uint64_t allowed_memory_bytes(void);
/* How many CPUs' worth of time a quota allows; INFINITY if there is no quota. */
double allowed_cpus(void);
/* For the harness, before anything is allocated: reads those limits, and adds `most_bytes` as one
 * more. Later, a block that is ours but not yet touched would count as free. */
void host_set_budget(uint64_t most_bytes);
/* For the harness: they account for the host's memory that CUDA hands out. */
void host_count_taken(uint64_t bytes);
void host_count_returned(uint64_t bytes);
/* For the harness: host_time notes on its row if its threads need more CPUs than this. */
void host_set_cpu_quota(double cpus);

/* One thread's share of the work: the items from `first` up to, but not including, `end`. It must
 * not call row_* or allocate through the harness. */
typedef void host_work(void *context, uint64_t first, uint64_t end);

/* Splits `items` evenly over as many threads as there are items and CPUs, each bound to its own. */
void host_split(host_work *work, void *context, uint64_t items);
/* The same, timed from a common start to the last thread's end. It measures the CPU's clock too. */
double host_time(host_work *work, void *context, uint64_t items);
