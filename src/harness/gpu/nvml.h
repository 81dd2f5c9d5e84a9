/* NVML comes with the driver, and its header with neither that nor every toolkit. So it is loaded
 * at run time, and whoever calls a function of it declares its type. Each returns 0 on success. */
#pragma once

#include "portable.h"

bool nvml_open(const char *pci);
void nvml_close(void);

/* NULL if NVML is not open, or has no such function. */
void *nvml_find(const char *name);
/* The open card: the first argument of most functions. */
void *nvml_card(void);
/* For a function that gives one number, here divided by `unit`; MONITOR_UNKNOWN if it does not. */
int32_t nvml_number(const char *name, unsigned unit);
