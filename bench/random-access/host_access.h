#pragma once

#include "step.h"

/* A host_work over an access_job: one thread runs its chains side by side. */
void access_on_host(void *context, uint64_t first_chain, uint64_t end_chain);
