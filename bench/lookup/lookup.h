/* What the files of this program offer one another, from the bottom up. */
#pragma once

#include "benchmark.h"
#include "schema.h"

/* A file as a string in the program, which can then be copied to another machine alone. The path
 * starts at bench/lookup/, and rules.mk knows of the dependency. */
#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n.globl " #name "\n" #name ": .incbin \"bench/lookup/" path      \
            "\"\n.byte 0\n.popsection");                                                           \
    extern const char name[]; /* NOLINT(bugprone-macro-parentheses) */

/* How indices are made: by a pattern, for a size that is a power of two or for any size. */
enum { FOR_ANY_SIZE = LOOKUP_PATTERNS, INDEXINGS = 2 * LOOKUP_PATTERNS };

static inline uint32_t indexing_of(const struct point *point) {
    return (uint32_t)value_of(point, PATTERN) +
           (is_power_of_two(value_of(point, ENTRIES)) ? 0 : FOR_ANY_SIZE);
}

/* function.c: the user's text, and what a compiler gets. */

/* What compiling a function tells of it. ENTRIES and INPUT_WORDS are -1 where it has none. */
struct function_facts {
    int64_t entry_bytes, entries, input_words;
};

struct function {
    const char *name; /* as it was given */
    const char *text;
    const char *folder;          /* where its own headers lie; NULL if it ships with the program */
    struct function_facts facts; /* entry_bytes is 0 until it is compiled */
                                 /* What the sweep asks of it. */
    uint32_t wanted_variants[INDEXINGS]; /* a bit for each */
    uint64_t most_entries;
    bool is_tried, must_not_fuse;
    struct function *next;
};

/* Each is read once. A file that cannot be read ends the program. */
struct function *function_named(const char *name);
/* All that have been named, linked by `next`. */
struct function *functions_named(void);
/* Takes the facts over, or ends the program if they are out of bounds. */
void function_learn(struct function *function, struct function_facts facts);

/* What one run of a compiler is asked for: `compute` of a function, which brings lookup_fill with
 * it, or another variant, which depends on the size of the entries alone. */
struct recipe {
    const struct function *function; /* for `compute` */
    uint32_t entry_bytes;            /* for the others */
    uint32_t variant, indexing;
    uint32_t capability; /* 90 for sm_90, and 0 for the host */
    uint32_t fuses;      /* whether a multiply and an add may become one instruction */
};

/* The file that a compiler names for an error in run-time/form.h. */
#define FORM_FILE "memfathom-form"

/* The whole text to compile, or no more than leads up to the end of the user's. Free it. */
char *source_of(struct recipe recipe, bool whole);
extern const char standard_header[];

/* nvrtc.c and cc.c: the two compilers. Threads may run either side by side. */

enum compiler_result { COMPILED, HAS_ERRORS, NO_COMPILER };

struct compiled {
    enum compiler_result result;
    const char *log; /* the errors, or why there is no compiler */
    struct function_facts facts;
    bool hides_table;
    char *ptx, *image;       /* for a GPU */
    host_work *fill, *warps; /* for the host */
};

struct compiled nvrtc_compile(struct recipe recipe, const char *source);
struct compiled cc_compile(struct recipe recipe, const char *source);

/* program.c. A function that does not compile ends the program, with the compiler's message. */

struct program {
    struct recipe recipe;
    struct compiled code;
    bool is_compiled;
    void *module; /* once a GPU has it */
    struct program *next;
};

/* Compiles the function if its facts are not known yet. With no compiler they stay unknown. */
void program_learn_facts(struct function *function, const struct device *device);
/* Compiles all the wanted variants of all functions side by side, and gives this one. With no
 * compiler it skips the row. */
struct program *program_for(struct function *function, uint32_t variant, uint32_t indexing,
                            const struct device *device);

/* guard.c: the user's code may crash, or never return. */

/* Until guard_end, a wait of some seconds ends the program with a message. */
void guard_begin(const struct function *function);
void guard_end(void);
/* As host_time, but a crash fails the row. Unless `is_timed`, as host_split. */
double guard_on_host(const struct function *function, host_work *work, void *context,
                     uint64_t items, bool is_timed);

/* run.c: a program on either target, and its table. */

struct runner {
    struct function *function;
    const struct device *device;
    struct program *program;
    struct module_kernel kernel; /* a GPU's */
    uint32_t threads;            /* that fill the device */
};

struct runner runner_of_lookups(struct function *function, uint32_t variant, uint32_t indexing,
                                uint32_t shared_bytes, const struct device *device);
struct runner runner_of_filling(struct function *function, uint32_t indexing,
                                const struct device *device);
/* The most threads that any runner has. */
uint32_t most_threads(const struct device *device);
/* Returns the seconds that it took. */
double run_lookups(const struct runner *runner, struct lookup_job job);
/* On a GPU, and without waiting. */
void queue_lookups(const struct runner *runner, const struct lookup_job *job);
void run_filling(const struct runner *runner, struct lookup_filling filling);

/* The most entries that a variant can hold. */
uint64_t table_capacity(uint32_t variant, uint64_t entry_bytes, const struct device *device);
/* Skips the row if the table does not fit where its variant puts it. */
void table_must_fit(const struct point *point, uint64_t entry_bytes);
/* Fills the table, and puts it where the runner's kernel expects it. */
void table_provide(const struct point *point, const struct runner *filler,
                   const struct runner *runner, struct lookup_job *job);

/* check.c */

struct lookup_indices indices_for(uint32_t entries);

/* Adds up the entries at `count` indices, at most REPLAY_BATCH of them. */
enum { REPLAY_BATCH = 16384 };
typedef uint32_t entry_adder(const void *context, const uint32_t *indices, uint32_t count);
/* What a thread of this job must come to. The stream is that of `stream_seed`. */
struct lookup_sums replay(const struct lookup_job *job, uint32_t pattern, uint32_t thread,
                          uint64_t stream_seed, entry_adder *add, const void *context);
