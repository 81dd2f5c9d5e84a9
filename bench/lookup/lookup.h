/* What the files of this program offer one another, from the bottom up. */
#pragma once

#include "base.h"
#include "benchmark.h"
#include "schema.h"

/* function.c: the user's text, and what a compiler gets. */

/* A file that does not compile is tried in these ways too, and in both. */
enum dialect { WITH_ENTRIES_CONSTANT = 1, WITH_ISO_NAMES_ONLY = 2, DIALECTS = 4 };

struct function {
    const char *name; /* as it was given */
    const char *text;
    const char *folder;      /* where its own headers lie; NULL if it ships with the program */
    uint64_t headers_digest; /* 0 if it includes none of those */
    struct lookup_facts facts;
    uint32_t entry_bytes, pattern, dialect; /* all 0 until it is compiled */
    uint64_t instructions;                  /* in its PTX */
    uint64_t most_entries;                  /* that the sweep asks of it */
    bool is_varied, must_not_fuse;
    struct function *next;
};

/* Each is read once. A file that cannot be read ends the program. */
struct function *function_named(const char *name);
/* Takes the facts over, or ends the program if they are out of bounds. */
void function_learn(struct function *function, struct lookup_facts facts);

static inline struct function *function_of(const struct point *point) {
    return function_named(point->values[FUNCTION].text);
}

static inline uint64_t own_entries(const struct function *function) {
    return function->facts.entries > 0 ? (uint64_t)function->facts.entries : USUAL_ENTRIES;
}

/* Beside the variants: the program that fills a function's table, and tells its facts. */
enum { FILLING = VARIANTS };

/* What one run of a compiler is asked for. Equal ones have equal bytes. */
struct recipe {
    struct function *function; /* only for `compute` and FILLING */
    uint32_t variant, entry_bytes;
    uint32_t capability; /* 90 for sm_90, and 0 for the host */
    uint32_t dialect;
    uint16_t fuses;   /* whether a multiply and an add may become one instruction */
    uint16_t unrolls; /* whether all of a tile's steps are unrolled */
    struct lookup_shape shape;
};

/* The file that a compiler names for an error in run-time/form.h. */
#define FORM_FILE "memfathom-form"

/* The whole text to compile, or no more than leads up to the end of the user's. */
char *source_of(struct recipe recipe, bool whole);
/* What NVRTC gets for <memfathom-places>, and for any standard header. */
extern const char places_source[], standard_source[];

/* nvrtc.c and cc.c: the two compilers. Threads may run either side by side. */

struct compiled {
    enum { COMPILED, HAS_ERRORS, NO_COMPILER } result;
    const char *log; /* the errors, or why there is no compiler */
    struct lookup_facts facts;
    bool hides_table;
    uint64_t instructions;
    uint64_t digest;   /* of the code, so of all that the function includes */
    char *ptx, *image; /* for a GPU */
    host_work *work;   /* for the host */
};

struct compiled nvrtc_compile(struct recipe recipe, const char *source);
struct compiled cc_compile(struct recipe recipe, const char *source);

/* program.c. A function that does not compile ends the program, with the compiler's message. */

struct program {
    struct recipe recipe;
    struct compiled code;
    void *module; /* once a GPU has it */
};

/* The most entries that a variant can hold. */
uint64_t table_capacity(uint32_t variant, uint64_t entry_bytes, const struct device *device);
/* The rows that each tile has of STREAM or WRITTEN, with LOOKUP_FRACTION_BITS. */
uint32_t tile_rows(const struct point *point, uint32_t parameter, struct lookup_shape shape);
/* Compiling it tells the function's facts. With no compiler they stay unknown. */
struct program *program_of_filling(struct function *function, const struct device *device);
/* Notes a point of the sweep. The first program_for compiles all that these need, side by side. */
void program_expect(const struct point *point);
/* Skips the row if there is no compiler, or if the variant cannot hold the table. */
struct program *program_for(const struct point *point);

/* guard.c: the user's code may crash, print, or never return. */

/* Until the point ends, what is printed goes nowhere. */
void guard_output(void);
/* Until guard_end, a wait of some seconds ends the program with a message. */
void guard_begin(const struct function *function);
void guard_end(void);
/* As host_time, but a crash fails the row. Unless `is_timed`, as host_split. */
double guard_on_host(const struct function *function, host_work *work, void *context,
                     uint64_t items, bool is_timed);

/* trial.c: a point that is being measured, on either target. */

/* A first launch is so short, and gives the checksum. */
enum { FIRST_TILES = LOOKUP_WATCHED / LOOKUP_LANES };

/* Far larger than the caches, of which a CPU has some for each thread. */
static inline uint64_t dram_bytes(const struct device *device) {
    return device->target == TARGET_GPU
               ? GIB
               : clamped(16 * MIB * device->processors, 256 * MIB, 2 * GIB);
}

/* The check of dependent look-ups reads the table too. */
static inline bool needs_table(const struct point *point) {
    return point->variant > COMPUTE ||
           (point->variant == COMPUTE && value_of(point, PATTERN) == LOOKUP_DEPENDENT);
}

struct trial {
    const struct point *point;
    struct function *function;
    const struct space *space;
    bool is_on_gpu;
    struct lookup_shape shape;
    struct program *filling, *program;
    struct module_kernel fill_kernel, kernel; /* a GPU's */
    uint32_t resident_warps;                  /* that fill the device */
    struct lookup_job job;
    uint32_t *stream, *written; /* buffers of `rows` rows; the job has a part of each */
    uint64_t rows, first_row;
    const char *host_table; /* for the check, where it is needed */
    uint32_t launches;
};

static inline uint64_t lookups_in_tile(const struct trial *trial) {
    return (uint64_t)LOOKUP_LANES * trial->shape.steps;
}

struct lookup_indices indices_for(uint32_t entries);
/* With all that it needs in place. */
struct trial trial_of(const struct point *point);
/* The next launches have so many tiles, shared by so many warps at most. */
void trial_size(struct trial *trial, uint64_t tiles, uint64_t warps);
/* The most tiles that the buffers have rows for. */
uint64_t trial_most_tiles(const struct trial *trial);
/* Returns the seconds that each launch took. On a GPU, more than one are a CUDA graph. */
double trial_launch(struct trial *trial, uint32_t launches);
/* One more on a GPU, without waiting. */
void trial_queue(void *trial);
void trial_fill(const struct trial *trial, struct lookup_filling filling);

/* check.c */

/* Whether a sample of the last launch's threads came to what the CPU does. */
bool sums_are_right(const struct trial *trial);
/* Whether any two entries differ, of up to a million that are spread over so many. */
bool entries_differ(const struct trial *trial, uint32_t entries);
