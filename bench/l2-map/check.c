#include "step.h"

void lay_out_lines(uint64_t *image, uint64_t address, uint32_t seed) {
    for (uint32_t slice = 0; slice < MOST_SLICES; slice++) {
        for (uint32_t link = 0; link < LINE_LINKS; link++) {
            image[link_offset(slice, link) / sizeof *image] =
                address + link_offset(slice, next_link(seed, slice, link));
        }
    }
}

/* The warm lap ends where it began, at link 0. */
bool survey_is_right(const struct survey *survey, uint32_t seed, uint32_t sm, uint32_t slice) {
    uint32_t trace = 0, link = 0;
    for (uint32_t step = 0; step < TIMED_STEPS; step++) {
        link = next_link(seed, slice, link);
        trace = trace_add(trace, link_offset(slice, link));
    }
    return survey->sm == sm && survey->traces[slice % SURVEY_SLICES] == trace;
}
