/* The CPU's side: memory and bound threads, for the host target and to check a GPU's results. */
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

/* For the harness, before anything is allocated: reads what the machine and the control groups
 * allow, with `most_bytes` as one more limit. Later, an untouched block would count as free. */
void host_read_allowance(uint64_t most_bytes);
extern double host_cpu_quota;    /* how many CPUs' worth of time; INFINITY if there is no quota */
extern uint64_t host_held_bytes; /* by host_alloc, and by CUDA */
/* In a file of /proc or /sys: what follows `mark` on the first line that has it; or else "". */
char *system_text(const char *folder, const char *name, const char *mark);

/* One thread's share of the work: the items from `first` up to, but not including, `end`. It must
 * not call row_* or allocate through the harness. */
typedef void host_work(void *context, uint64_t first, uint64_t end);

/* Splits `items` evenly over as many threads as there are items and CPUs, each bound to its own. */
void host_split(host_work *work, void *context, uint64_t items);
/* The same, timed from a common start to the last thread's end. It measures the CPU's clock too. */
double host_time(host_work *work, void *context, uint64_t items);
