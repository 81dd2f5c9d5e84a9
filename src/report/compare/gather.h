/* From the folders that a person names to the runs that they hold. */
#pragma once

#include "comparison.h"

/* Adds the folder's run, or else every run below it, as DEVICE=all and a cluster job leave them.
 * A folder with no readable run ends the program, unless `is_lenient`: it is then a member with a
 * problem. */
void comparison_gather(struct comparison *comparison, const char *folder, bool is_lenient);
