/* The rows of meta.csv that describe the machine and the build, on standard output. The driver adds
 * the run's own. What is unknown has no row. */
#pragma once

#include "gpu.h"
#include "monitor.h"
#include "topology.h"

static inline void put_known(const char *key, int64_t count) {
    if (count != MONITOR_UNKNOWN) {
        printf("%s,%" PRId64 "\n", key, count);
    }
}

/* meta.c */
void meta_begin(void);
/* Opens the device, and closes it again. False if it would not open. */
bool meta_print_opened(const char *request);
void put_text(const char *key, const char *text);
/* "cuda_error,broken: ...", if the library has given one. */
void put_error(enum library library);

/* faults.c: what NVML counts against the open card. */
void put_faults(void);

/* examine.c, for `memfathom health`. */

/* A row "gpu,FOLDER DEVICE ADDRESS" for each GPU to examine. The list ends with NULL. */
void node_survey(char **requests);
/* False if the card is not to be measured: it is broken, or someone else's. */
bool card_examine(const char *address, const char *request);
/* Asks NVML alone, and returns the card's use by others. */
enum card_use card_put_state(const char *address, const char *request, enum card_use harmless);
