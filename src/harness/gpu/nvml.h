/* NVML comes with the driver, and its header with neither that nor every toolkit. So it is loaded
 * at run time, and whoever calls a function of it declares its type. Each returns 0 on success. */
#pragma once

#include "portable.h"

enum { NVML_INVALID_ARGUMENT = 2, NVML_NOT_SUPPORTED = 3, NVML_NO_PERMISSION = 4 };
/* The first member of a structure that NVML may extend. */
#define NVML_VERSION(structure, number) ((unsigned)sizeof(structure) | (number) << 24)

bool nvml_start(void);
/* Turns to the card with this index, or this PCI address. Returns NVML's code. */
int nvml_choose(const char *address);
void nvml_close(void);

/* NULL if NVML is not open, or has no such function. */
void *nvml_find(const char *name);
/* The chosen card: the first argument of most functions. */
void *nvml_card(void);
/* Whether a call succeeded. An error is noted, unless it only says that the card or this version of
 * NVML has no such thing. */
bool nvml_succeeds(int code);
/* For a function that takes a card, and the place for its answer. */
bool nvml_ask(const char *name, void *card, void *answer);
/* For one that gives a number of the chosen card, here divided by `unit`; else MONITOR_UNKNOWN. */
int32_t nvml_number(const char *name, unsigned unit);
