/* A variant has one colour in every figure: that of its place in the schema. Series whose labels
 * agree up to a comma are a family, such as "DRAM, 4 B loads" and "DRAM, 16 B loads": they share a
 * colour, and differ in dashes. */
#include "figures.h"

static bool is_family(const struct figure *figure, const struct series *a, const struct series *b) {
    const size_t length = strcspn(a->label, ",");
    return a == b || (!figure->keeps_repeats && strcspn(b->label, ",") == length &&
                      strncmp(a->label, b->label, length) == 0);
}

/* Where a variant has several families, such as one for each depth, colours tell those apart. */
static bool stands_for_variant(const struct figure *figure, const struct series *series) {
    return series->variant > 0 &&
           !FIND(other, figure->drawing->series, figure->drawing->series_count,
                 is_family(figure, series, other) != (other->variant == series->variant));
}

void drawing_colour(const struct figure *figure) {
    struct series *const first = figure->drawing->series;
    const size_t count = figure->drawing->overlaid_runs > 0 ? 0 : figure->drawing->series_count;
    bool is_taken[2 * MOST_SERIES] = {0};
    foreach (series, first, count) {
        if (stands_for_variant(figure, series)) {
            is_taken[(series->variant - 1) % MOST_SERIES] = true;
        }
    }
    size_t next = 0;
    foreach (series, first, count) {
        series->dash = 0;
        for (const struct series *earlier = first; earlier < series; earlier++) {
            if (is_family(figure, series, earlier)) {
                series->colour = earlier->colour;
                series->dash++;
            }
        }
        while (is_taken[next]) {
            next++;
        }
        if (series->dash == 0) {
            series->colour = stands_for_variant(figure, series) ? series->variant - 1 : next++;
        }
    }
}
