/* Follows the user's file, and is all that uses its names or meets its macros. An error here means
 * that the file lacks the expected form. */
#if defined(ENTRIES) || LOOKUP_HAS_CONSTANT
#define LOOKUP_OWN_ENTRIES (double)(ENTRIES)
#else
#define LOOKUP_OWN_ENTRIES (-1)
/* Clashes with an enum or a constant of this name, which the next attempt then takes. */
typedef struct lookup_clash ENTRIES;
#endif
#ifdef INPUT_WORDS
#define LOOKUP_ARGUMENTS lookup_at, lookup_inputs
#else
#define LOOKUP_ARGUMENTS lookup_at
#define INPUT_WORDS (-1)
#endif
#ifndef STREAM
#define STREAM (-1)
#endif
#ifndef WRITTEN
#define WRITTEN (-1)
#endif
#ifndef LOOKUPS
#define LOOKUPS (-1)
#endif
#ifndef PATTERN
#define PATTERN ""
#endif

/* In C, 1/2 is 0. That is told as -2. */
#define LOOKUP_FIRST_LETTER(bytes) #bytes[0]
#define LOOKUP_BYTES(bytes)                                                                        \
    ((bytes) == 0 && LOOKUP_FIRST_LETTER(bytes) != '0' ? -2 : (double)(bytes))

LOOKUP_EXPORT struct lookup_facts lookup_told = {sizeof(entry),
                                                 LOOKUP_OWN_ENTRIES,
                                                 (double)(INPUT_WORDS),
                                                 LOOKUP_BYTES(STREAM),
                                                 LOOKUP_BYTES(WRITTEN),
                                                 (double)(LOOKUPS),
                                                 "" PATTERN};

LOOKUP_DECLARED void lookup_evaluate(void *lookup_to, uint32_t lookup_at,
                                     const uint32_t *lookup_inputs, uint32_t lookup_place) {
    entry lookup_value = compute(LOOKUP_ARGUMENTS);
    lookup_clear_padding(&lookup_value);
    char *const lookup_start = (char *)lookup_to + (uint64_t)lookup_place * sizeof(entry);
    LOOKUP_COPY(__builtin_assume_aligned(lookup_start, LOOKUP_PIECE_BYTES(sizeof(entry))),
                &lookup_value, sizeof lookup_value);
}
