/* What kernels.cuh is to a GPU, for the CPU's C compiler. A CPU thread takes a warp's lanes side by
 * side, so the compiler may use vector instructions, and many loads are in flight. */
#define LOOKUP_EXPORT __attribute__((__visibility__("default")))
#define LOOKUP_DECLARED LOOKUP_INLINE
#if __GNUC__ >= 11
#define lookup_clear_padding __builtin_clear_padding
#else
#define lookup_clear_padding (void)
#endif

LOOKUP_DECLARED void lookup_evaluate(void *to, uint32_t index, const uint32_t *inputs,
                                     uint32_t place);

#if LOOKUP_FILLS

LOOKUP_EXPORT void lookup_fill(void *context, uint64_t first, uint64_t end) {
    const struct lookup_filling job = *(const struct lookup_filling *)context;
    for (uint32_t at = (uint32_t)first; at < end; at++) {
        lookup_evaluate(job.entries, job.list ? job.list[at] : job.first + at, job.inputs, at);
    }
}

#else

LOOKUP_INLINE uint32_t lookup_entry_sum(const struct lookup_job *job, uint32_t index) {
#if LOOKUP_COMPUTES
    _Alignas(16) char value[LOOKUP_ENTRY_BYTES];
    lookup_evaluate(value, index, job->inputs, 0);
    return lookup_sum_of(value, sizeof value);
#elif LOOKUP_STORES
    return lookup_sum_of((const char *)job->table + (uint64_t)index * LOOKUP_ENTRY_BYTES,
                         LOOKUP_ENTRY_BYTES);
#else
    const struct lookup_shape shape = LOOKUP_SHAPE;
    return shape.fields ? 0 : index;
#endif
}

struct lookup_warp {
    uint32_t keys[LOOKUP_LANES], bits[LOOKUP_LANES], sums[LOOKUP_LANES], streamed[LOOKUP_LANES];
};

LOOKUP_INLINE void lookup_tile(const struct lookup_job *job, struct lookup_warp *warp,
                               uint32_t tile) {
    const struct lookup_shape shape = LOOKUP_SHAPE;
    const uint32_t first = lookup_first_row(tile, job->read_rows);
    for (uint64_t row = first; row < lookup_first_row(tile + 1, job->read_rows); row++) {
        for (uint32_t lane = 0; lane < LOOKUP_LANES; lane++) {
            warp->streamed[lane] +=
                lookup_sum_of(&job->stream[lookup_vector(shape, row, lane) * 4], 16);
        }
    }
    for (uint32_t step = 0; step < shape.steps; step++) {
        const uint64_t word = step / (shape.fields + !shape.fields);
        const uint32_t field = step - (uint32_t)word * shape.fields;
        for (uint32_t lane = 0; shape.fields && field == 0 && lane < LOOKUP_LANES; lane++) {
            warp->bits[lane] =
                job->stream[lookup_vector(shape, first + word / 4, lane) * 4 + word % 4];
        }
        for (uint32_t lane = 0; lane < LOOKUP_LANES; lane++) {
            uint32_t *const bits = &warp->bits[lane];
            *bits = shape.fields ? *bits
                                 : lookup_advance(shape, job, *bits, warp->keys[lane], tile, step);
            const uint32_t index = lookup_index(
                shape, job->indices, lookup_field(shape, *bits, shape.fields ? field : 0), lane,
                warp->sums[lane]);
            warp->sums[lane] += lookup_entry_sum(job, index);
        }
    }
    for (uint64_t row = lookup_first_row(tile, job->written_rows);
         row < lookup_first_row(tile + 1, job->written_rows); row++) {
        for (uint64_t lane = 0; lane < LOOKUP_LANES; lane++) {
            uint32_t *const to = &job->written[row * LOOKUP_ROW_WORDS + lane * LOOKUP_VECTOR_WORDS];
            to[0] = to[2] = warp->sums[lane];
            to[1] = to[3] = warp->streamed[lane];
        }
    }
}

LOOKUP_EXPORT void lookup_warps(void *context, uint64_t first, uint64_t end) {
    const struct lookup_job job = *(const struct lookup_job *)context;
    const struct lookup_shape shape = LOOKUP_SHAPE;
    for (uint32_t at = (uint32_t)first; at < end; at++) {
        struct lookup_warp warp = {0};
        for (uint32_t lane = 0; lane < LOOKUP_LANES; lane++) {
            warp.keys[lane] = lookup_key(shape.pattern, job.seed, at * LOOKUP_LANES + lane);
            warp.bits[lane] = warp.keys[lane];
            warp.streamed[lane] = job.seed;
        }
        for (uint32_t tile = at * job.run; tile < (at + 1) * job.run && tile < job.tiles; tile++) {
            lookup_tile(&job, &warp, tile);
        }
        const uint32_t watched = at * LOOKUP_LANES - job.first_watched;
        for (uint32_t lane = 0; watched < LOOKUP_WATCHED && lane < LOOKUP_LANES; lane++) {
            job.sums[watched + lane] = (struct lookup_sums){warp.sums[lane], warp.streamed[lane]};
        }
    }
}

#endif
