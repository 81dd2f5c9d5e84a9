/* What must hold of the CSV reader and writer for any input at all. The seeded test and the fuzzer
 * share this. It aborts with the broken property, or else says whether the input was a table. */
#pragma once

#include "portable.h"

bool check_csv_properties(const char *bytes, size_t count);
