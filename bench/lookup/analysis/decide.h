/* What `decide` and the report's section share. */
#pragma once

#include "../schema.h"
#include "report/section.h"

/* How a kernel uses a function. What is NULL or NAN is left open. A long launch has 0 `lookups`. */
struct use {
    const char *pattern;
    double entries, stream, written, lookups;
};
#define ANY_USE ((struct use){NULL, NAN, NAN, NAN, NAN})

static inline bool is_shipped(const char *name) { return *name && is_listed(SHIPPED_NAMES, name); }

/* verdict.c: which way wins. */

/* Every variant in one use. A rate that was not measured is NAN. */
struct contest {
    struct use use;
    struct rows rows;
    double table_bytes, rates[VARIANTS];
    uint32_t table; /* the best placement; NONE if none was measured */
    uint32_t best;  /* the faster of that and COMPUTE, however slightly; NONE if neither ran */
    double gain;    /* the table's rate over that of computing */
    int winner; /* 1 for the table, -1 for computing, and 0 for a tie or with either unmeasured */
    bool is_noisy;
    bool is_unsure; /* noise could reverse it, so it has no best, gain or winner */
};

struct verdict {
    const char *function;
    struct rows rows; /* all of this function */
    struct contest asked;
    struct contest *by_size; /* otherwise as asked, smallest first */
    size_t size_count;
    double winning_entries; /* of the largest table that surely wins; NAN if none does */
    double tie_stream;      /* if no stream was asked about, the least beside which it is a tie */
    bool is_tie_measured;
};

/* `rows` are one function's. */
struct contest contest_of(struct rows rows, struct use use);
/* What the use leaves open is as where `none` was measured, or else as in most rows. */
struct verdict verdict_of(struct rows rows, struct use use);
/* That of the use in which most sizes were measured; `asked` itself if none has more. */
struct verdict verdict_of_sweep(struct verdict asked);
/* Computing is then far faster than making its indices, so the compiler has dropped the work. */
bool is_too_fast(const struct contest *contest);

const char *use_words(const struct contest *contest);
const char *winner_words(const struct contest *contest, const struct run *run);
const char *limit_words(const struct contest *contest);

/* handover.c */

/* A CUDA program that does what has won, with this text of the function. */
const char *winner_source(const struct verdict *verdict, const char *text, const struct run *run);
