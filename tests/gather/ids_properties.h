/* What must hold of the reader of ids for any input at all. The seeded test and the fuzzer share
 * this. It aborts with the broken property, or else says whether the input was a list. */
#pragma once

#include "gather/ids/ids.h"

bool check_ids_properties(const char *bytes, size_t count);
/* After a refusal it has no ids, and quit_cause has the message. */
struct ids ids_parse_bytes(const char *bytes, size_t count, struct ids_options options);
