/* The harness's own kernels. */
#pragma once

#include "chain.h"

GPU_FUNCTION void launch_spin(struct elapsed *d_elapsed);
GPU_FUNCTION void launch_fill_random(uint64_t *d_words, uint64_t count, uint64_t seed);
/* Xors all the words into *d_result. */
GPU_FUNCTION void launch_xor_words(const uint64_t *d_words, uint64_t count, uint64_t *d_result);
GPU_FUNCTION void launch_write_links(struct chain chain, void *d_memory, uint64_t origin,
                                     uint32_t unit);
GPU_FUNCTION const void *spin_kernel(void);
