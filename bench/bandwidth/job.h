/* From a footprint and a card to the work of one launch, and the level that will serve it. */
#pragma once

#include "device.h"
#include "step.h"

enum level { LEVEL_L1, LEVEL_L2, LEVEL_MIXED, LEVEL_DRAM };

uint32_t input_count(enum operation operation);
/* The nearest footprint at or below `bytes` whose arrays are whole tiles, of at least one. */
uint64_t whole_footprint(enum operation operation, uint64_t bytes);
enum level serving_level(const struct device *device, enum operation operation, uint64_t bytes);

/* `brief` asks for just enough passes to show that passes work. */
struct job job_for(const struct device *device, enum operation operation, uint64_t bytes,
                   uint32_t seed, bool brief);
/* Read plus written, by one launch. */
uint64_t job_moved_bytes(struct job job);
