#pragma once

#include "step.h"

GPU_FUNCTION void launch_access(struct access_job job, const struct device *device);
GPU_FUNCTION const void *access_kernel(struct access_job job);
