/* What only NVML knows about a GPU. NVML is optional: without it, every answer is "unknown". */
#pragma once

#include "base.h"

enum { MONITOR_UNKNOWN = -1 };

/* device_open calls this, with the card's PCI address, since NVML and CUDA number GPUs differently.
 * NVML's own index will do too. If the UUID is a MIG instance's, processes in the other instances
 * do not count: they have their own SMs, L2 and memory. */
bool monitor_open(const char *address, const char *uuid);

int32_t monitor_is_partitioned(void);
/* The compute processes besides this one. */
int32_t monitor_other_processes(void);
/* Why the clock is held down: "power cap, heat", or "". */
const char *monitor_throttling(void);
/* Notes on the present row what disturbs the card: throttling, or another process. */
void monitor_note_disturbances(void);

/* TAKEN: some process has the card, or holds its memory. WORKING: only its utilisation is high. */
enum card_use { USE_NONE, USE_WORKING, USE_TAKEN };
/* Before this process opens the card. It gives a use above `harmless` a moment to end. */
enum card_use monitor_use(enum card_use harmless);

/* nvml.c. NVML comes with the driver, and its header with neither that nor every toolkit. So it is
 * loaded at run time, and whoever calls a function of it declares it. Each returns 0 on success. */

enum { NVML_INVALID_ARGUMENT = 2, NVML_NOT_SUPPORTED = 3, NVML_NO_PERMISSION = 4 };
/* The first member of a structure that NVML may extend. */
#define NVML_VERSION(structure, number) ((unsigned)sizeof(structure) | (number) << 24)

bool nvml_start(void);
/* Sets nvml_card, the first argument of most functions, by an index or a PCI address. */
int nvml_choose(const char *address);
extern void *nvml_card;
void nvml_close(void);

/* NULL if NVML is not open, or has no such function; a call is then "not supported". */
void *nvml_find(const char *name);
#define NVML_CALL(function, ...)                                                                   \
    __extension__({                                                                                \
        __typeof__(function) *const found_ = nvml_find(#function);                                 \
        found_ ? found_(__VA_ARGS__) : NVML_NOT_SUPPORTED;                                         \
    })
/* Notes an error, unless it only says that the card or this version of NVML has no such thing. */
bool nvml_succeeds(int code);
/* For a function that takes a card, and the place for its answer. */
bool nvml_ask(const char *name, void *card, void *answer);
/* For one that gives a number of the chosen card. */
int32_t nvml_number(const char *name);

/* codes.c: the worst error that each library has given, while a card was opened or asked about. */
enum library { CUDA, NVML, LIBRARIES };
enum error_kind { ERROR_NONE, ERROR_UNSUPPORTED, ERROR_ABSENT, ERROR_BUSY, ERROR_BROKEN };
extern struct library_error {
    enum error_kind kind;
    int code;
    const char *text;
} library_errors[LIBRARIES];
/* `words` is NULL for NVML. */
void error_note(enum library library, int code, const char *words);
