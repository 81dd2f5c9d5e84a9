/* Measuring one point: its repeats, and the verdict on them. */
#pragma once

#include "../row/outcome.h"
#include "benchmark.h"

struct outcome outcome_measure(const struct benchmark *benchmark, const struct point *point);

/* The timed repeats behind the last outcome, those of attempts that were dropped too; none if it
 * has no figures. Each has an outcome of its own, as if it were the only repeat. */
uint32_t outcome_repeat_count(void);
struct outcome outcome_of_repeat(const struct benchmark *benchmark, uint32_t index);

/* The most that loads and stores over `footprint_bytes` can move, in GB/s, if all of L2 helps;
 * INFINITY where the footprint is too small to say. */
double rate_limit_gb_per_s(const struct device *device, uint64_t footprint_bytes);
