/* The rows of meta.csv that describe the machine and the build. The driver adds the run's own. */
#pragma once

#include "device.h"

/* To standard output, header first. What is unknown has no row. */
void meta_print(const struct device *device);
