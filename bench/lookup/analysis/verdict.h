/* Which way wins for one function: what `decide` and the report's section both say. */
#pragma once

#include "../schema.h"
#include "report/section.h"

/* Every variant at one size, beside one stream. A rate that was not measured is NAN. */
struct contest {
    double entries, table_bytes, stream;
    struct rows rows;
    double rates[VARIANTS];
    uint32_t table; /* the fastest placement; NONE if none was measured */
    double gain;    /* its rate over that of `compute` */
};

struct verdict {
    const char *function;
    struct rows rows; /* all of this function, with one pattern */
    struct contest asked;
    struct contest other; /* the same size, with a stream if `asked` has none, or without */
    struct contest
        last_win; /* the largest size at which a table wins; its entries are NAN if none */
    struct contest *by_size; /* with the stream that was asked about, smallest first */
    size_t size_count;
};

/* `rows` are one function's. `entries` and `stream` may be NAN, which takes the run's own: the size
 * at which `none` was measured, and the stream with most rows. */
struct verdict verdict_of(struct rows rows, double entries, double stream);
/* The faster of `compute` and the table, however slightly; NULL if neither was measured. */
const char *contest_best(const struct contest *contest);
/* 1 if the table wins, -1 if `compute` does, and 0 for a tie or with either unmeasured. */
int contest_winner(const struct contest *contest);
bool contest_is_noisy(const struct contest *contest);

const char *place_words(uint32_t table, const struct run *run);
const char *winner_words(const struct contest *contest, const struct run *run);
const char *range_words(const struct verdict *verdict);
/* Each follows "is limited by". */
const char *table_limit_words(const struct verdict *verdict, const struct run *run);
const char *compute_limit_words(const struct verdict *verdict);
