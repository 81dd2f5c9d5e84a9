#include "runtime.h"

struct gpu_state gpu_state;
