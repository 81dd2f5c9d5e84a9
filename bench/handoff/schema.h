/* What a row of handoff holds, for the program and the report alike. */
#pragma once

#include "descriptor.h"
#include "step.h"

static const struct variant variants[] = {
    [HOST] = {"host", "a launch, and cudaStreamSynchronize", .unjudged_in = "all"},
    [STREAM] = {"stream", "a kernel's end, in a stream", .unjudged_in = "all"},
    [GRAPH] = {"graph", "a kernel's end, in a CUDA graph", .unjudged_in = "all"},
    [EARLY] = {"early", "the same, with programmatic dependent launch", .unjudged_in = "all"},
    [GRID] = {"grid", "a barrier of the whole grid, in a cooperative launch"},
    [CLUSTER] = {"cluster", "a barrier of one cluster of 8 blocks"},
    [BLOCK] = {"block", "__syncthreads, between the warps of a block"},
    [FLAG] = {"flag", "a flag between two blocks, by release and acquire"},
    [FENCE] = {"fence", "a volatile flag between two blocks, with __threadfence"},
    {0},
};

static const struct parameter parameters[] = {{0}};

static const struct schema schema = {"handoff", variants, parameters};
