/* A benchmark's own columns follow from its parameters, its rates and meta.csv. The report works
 * them out again, so that a file without them says as much, and an edited rate is never
 * contradicted. */
#pragma once

#include "../run.h"

/* A copy of the run. A cell that cannot be derived stays as it is. */
const struct run *run_with_derived_columns(const struct run *run);
