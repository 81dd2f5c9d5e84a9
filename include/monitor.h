/* What only NVML knows about a GPU. NVML is optional: without it, every answer is "unknown". */
#pragma once

#include "portable.h"

enum { MONITOR_UNKNOWN = -1, MONITOR_TEXT_BYTES = 128 };

/* Numbers are MONITOR_UNKNOWN, and texts empty, where NVML gave no answer. */
struct monitor_facts {
    char driver[MONITOR_TEXT_BYTES];
    int32_t power_limit_w;
    int32_t mig;                         /* 1 if the card is partitioned */
    int32_t other_processes;             /* compute processes besides this one */
    int32_t pcie_generation, pcie_lanes; /* now; an idle link slows down to save power */
    int32_t pcie_max_generation, pcie_max_lanes;
    char throttling[MONITOR_TEXT_BYTES]; /* why the clock is held down: "power cap, heat" */
};

/* device_open calls this, with the card's PCI address, since NVML and CUDA number GPUs differently.
 * NVML's own index will do too. If the UUID is a MIG instance's, processes in the other instances
 * do not count: they have their own SMs, L2 and memory. */
bool monitor_open(const char *address, const char *uuid);
void monitor_close(void);

struct monitor_facts monitor_read(void);
int32_t monitor_is_partitioned(void);
/* Notes on the present row what disturbs the card: throttling, or another process. */
void monitor_note_disturbances(void);

/* TAKEN: some process has the card, or holds its memory. WORKING: only its utilisation is high. */
enum card_use { USE_NONE, USE_WORKING, USE_TAKEN };
/* Before this process opens the card. It gives a use above `harmless` a moment to end. */
enum card_use monitor_use(enum card_use harmless);

/* The worst error that each library has given so far, while a card was opened or asked about. */
enum library { CUDA, NVML, LIBRARIES };
enum error_kind { ERROR_NONE, ERROR_UNSUPPORTED, ERROR_ABSENT, ERROR_BUSY, ERROR_BROKEN };
extern struct library_error {
    enum error_kind kind;
    int code;
    char text[256];
} library_errors[LIBRARIES];
/* `words` is NULL for NVML. */
void error_note(enum library library, int code, const char *words);
